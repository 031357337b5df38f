"""The installed app beside a bare Textual app, each in a pseudo-terminal of 80x24."""

import os
import re
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from pathlib import Path
from statistics import median

from screens.layout import columns
from screens.prompts import letters_for
from tests.benchmarks.campaigns import play_out
from tests.benchmarks.timing import BARE, time_to
from tests.terminal import TRACKER, Terminal
from tracker.campaigns.collection import Campaigns
from tracker.catalog import opening

SHORT, LONG = 2_500, 25_000
STARTS, ROUNDS, KEYS, PAGES = 15, 3, 15, 10
TRACKS = {
    "maria": "troops",
    "virgin-queen": "hand",
    "conquest": "talents",
    "conquistador": "treasury",
}


def settle(terminal, quiet=0.08):
    while time.perf_counter() - terminal.heard < quiet:
        terminal.read(0.01)


def press(terminal, key, is_painted):
    """Seconds until the bytes came that finished the change, and all the bytes that it took."""
    settle(terminal)
    before, began = len(terminal.received), time.perf_counter()
    os.write(terminal.master, key.encode())
    terminal.until(is_painted)
    took = terminal.heard - began
    settle(terminal)
    return took, len(terminal.received) - before


def watch(terminal, ready, figures):
    terminal.expect(ready)
    settle(terminal, 0.4)
    before = len(terminal.received)
    terminal.read(1)
    figures["idle"].append(len(terminal.received) - before)


def change(terminal, mark, figures):
    for number in range(1, KEYS + 1):
        took, sent = press(terminal, "+", lambda n=number: mark(n) in terminal.text)
        figures["key"].append(took)
        figures["bytes"].append(sent)
    status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    figures["memory"].append(int(re.search(r"VmRSS:\s*(\d+)", status)[1]))


def run_bare(figures):
    with Terminal(*BARE) as terminal:
        watch(terminal, "Faction 5", figures)
        change(terminal, lambda number: f"n{number}.", figures)


def keys_to(table, track):
    faction = table.factions[0]
    lists = (
        {f: table.name(f) for f in table.factions},
        {x.id: x.name for x in table.setup.tracks_of(faction)},
    )
    keys = ({key: letter for letter, key in letters_for(names).items()} for names in lists)
    return "g" + "".join(
        known[wanted] for known, wanted in zip(keys, (faction, track), strict=True)
    )


def run_tracker(name, figures):
    campaign = Campaigns().open(name)
    length = campaign.ledger.length
    with Terminal(TRACKER, "open", name) as terminal:
        watch(terminal, "Closest to winning", figures)
        terminal.send(
            keys_to(campaign.view, TRACKS.get(campaign.setup.game.id, campaign.setup.game.main))
        )
        terminal.read(0.3)
        change(terminal, lambda number: f"{length + number}  ", figures)
        took = press(terminal, "l", lambda: "void" in terminal.text)[0]
        for _ in range(PAGES):
            foot = re.search(r"\d+-\d+ of \d+", terminal.text)[0]
            took += press(terminal, "\x1b[5~", lambda old=foot: old not in terminal.text)[0]
        figures["log"].append(took)


def time_starts(name, bare, short):
    """A cold start has no checkpoint, as when a campaign has just been imported."""
    bare["start"].append(time_to("Faction 5", *BARE))
    Campaigns().store.checkpoint(name).unlink(missing_ok=True)
    for key in ("cold", "start"):
        short[key].append(time_to("Closest to winning", TRACKER, "open", name))
    with Terminal(TRACKER, "show", name) as terminal:
        terminal.until(lambda: terminal.process.poll() is not None)
        short["show"].append(time.perf_counter() - terminal.began)


def measure(game):
    """The three apps take turns, so that the machine's moods fall on all alike."""
    runs = [defaultdict(list) for _ in range(3)]
    for _ in range(STARTS):
        time_starts(f"{game} {SHORT}", *runs[:2])
    for _ in range(ROUNDS):
        run_bare(runs[0])
        run_tracker(f"{game} {SHORT}", runs[1])
        run_tracker(f"{game} {LONG}", runs[2])
    bare, short, long = ({key: median(each) for key, each in run.items()} for run in runs)
    return {
        ("Start, against bare", "1.5x"): f"{short['start'] / bare['start']:.2f}x",
        ("The same with no checkpoint", ""): f"{short['cold'] / bare['start']:.2f}x",
        ("Key to paint, against bare", "2x"): f"{short['key'] / bare['key']:.2f}x",
        ("Key to paint, 25,000 against 2,500", "2x"): f"{long['key'] / short['key']:.2f}x",
        ("Log, 25,000 against 2,500", "2x"): f"{long['log'] / short['log']:.2f}x",
        ("Bytes for a change, at most", "2500"): max(runs[1]["bytes"]),
        ("Bytes in an idle second", "0"): max(runs[1]["idle"]),
        ("Memory, against bare", "1.6x"): f"{short['memory'] / bare['memory']:.2f}x",
        ("tracker show, against bare start", "<1x"): f"{short['show'] / bare['start']:.2f}x",
        ("(bare start; key, in ms)", ""): f"{bare['start'] * 1e3:.0f}; {bare['key'] * 1e3:.1f}",
    }


def main(games):
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(XDG_DATA_HOME=home, XDG_CONFIG_HOME=home)
        games = games or opening.game_ids()
        with ProcessPoolExecutor() as pool:
            list(pool.map(play_out, games, repeat((SHORT, LONG))))
        os.sync()
        found = {game: measure(game) for game in games}
    rows = [
        [*row, *(str(each[row]) for each in found.values())] for row in next(iter(found.values()))
    ]
    print(*columns([["The app", "target", *found], *rows]), sep="\n")
