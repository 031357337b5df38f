"""The commands and flags of `tracker`. With their JSON, these are the public surface."""

import argparse
import os
import sys
from collections.abc import Sequence
from typing import Any, NamedTuple, NoReturn

from screens.cli.output import write
from screens.cli.typography import as_meant
from tracker import words
from tracker.errors import Refusal


class Command(NamedTuple):
    name: str
    words: str  # its positional arguments: ? marks one as optional, and * or + as repeated
    run: str  # a module of this package, and a function in it
    help: str


COMMANDS = (
    Command("learn", "game?", "launch.learn", "learn the tracker in a ten-minute lesson"),
    Command("demo", "game?", "launch.demo", "try a sample game; nothing is saved"),
    Command(
        "new", "game name", "manage.new", "start a campaign: one play of a game, saved under a name"
    ),
    Command("open", "name", "launch.open_campaign", "go on playing a campaign"),
    Command("host", "name", "host.host", "let friends join with a code, by SSH or from a phone"),
    Command("list", "", "listing.list_campaigns", "list the campaigns, last played first"),
    Command(
        "players",
        "task? subject*",
        "players.run",
        "list each player's plays, wins and time; compare two; add a result or leave a game out",
    ),
    Command("show", "name", "show.show", "print the turn, who acts, and every track"),
    Command(
        "log", "name", "show.show_log", "print everything that has happened, as numbered entries"
    ),
    Command(
        "export",
        "name file",
        "manage.export",
        "write a report (.html), a spreadsheet (.csv) or a full copy (.json)",
    ),
    Command(
        "do",
        "name command+",
        "do.do",
        "record moves without opening the app; - reads them from standard input",
    ),
    Command("wait", "name", "wait.wait", "wait until it is a player's turn"),
    Command(
        "resolve",
        "game procedure input*",
        "procedures.resolve",
        "resolve one battle or roll, with no campaign",
    ),
    Command(
        "odds",
        "game procedure input*",
        "procedures.odds",
        "print the exact odds of a battle or roll",
    ),
    Command(
        "help",
        "game? procedure?",
        "games.explain",
        "list a game's commands, or look up a word such as siege",
    ),
    Command("import", "file name?", "manage.import_campaign", "add a campaign from a file"),
    Command("backups", "name", "manage.list_backups", "list a campaign's backups"),
    Command(
        "restore",
        "name backup?",
        "manage.restore",
        "go back to a backup, by default the first listed",
    ),
    Command(
        "invite",
        "name faction public_key_file",
        "manage.invite",
        "print the authorized_keys line that lets a friend join over SSH",
    ),
    Command(
        "games",
        "action? file?",
        "games.games",
        "list the games; or: games check FILE, games template [NAME], "
        "games share FILE --game GAME, games take FILE, games update CAMPAIGN",
    ),
    Command("folders", "", "manage.list_folders", "print where campaigns and settings are kept"),
    Command("completion", "shell", "completion.print_script", "print Tab completion for a shell"),
)


ARGUMENTS = {
    "action": ("ACTION", "list, check, template, share, take or update"),
    "backup": ("BACKUP", "one that `tracker backups NAME` lists"),
    "command": ("COMMAND", 'a command in quotes, such as "next" or "note Back at nine"'),
    "faction": ("FACTION", "the faction that your friend plays"),
    "file": ("FILE", "the file's path"),
    "game": ("GAME", "one that `tracker games` lists, such as maria"),
    "input": ("KEY=VALUE", "its details, which `tracker help GAME WHAT` lists"),
    "name": ("NAME", "the campaign's name"),
    "procedure": ("WHAT", "a battle, roll or action that `tracker help GAME` lists"),
    "public_key_file": ("PUBLIC_KEY_FILE", "your friend's .pub file"),
    "shell": ("SHELL", "the shell that you use, such as bash"),
    "subject": ("WHAT", "the players, campaign, game or result that the action takes"),
    "task": (
        "ACTION",
        "list, versus PLAYER PLAYER, games, leave-out NAME, put-back NAME, "
        "add GAME, correct ID or remove ID",
    ),
}

LITERAL = "\0"  # marks a word that came after `--`; no shell can pass this character


class Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        if sys.version_info >= (3, 14):
            settings["color"] = False  # `say` and `complain` would show its codes as text
        super().__init__(**settings)

    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message[:1].upper()}{message[1:300]}. See: {self.prog} --help")

    def print_help(self, file: object = None) -> None:
        """Print the help, and report a failure to do so, which argparse may ignore."""
        write(self.format_help())

    def flags(self) -> list[str]:
        return [flag for action in self._actions for flag in action.option_strings]


def integer(text: str) -> int:
    return int(words.plain_marks(text))


def marked(argv: Sequence[str]) -> list[str]:
    """Mark each word after `--`, since some versions of argparse would read it as a flag."""
    if "--" not in argv:
        return list(argv)
    start = argv.index("--") + 1
    return [*argv[:start], *(LITERAL + word for word in argv[start:])]


def unmarked(word: str) -> str:
    return word.removeprefix(LITERAL)


