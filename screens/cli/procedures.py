"""`tracker resolve` and `tracker odds`, which run a procedure with no campaign."""

from argparse import Namespace
from dataclasses import asdict

from screens.cli.arguments import pairs
from screens.cli.output import complain, say, say_json
from screens.text.odds import odds_lines
from tracker.catalog import standalone
from tracker.commands.forecast import odds_of

ODDS_WIDTH = 60


def resolve(arguments: Namespace) -> None:
    options = pairs(arguments.option, "--option")
    table = standalone.bare_table(arguments.game, options, arguments.seed)
    call = standalone.read_call(table, arguments.procedure, " ".join(arguments.input))
    call.run(table)
    standalone.remember(table)
    narration = table.narration
    if arguments.json:
        told = {
            "text": narration.text,
            "working": narration.working,
            "warnings": narration.warnings,
        }
        say_json(told | (narration.outcome or {}))
        return
    say(*narration.working)
    if narration.wanted:
        say(*narration.hints)
    say(narration.text)
    say(*(f"! {text}" for text in narration.warnings))


def odds(arguments: Namespace) -> None:
    table = standalone.bare_table(arguments.game, pairs(arguments.option, "--option"))
    for text in table.narration.warnings:
        complain(text)
    call = standalone.read_call(table, arguments.procedure, " ".join(arguments.input))
    found = odds_of(table, call)
    if arguments.json:
        say_json(asdict(found))
    else:
        say(*odds_lines(found, ODDS_WIDTH))
