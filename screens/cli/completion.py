"""Tab completion in the shell, by argcomplete. It is imported only when a shell asks."""

import argparse
from collections.abc import Callable, Iterable, Mapping

from screens.safe import harmless
from tracker import words
from tracker.campaigns.collection import Campaigns
from tracker.catalog.game_catalog import GameCatalog

SHELLS = ("bash", "zsh", "fish")
FILES = ("file", "public_key_file")


def print_script(arguments: argparse.Namespace) -> None:
    from argcomplete.shell_integration import shellcode

    shell = words.pick(arguments.shell, SHELLS, "shell")
    print(shellcode(["tracker"], use_defaults=False, shell=shell))


def complete(top: argparse.ArgumentParser, commands: Mapping[str, argparse.ArgumentParser]) -> None:
    """Answers the shell, and ends the process."""
    import argcomplete
    from argcomplete.completers import FilesCompleter

    sources: dict[str, Callable[[], Iterable[str]]] = {
        "name": lambda: map(harmless, Campaigns().names()),
        "game": lambda: GameCatalog().names(),
        "shell": lambda: SHELLS,
        "action": lambda: ("check", "template"),
    }
    for command, parser in commands.items():
        for action in parser._actions:
            is_new_name = action.dest == "name" and command in ("new", "import")
            source = sources.get(action.dest, tuple) if not is_new_name else tuple
            found = FilesCompleter() if action.dest in FILES else lambda at=source, **_: list(at())
            vars(action)["completer"] = found
    argcomplete.autocomplete(top, always_complete_options=False)
