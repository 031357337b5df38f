"""Procedures and their odds, with no campaign."""

from argparse import Namespace
from dataclasses import asdict

from screens.cli.arguments import pairs
from screens.cli.output import complain, say, say_json
from screens.odds_text import odds_lines
from tracker.catalog import standalone
from tracker.commands.forecast import odds_of


def resolve(arguments: Namespace) -> None:
    table = standalone.bare_table(
        arguments.game, pairs(arguments.option, "--option"), arguments.seed
    )
    standalone.read_call(table, arguments.procedure, " ".join(arguments.input)).run(table)
    standalone.remember(table)
    narration = table.narration
    if arguments.json:
        told = {
            "text": narration.text,
            "working": narration.working,
            "warnings": narration.warnings,
        }
        say_json(told | (narration.outcome or {}))
    else:
        say(
            *narration.working,
            *narration.hints * bool(narration.wanted),
            narration.text,
            *(f"! {text}" for text in narration.warnings),
        )


def odds(arguments: Namespace) -> None:
    table = standalone.bare_table(arguments.game, pairs(arguments.option, "--option"))
    for text in table.narration.warnings:
        complain(text)
    found = odds_of(
        table, standalone.read_call(table, arguments.procedure, " ".join(arguments.input))
    )
    if arguments.json:
        say_json(asdict(found))
    else:
        say(*odds_lines(found, 60))