def build(wanted: Sequence[Command] = COMMANDS) -> tuple[Parser, dict[str, Parser]]:
    top = Parser(
        prog="tracker",
        description="A keyboard companion for long historical board games. "
        "With no command, it opens the list of campaigns.",
    )
    top.add_argument("--version", action="store_true", help="print the version")
    top.set_defaults(run="launch.start")
    choices = top.add_subparsers(metavar="COMMAND", parser_class=Parser)
    commands = {}
    for command in wanted:
        about = words.sentence(command.help[0].upper() + command.help[1:])
        parser = choices.add_parser(command.name, help=command.help, description=about)
        parser.set_defaults(run=command.run)
        for word in command.words.split():
            key = word.rstrip("?*+")
            how_many = word.removeprefix(key) or None
            shown, meaning = ARGUMENTS[key]
            parser.add_argument(key, metavar=shown, help=meaning, nargs=how_many, type=unmarked)
        commands[command.name] = parser
    add_flags(commands)
    return top, commands


def add_flags(commands: dict[str, Parser]) -> None:
    def add(names: str, flag: str, **settings: Any) -> None:
        for name in commands.keys() & names.split():
            commands[name].add_argument(flag, **settings)

    add("new", "--players", type=integer, metavar="N", help="how many play (default: the most)")
    add("new", "--scenario", metavar="ID", help="which to play (default: the full game)")
    add("new", "--player", action="append", metavar="FACTION=NAME", help="name a player")
    add("open", "--seat", metavar="FACTION", help="play as that faction, and see only its secrets")
    add("open", "--scoreboard", action="store_true", help="show the scores in large figures")
    add("open", "--watch", action="store_true", help="watch only, and see no secrets")
    add("host", "--listen", metavar="ADDRESS", help="listen only there (default: on every network)")
    add("host", "--port", type=integer, metavar="N", help="for SSH (default: 2222; 0: any free)")
    add("host", "--web", action="store_true", help="let browsers on a private network join too")
    add("host", "--web-port", type=integer, metavar="N", help="for browsers (default: 8022)")
    add("host", "--public", action="store_true", help="take SSH from outside private networks too")
    add("host", "--json", action="store_true", help="open no app, and print the port and the codes")
    add("list show log export", "--seat", metavar="FACTION", help="show that player's secrets")
    add("list show log export", "--reveal", action="store_true", help="show every secret")
    add("do", "--seat", metavar="FACTION", help="act as that faction's player")
    add(
        "do",
        "--preview",
        action="store_true",
        help="show what a correction would change, and save nothing",
    )
    add("wait", "--seat", metavar="FACTION", help="whose turn to wait for")
    add("wait", "--follow", action="store_true", help="keep waiting, and print a line each time")
    add(
        "wait",
        "--timeout",
        type=integer,
        metavar="SECONDS",
        help="give up after this long, with status 4",
    )
    add("games", "--game", metavar="GAME", help="with share: the game whose chart values to write")
    add("games", "--reveal", action="store_true", help="with update: let a secret become public")
    add("players", "--during", metavar="DATES", help="only games that ended then, such as 2026-03")
    add("players", "--from", metavar="DATE", help="only games that ended then or later")
    add("players", "--to", metavar="DATE", help="only games that ended then or earlier")
    add("players", "--game", metavar="GAME", help="with correct: the game's name")
    add("players", "--date", metavar="DATE", help="a result's day (default: today)")
    add("players", "--player", action="append", metavar="NAME", help="who played, or FACTION=NAME")
    add("players", "--score", action="append", metavar="NAME=N", help="a player's score")
    add("players", "--winner", action="append", metavar="NAME", help="who won")
    add("players", "--draw", action="store_true", help="the game was a draw")
    add("players", "--nobody", action="store_true", help="everyone lost")
    add(
        "export",
        "--tracks",
        action="store_true",
        help="in a .csv, every track by turn, not the log",
    )
    add("export", "--replace", action="store_true", help="replace a file of that name")
    add(
        "games",
        "--replace",
        action="store_true",
        help="with share: replace a file of that name; with take: replace your own values",
    )
    add(
        "new resolve",
        "--seed",
        type=integer,
        metavar="N",
        help="the same number gives the same dice",
    )
    add(
        "new resolve odds games",
        "--option",
        action="append",
        metavar="KEY=VALUE",
        help="choose an optional or house rule",
    )
    add(
        "list players show log resolve odds backups folders",
        "--json",
        action="store_true",
        help="print JSON",
    )


def read_arguments(argv: Sequence[str]) -> argparse.Namespace:
    named = [command for command in COMMANDS if command.name in argv[:1]]
    top, commands = build(named or COMMANDS)
    if "_ARGCOMPLETE" in os.environ:
        from screens.cli.completion import complete

        complete(top, commands)
    argv = [*as_meant(argv[:1], top.flags()), *argv[1:]]
    if not argv or argv[0].startswith("-"):
        return top.parse_args(argv)
    parser = commands[words.pick(argv[0], commands.keys(), "command")]
    given = marked(as_meant(argv[1:], parser.flags()))
    arguments, left_over = parser.parse_known_intermixed_args(given)
    extra = [unmarked(word) for word in left_over if word != "--"]
    if extra:
        hint = " Put quotes around words that go together."
        if words.plain_marks(extra[0]).startswith("-"):
            long_flags = [flag for flag in parser.flags() if flag.startswith("--")]
            hint = words.suggestion(extra[0], long_flags)
        raise Refusal(f"{parser.prog} does not take {words.quoted(extra[0])}.{hint}")
    return arguments


def pairs(given: list[str] | None, flag: str) -> dict[str, str]:
    found = {}
    for pair in given or ():
        key, equals, value = pair.partition("=")
        if not equals:
            raise Refusal(f"{flag} takes KEY=VALUE, not {words.quoted(pair)}.")
        found[key] = value
    return found
