"""What each plain command does."""

import gc
import os
import shlex
import sys
from argparse import Namespace
from dataclasses import asdict

from screens.cli.output import complain, say, say_json, say_line, say_table
from screens.export import export as write_export
from screens.layout import columns
from screens.odds_text import odds_lines
from tracker import backups, errors, glance, log, resolver, wins, words
from tracker.campaign import Campaign
from tracker.chances import odds_of
from tracker.errors import PROBLEMS, Refusal
from tracker.library import Library
from tracker.shelf import Shelf, read_commands


def launch(campaign: Campaign | None) -> None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal(
            "The app needs a terminal. Over SSH use ssh -t, or use the plain commands, "
            "such as tracker show and tracker do."
        )
    os.environ["TEXTUAL_DISABLE_KITTY_KEY"] = "1"  # it would report Shift itself as a key
    from screens.app import run_app

    run_app(campaign)


def start(arguments: Namespace) -> None:
    if arguments.version:
        from importlib.metadata import version

        say(f"Play Tracker {version('play-tracker')}")
    else:
        launch(None)


def demo(arguments: Namespace) -> None:
    launch(Shelf.demo(arguments.game))


def open_campaign(arguments: Namespace) -> None:
    if arguments.watch and arguments.seat is not None:
        raise Refusal("Give --seat or --watch, not both.")
    campaign = Shelf().open(arguments.name)
    campaign.sit(arguments.seat, watch=arguments.watch)
    launch(campaign)


def pairs(given: list[str] | None, flag: str) -> dict[str, str]:
    for pair in given or ():
        if "=" not in pair:
            raise Refusal(f"{flag} takes KEY=VALUE, not {words.quoted(pair)}.")
    return {key: value for key, _, value in (pair.partition("=") for pair in given or ())}


def new(arguments: Namespace) -> None:
    campaign = Shelf().create(
        arguments.game,
        arguments.name,
        scenario=arguments.scenario,
        players=arguments.players,
        options=pairs(arguments.option, "--option"),
        people=pairs(arguments.player, "--player"),
        seed=arguments.seed,
    )
    for text in Library().warnings():
        complain(text)
    say(f"Created {campaign.name}: {campaign.file.path}")


def seated(arguments: Namespace, name: str) -> Campaign:
    if arguments.reveal and arguments.seat is not None:
        raise Refusal("Give --seat or --reveal, not both.")
    campaign = Shelf().open(name)
    campaign.sit(arguments.seat, arguments.reveal)
    return campaign


def list_campaigns(arguments: Namespace) -> None:
    shelf = Shelf()
    if not arguments.json:
        rows = [[each.name, each.game, each.status] for each in map(shelf.listing, shelf.names())]
        say(*columns(rows) or ["No campaigns yet. Start one with: tracker new GAME NAME"])
        say(*wins.tally(shelf))
        return
    found = []
    for name in shelf.names():
        try:
            found.append(glance.summary(seated(arguments, name)))
        except PROBLEMS as problem:
            found.append({"name": name, "problem": str(problem)})
    say_json(found)


def show(arguments: Namespace) -> None:
    campaign = seated(arguments, arguments.name)
    if arguments.json:
        say_json(glance.summary(campaign))
    else:
        say_table(campaign)


def show_log(arguments: Namespace) -> None:
    campaign = seated(arguments, arguments.name)
    lines = log.lines(campaign)
    if arguments.json:
        standing = set(campaign.ledger.in_force())
        say_json([line.json() | {"in_force": line.entry.id in standing} for line in lines])
    else:
        for line in lines:
            say_line(line)


def do(arguments: Namespace) -> None:
    gc.enable()
    campaign = Shelf().open(arguments.name)
    if arguments.command == ["-"]:
        commands = [(f"line {n}", line) for n, line in read_commands(sys.stdin.buffer)]
    else:
        commands = [(f"command {n}", line) for n, line in enumerate(arguments.command, 1)]
    try:
        for place, command in commands:
            try:
                entry = campaign.do(command)
            except PROBLEMS as problem:
                where = f"{place}, " if len(commands) > 1 else ""
                message = f"Refused {where}{words.quoted(command)}: {errors.explain(problem)}"
                if len(commands) > 1 and command in campaign.setup.factions:
                    message += " (Put quotes around each command.)"
                raise Refusal(message) from None
            say_line(log.line(campaign, entry.id), working=True)
    finally:
        campaign.close()
        if notice := campaign.take_notice():
            complain(notice)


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
    found = odds_of(
        table, resolver.read_call(table, arguments.procedure, " ".join(arguments.input))
    )
    if arguments.json:
        say_json(asdict(found))
    else:
        say(*odds_lines(found, 60))


def export(arguments: Namespace) -> None:
    say(write_export(Shelf(), seated(arguments, arguments.name), arguments.file))


def bring_in(arguments: Namespace) -> None:
    say(f"Imported {Shelf().bring_in(arguments.file, arguments.name)}")


def list_backups(arguments: Namespace) -> None:
    shelf = Shelf()
    name = shelf.find(arguments.name)
    found = backups.backups(shelf.store, name)
    if arguments.json:
        say_json([{"backup": x.label, "time": x.when, "entries": x.entries} for x in found])
    elif found:
        say(
            *columns(
                [["Backup", "Made", "Entries"], *([x.label, x.when, x.entries] for x in found)]
            )
        )
        say("", f"Go back to one with: tracker restore {shlex.quote(name)} {found[0].label}")
    else:
        say(f"{name} has no backup.")


def restore(arguments: Namespace) -> None:
    shelf = Shelf()
    say(backups.restore(shelf.store, shelf.find(arguments.name), arguments.backup))


def invite(arguments: Namespace) -> None:
    from tracker.invite import invitation

    campaign, program = Shelf().open(arguments.name), os.path.abspath(sys.argv[0])
    print(invitation(campaign, arguments.faction, arguments.public_key_file, program))
