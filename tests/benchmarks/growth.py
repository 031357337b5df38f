"""How costs grow from a campaign of 1,000 entries to one of 10,000. None may outgrow the file."""

import time
from collections import defaultdict

from tests.benchmarks.app import choose_track, medians, time_changes, time_opening
from tests.benchmarks.campaigns import HOME_SCREEN, NAME, Tracker
from tests.benchmarks.timing import print_table, ratio
from tests.support.terminal import TRACKER

GAME = "maria"
LABELS = {
    "file": "The file (KB)",
    "making": "tracker do -, for all its entries (s)",
    "start": "Start (s)",
    "key": "A track change, saved (s)",
    "memory": "Memory (KB)",
    "log screen": "Opening the log (s)",
    "charts": "Opening the charts (s)",
    "show": "tracker show (s)",
    "log": "tracker log (s)",
    "export": "tracker export, as HTML (s)",
    "revision": "Correcting one of the first entries (s)",
}


def make(tracker, length):
    figures = defaultdict(list)
    began = time.perf_counter()
    tracker.make_campaign(GAME, length)
    figures["making"].append(time.perf_counter() - began)
    figures["file"].append(tracker.file.stat().st_size / 1024)
    figures["revision"].append(tracker.time_revision(GAME, length))
    return figures


def measure(tracker, figures):
    figures["show"].append(tracker.time("show", NAME))
    figures["log"].append(tracker.time("log", NAME))
    report = tracker.folder / "report.html"
    figures["export"].append(tracker.time("export", NAME, report, "--replace"))
    with tracker.open() as terminal:
        terminal.expect(HOME_SCREEN)
        figures["start"].append(terminal.heard - terminal.began)
        choose_track(terminal, GAME)
        time_changes(terminal, figures)
        figures["log screen"].append(time_opening(terminal, "l"))
        figures["charts"].append(time_opening(terminal, "c"))


def main(folder, options):
    lengths = options.longest // 10, options.longest
    trackers = [Tracker(TRACKER, folder / f"growth-{length}") for length in lengths]
    runs = list(map(make, trackers, lengths))
    for _ in range(options.rounds):
        for tracker, figures in zip(trackers, runs, strict=True):
            measure(tracker, figures)
    short, long = map(medians, runs)
    rows = [
        [label, ratio(long[key], short[key]), round(short[key], 3), round(long[key], 3)]
        for key, label in LABELS.items()
    ]
    print_table([["Growth", "ratio", *(f"{length:,} entries" for length in lengths)], *rows])
