"""`tracker wait`, which lets a script know when a seat is to play."""

import gc
from argparse import Namespace
from math import inf
from time import monotonic, sleep

from screens.cli.output import complain, flush, say
from tracker.campaigns.collection import Campaigns
from tracker.errors import Refusal
from tracker.views import requests, summary
from tracker.views.turn import Lookout

GAME_OVER = 3
TIMED_OUT = 4
LONGEST_WAIT = 10**9  # seconds
LOOK_EVERY = 0.5  # seconds; a look that finds no change reads no file


def wait(arguments: Namespace) -> int:
    if arguments.seat is None:
        raise Refusal("Say whose turn to wait for: tracker wait NAME --seat FACTION")
    if not 0 <= (arguments.timeout or 0) <= LONGEST_WAIT:
        raise Refusal(f"--timeout takes a number of seconds, from 0 to {LONGEST_WAIT:,}.")
    gc.enable()
    deadline = monotonic() + (inf if arguments.timeout is None else arguments.timeout)
    campaign = Campaigns().open(arguments.name)
    campaign.sit(arguments.seat)
    lookout = Lookout(campaign)
    while not campaign.view.finished or requests.to_answer(campaign):
        if news := lookout.news():
            say(news)
            flush()
            if not arguments.follow:
                return 0
        while not campaign.refresh():
            if monotonic() >= deadline:
                return TIMED_OUT
            sleep(LOOK_EVERY)
        if notice := campaign.take_notice():
            complain(notice)
    say(f"{campaign.name}: Game over · {summary.verdict(campaign.view)}")
    return GAME_OVER
