"""Commands that open the app."""

import os
import sys
from argparse import Namespace
from typing import TYPE_CHECKING

from screens.cli.output import say
from tracker.campaigns.campaign import Campaign
from tracker.campaigns.collection import ID_VARIABLE, Campaigns
from tracker.errors import Refusal

if TYPE_CHECKING:
    from screens.hosting.link import HostOptions


def require_terminal(remedy: str) -> None:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise Refusal(f"The app needs a terminal. {remedy}")


def launch(
    campaign: Campaign | None,
    scoreboard: bool = False,
    lesson: str | None = None,
    hosting: "HostOptions | None" = None,
) -> None:
    require_terminal(
        "Over SSH use ssh -t, or use the plain commands, such as tracker show and tracker do."
    )
    if not os.environ.get("TEXTUAL_DRIVER"):
        os.environ["TEXTUAL_DISABLE_KITTY_KEY"] = "1"  # our drivers read the classic sequences
    for name in ("COLUMNS", "LINES"):  # Textual would prefer them to the window's real size
        os.environ.pop(name, None)
    from screens.app.main import run_app

    run_app(campaign, scoreboard, lesson, hosting)


def start(arguments: Namespace) -> None:
    if arguments.version:
        from importlib.metadata import version

        say(f"Play Tracker {version('play-tracker')}")
    else:
        launch(None)


def learn(arguments: Namespace) -> None:
    from tracker.lessons.practice import find_lesson

    launch(None, lesson=find_lesson(arguments.game) if arguments.game else "")


def demo(arguments: Namespace) -> None:
    launch(Campaigns.demo(arguments.game))


def open_campaign(arguments: Namespace) -> None:
    if arguments.watch and arguments.seat is not None:
        raise Refusal("Give --seat or --watch, not both.")
    campaign = Campaigns().open(arguments.name, os.environ.get(ID_VARIABLE))
    campaign.sit(arguments.seat, watch=arguments.watch)
    launch(campaign, arguments.scoreboard)
