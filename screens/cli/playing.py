"""Commands that open the app, or change a campaign."""

import gc
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from itertools import chain, islice

from screens.cli.output import complain, say, say_line
from screens.cli.progress import show_progress
from screens.cli.streams import piped_encoding
from screens.cli.waiting import campaigns_to_change
from tracker import errors, words
from tracker.campaigns.campaign import Campaign
from tracker.campaigns.collection import ID_VARIABLE, Campaigns, read_commands
from tracker.commands.language import Call, Revision
from tracker.errors import PROBLEMS, Refusal
from tracker.rules.printed_tables import cells
from tracker.views import log


def launch(campaign: Campaign | None, scoreboard: bool = False) -> None:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise Refusal(
            "The app needs a terminal. Over SSH use ssh -t, or use the plain commands, "
            "such as tracker show and tracker do."
        )
    if not os.environ.get("TEXTUAL_DRIVER"):
        os.environ["TEXTUAL_DISABLE_KITTY_KEY"] = "1"  # our drivers read the classic sequences
    from screens.app import run_app

    run_app(campaign, scoreboard)


def start(arguments: Namespace) -> None:
    if arguments.version:
        from importlib.metadata import version

        say(f"Play Tracker {version('play-tracker')}")
    else:
        launch(None)


def demo(arguments: Namespace) -> None:
    launch(Campaigns.demo(arguments.game))


def open_campaign(arguments: Namespace) -> None:
    if arguments.watch and arguments.seat is not None:
        raise Refusal("Give --seat or --watch, not both.")
    campaign = Campaigns().open(arguments.name, os.environ.get(ID_VARIABLE))
    campaign.sit(arguments.seat, watch=arguments.watch)
    launch(campaign, arguments.scoreboard)


def do(arguments: Namespace) -> None:
    gc.enable()
    campaign = campaigns_to_change().open(arguments.name)
    campaign.sit(arguments.seat)
    if arguments.preview:
        preview(campaign, arguments.command)
        return
    commands = placed_commands(arguments.command)
    first_two = list(islice(commands, 2))
    is_one_of_many = len(first_two) > 1
    try:
        for place, command in chain(first_two, commands):
            do_one(campaign, command, place if is_one_of_many else None)
    finally:
        campaign.close()
        if notice := campaign.take_notice():
            complain(notice)


def preview(campaign: Campaign, commands: list[str]) -> None:
    first_two = [command for _, command in islice(placed_commands(commands), 2)]
    revision = campaign.parse(first_two[0]) if len(first_two) == 1 else None
    if not isinstance(revision, Revision):
        raise Refusal('--preview takes one revision, as in: --preview "revise 12"')
    entry = campaign.plan(revision, show_progress).entry
    say_line(log.line_of(campaign, entry), working=True)
    say("That is a preview: nothing is saved.")


def placed_commands(given: list[str]) -> Iterator[tuple[str, str]]:
    """Each command after its place, such as "line 4"."""
    if given != ["-"]:
        return ((f"command {number}", command) for number, command in enumerate(given, 1))
    if sys.stdin is None:
        raise Refusal("There is no standard input to read commands from.")
    lines = read_commands(sys.stdin.buffer, piped_encoding())
    return ((f"line {number}", command) for number, command in lines)


def is_bare_cells(campaign: Campaign, command: str) -> bool:
    word = command.strip().lower()
    if not word or not cells.id.startswith(word):
        return False
    parsed = campaign.parse(command)
    return isinstance(parsed, Call) and parsed.procedure is cells


def do_one(campaign: Campaign, command: str, place: str | None) -> None:
    from tracker.forms import battle_words  # the app starts from this module, and needs none yet

    try:
        if is_bare_cells(campaign, command):
            from screens.cli.games import list_tables

            list_tables(campaign.view)
            return
        done = battle_words.run(campaign, command) or campaign.do(command, progress=show_progress)
    except PROBLEMS as problem:
        where = f"{place}, " if place else ""
        message = f"Refused {where}{words.quoted(command)}: {errors.explain(problem)}"
        if place and command in campaign.setup.factions:
            message += " (Put quotes around each command.)"
        raise Refusal(message) from None
    if isinstance(done, list):
        say(*done)
    else:
        say_line(log.as_made(campaign, done), working=True)
