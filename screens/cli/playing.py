"""Commands that open the app, or change a campaign."""

import gc
import os
import sys
from argparse import Namespace

from screens.cli.output import complain, say, say_line
from tracker import errors, words
from tracker.campaigns.campaign import Campaign
from tracker.campaigns.collection import Campaigns, read_commands
from tracker.errors import PROBLEMS, Refusal
from tracker.views import log


def launch(campaign: Campaign | None) -> None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty() and sys.stderr.isatty()):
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
    launch(Campaigns.demo(arguments.game))


def open_campaign(arguments: Namespace) -> None:
    if arguments.watch and arguments.seat is not None:
        raise Refusal("Give --seat or --watch, not both.")
    campaign = Campaigns().open(arguments.name)
    campaign.sit(arguments.seat, watch=arguments.watch)
    launch(campaign)


def do(arguments: Namespace) -> None:
    gc.enable()
    campaign = Campaigns().open(arguments.name)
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
