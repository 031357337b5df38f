"""The commands and flags of `tracker`. With their JSON, these are the public surface."""

import argparse
import os
from collections.abc import Sequence
from typing import NoReturn

from screens.cli.typography import as_meant
from tracker import words
from tracker.errors import Refusal


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message[:1].upper()}{message[1:300]}. See: {self.prog} --help")

    def flags(self) -> list[str]:
        return [flag for action in self._actions for flag in action.option_strings]


def integer(text: str) -> int:
    return int(words.plain_marks(text))


def build() -> tuple[Parser, dict[str, Parser]]:
    top = Parser(
        prog="tracker",
        description="A keyboard companion for long historical board games. "
        "With no command, it opens the list of campaigns.",
    )
    top.add_argument("--version", action="store_true", help="print the version")
    top.set_defaults(run="playing.start")
    choices = top.add_subparsers(metavar="COMMAND", parser_class=Parser)
    commands: dict[str, Parser] = {}

    def command(name: str, run: str, text: str, *positional: str) -> Parser:
        parser = commands[name] = choices.add_parser(name, help=text, description=text)
        parser.set_defaults(run=run)
        for word in positional:
            key = word.rstrip("?*+")
            many = word.removeprefix(key)
            parser.add_argument(key, metavar=key.upper(), nargs=many or None)
        return parser

    command("demo", "playing.demo", "open a game under way, in a throwaway copy", "game?")
    new = command("new", "keeping.new", "create a campaign", "game", "name")
    new.add_argument("--players", type=integer, metavar="N", help="default: the most")
    new.add_argument("--scenario", metavar="S", help="default: the full game")
    new.add_argument("--player", action="append", metavar="FACTION=NAME", help="name a player")
    seats = command("open", "playing.open_campaign", "play a campaign", "name")
    seats.add_argument("--seat", metavar="FACTION", help="as that faction's player")
    seats.add_argument("--watch", action="store_true", help="read-only, with no secrets")
    readers = [
        command("list", "reading.list_campaigns", "list the campaigns, last played first"),
        command("show", "reading.show", "print where a campaign stands", "name"),
        command("log", "reading.show_log", "print a campaign's entries", "name"),
    ]
    export = command(
        "export", "keeping.export", "write a .html, .csv or .json file", "name", "file"
    )
    for parser in (*readers, export):
        parser.add_argument("--seat", metavar="FACTION", help="show that player's secrets")
        parser.add_argument("--reveal", action="store_true", help="show every secret")
    text = "apply commands, one entry each; - reads lines"
    do = command("do", "playing.do", text, "name", "command+")
    do.add_argument("--preview", action="store_true", help="say what one revision would do")
    call = ("game", "procedure", "input*")
    resolve = command("resolve", "asking.resolve", "run a procedure with no campaign", *call)
    odds = command("odds", "asking.odds", "print a procedure's exact odds", *call)
    for parser in (new, resolve):
        parser.add_argument("--seed", type=integer, metavar="N", help="for the app's dice")
    for parser in (new, resolve, odds):
        parser.add_argument("--option", action="append", metavar="KEY=VALUE", help="a rule option")
    for parser in (*readers, resolve, odds):
        parser.add_argument("--json", action="store_true", help="print JSON")
    command(
        "help", "games.explain", "list a game's procedures or explain one", "game?", "procedure?"
    )
    command("import", "keeping.bring_in", "add a campaign from a file", "file", "name?")
    saved = command("backups", "keeping.list_backups", "list a campaign's backups", "name")
    saved.add_argument("--json", action="store_true", help="print JSON")
    command(
        "restore", "keeping.restore", "go back to a backup; default: the first", "name", "backup?"
    )
    seat = ("name", "faction", "public_key_file")
    command("invite", "keeping.invite", "print an authorized_keys line for one seat", *seat)
    text = "list the games; or: games check FILE, games template"
    command("games", "games.games", text, "action?", "file?")
    command("completion", "completion.print_script", "print Tab completion for a shell", "shell")
    top.set_defaults(usage=top.format_help)
    return top, commands


def read_arguments(argv: Sequence[str]) -> argparse.Namespace:
    top, commands = build()
    if "_ARGCOMPLETE" in os.environ:
        from screens.cli.completion import complete

        complete(top, commands)
    argv = [*as_meant(argv[:1], top.flags()), *argv[1:]]
    if not argv or argv[0].startswith("-"):
        return top.parse_args(argv)
    parser = commands[words.pick(argv[0], commands.keys(), "command")]
    arguments, extra = parser.parse_known_intermixed_args(as_meant(argv[1:], parser.flags()))
    if extra:
        hint = " Put quotes around words that go together."
        if words.plain_marks(extra[0]).startswith("-"):
            hint = words.suggestion(extra[0], [x for x in parser.flags() if x.startswith("--")])
        raise Refusal(f"{parser.prog} does not take {words.quoted(extra[0])}.{hint}")
    arguments.usage = top.format_help
    return arguments


def pairs(given: list[str] | None, flag: str) -> dict[str, str]:
    for pair in given or ():
        if "=" not in pair:
            raise Refusal(f"{flag} takes KEY=VALUE, not {words.quoted(pair)}.")
    return {key: value for key, _, value in (pair.partition("=") for pair in given or ())}
