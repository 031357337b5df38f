"""Tab completion in the shell, by argcomplete. It is imported only when a shell asks."""

import argparse
from collections.abc import Callable, Iterable, Mapping
from functools import partial

from screens.cli.output import write
from screens.text.safe import harmless
from tracker import words
from tracker.campaigns.collection import Campaigns
from tracker.catalog import game_catalog
from tracker.catalog.game_catalog import GameCatalog
from tracker.errors import PROBLEMS

SHELLS = ("bash", "zsh", "fish")
FILES = ("file", "public_key_file")
FIXED_CHOICES = {"shell": SHELLS, "action": ("check", "template", "share", "take", "update")}
TAKE_A_NEW_NAME = ("new", "import")
START_ZSH_COMPLETION = "(( $+functions[compdef] )) || { autoload -Uz compinit && compinit -i; }"


def print_script(arguments: argparse.Namespace) -> None:
    from argcomplete.shell_integration import shellcode

    shell = words.pick(arguments.shell, SHELLS, "shell")
    lines = shellcode(["tracker"], use_defaults=False, shell=shell).splitlines()
    if shell == "zsh":
        lines.insert(1, START_ZSH_COMPLETION)  # `#compdef` must stay the first line
    write("\n".join(lines) + "\n")


def factions_of(name: str | None) -> list[str]:
    try:
        return list(Campaigns().open(name or "").setup.factions)
    except PROBLEMS:
        return []


def club_choices(argument: str, task: str | None) -> list[str]:
    """Complete a word of `tracker players`."""
    from screens.cli.players import ACTIONS
    from tracker.views.club.listing import Listings
    from tracker.views.club.players import players

    if argument == "task":
        return list(ACTIONS)
    plays = Listings(Campaigns()).plays()
    wanted = task if argument == "subject" else argument
    if wanted in ("versus", "player", "winner", "score"):
        return [player.name for player in players(plays)]
    if wanted in ("add", "game"):
        return [*GameCatalog().names(), *(play.game for play in plays if play.is_entered)]
    if wanted in ("correct", "remove"):
        return [play.name for play in plays if play.is_entered]
    if wanted in ("leave-out", "put-back"):
        return [play.name for play in plays if play.is_left_out == (wanted == "put-back")]
    return []


def choices_for(
    command: str, argument: str, parsed_args: argparse.Namespace, **_: object
) -> list[str]:
    if argument in ("seat", "faction"):
        return factions_of(getattr(parsed_args, "name", None))
    if command == "players":
        return [harmless(word) for word in club_choices(argument, parsed_args.task)]
    if argument == "name" and command not in TAKE_A_NEW_NAME:
        return [harmless(name) for name in Campaigns().names()]
    if argument == "game":
        return list(GameCatalog().names())
    return list(FIXED_CHOICES.get(argument, ()))


def complete_file(prefix: str, parsed_args: argparse.Namespace, **more: object) -> Iterable[str]:
    from argcomplete.completers import FilesCompleter

    if getattr(parsed_args, "action", None) == "template":  # which takes a name in its place
        return game_catalog.templates()
    if getattr(parsed_args, "action", None) == "update":
        return choices_for("games", "name", parsed_args)
    files: Callable[..., Iterable[str]] = FilesCompleter()
    return files(prefix=prefix, **more)


def complete(top: argparse.ArgumentParser, commands: Mapping[str, argparse.ArgumentParser]) -> None:
    """Send the completions to the shell, and end the process."""
    import argcomplete

    for command, parser in commands.items():
        for action in parser._actions:
            if action.dest in FILES:
                vars(action)["completer"] = complete_file
            else:
                vars(action)["completer"] = partial(choices_for, command, action.dest)
    argcomplete.autocomplete(top, always_complete_options=False)
