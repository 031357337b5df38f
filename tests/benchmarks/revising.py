"""A whole `tracker do` that revises an old entry, beside a bare Textual app's start."""

import os
import subprocess
import tempfile
import time
from statistics import median

from screens.text.layout import columns
from tests.benchmarks.campaigns import play_out
from tests.benchmarks.timing import BARE, time_to
from tests.support.terminal import TRACKER
from tracker.campaigns.collection import Campaigns
from tracker.catalog.opening import game_ids
from tracker.commands.language import Revision
from tracker.state import paths

SIZE = 2_500
REACHES = (300, 2_400)
RUNS = 5


def entry_to_strike(name, reach):
    """The last that is at least so far back and whose effect on a track lasts to the end.

    A revision plays nothing again once the two histories meet, so any other would flatter it.
    """
    campaign = Campaigns().open(name)
    ledger = campaign.ledger
    for number in range(ledger.length - reach, 0, -1):
        if not moves_a_track(ledger.effects_of(number)):
            continue
        if moves_a_track(campaign.plan(Revision(number)).entry.effects):
            return number
    raise LookupError(f"{name} has no entry with a lasting effect")


def moves_a_track(effects):
    return any(paths.track_at(path) for path, _, _ in effects)


def time_revision(name, number):
    path = Campaigns().store.path(name)
    unrevised = path.read_bytes()
    began = time.perf_counter()
    subprocess.run([TRACKER, "do", name, f"revise {number}"], check=True, capture_output=True)
    took = time.perf_counter() - began
    path.write_bytes(unrevised)
    return took


def measure(game):
    play_out(game, [SIZE])
    name = f"{game} {SIZE}"
    numbers = [entry_to_strike(name, reach) for reach in REACHES]
    runs = [
        [time_to("Faction 5", *BARE), *(time_revision(name, number) for number in numbers)]
        for _ in range(RUNS)
    ]
    bare, *revisions = map(median, zip(*runs, strict=True))
    return [game, *(f"{took / bare:.1f}x" for took in revisions)]


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(XDG_DATA_HOME=home, XDG_CONFIG_HOME=home)
        rows = [measure(game) for game in game_ids()]
    heading = ["Revising, against bare start", "300 back (target 3x)", "2,400 back"]
    print(*columns([heading, *rows]), "", sep="\n")
