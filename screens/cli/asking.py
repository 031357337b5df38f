"""Procedures and their odds, with no campaign."""

from argparse import Namespace
from dataclasses import asdict

from screens.cli.arguments import pairs
from screens.cli.output import complain, say, say_json
from screens.odds_text import odds_lines
from tracker import resolver
from tracker.chances import odds_of


def resolve(arguments: Namespace) -> None:
    table = resolver.bare_table(arguments.game, pairs(arguments.option, "--option"), arguments.seed)
    resolver.read_call(table, arguments.procedure, " ".join(arguments.input)).run(table)
    resolver.remember(table)
    account = table.account
    if arguments.json:
        told = {"text": account.text, "working": account.working, "warnings": account.warnings}
        say_json(told | (account.outcome or {}))
    else:
        say(
            *account.working,
            *account.hints * bool(account.wanted),
            account.text,
            *(f"! {text}" for text in account.warnings),
        )


def odds(arguments: Namespace) -> None:
    table = resolver.bare_table(arguments.game, pairs(arguments.option, "--option"))
    for text in table.account.warnings:
        complain(text)
    found = odds_of(
        table, resolver.read_call(table, arguments.procedure, " ".join(arguments.input))
    )
    if arguments.json:
        say_json(asdict(found))
    else:
        say(*odds_lines(found, 60))
