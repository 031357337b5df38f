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
from typing import NamedTuple

from screens.shell.keys import letters_for
from screens.text.layout import columns
from tests.benchmarks.campaigns import play_out
from tests.benchmarks.keys import idle_bytes, press, type_in
from tests.benchmarks.timing import BARE, time_to
from tests.support.terminal import TRACKER, Terminal
from tracker.campaigns.collection import Campaigns
from tracker.catalog import opening

SHORT = 2_500
LONG = 25_000
STARTS = 15
ROUNDS = 3
KEYS = 8
REOPENINGS = 3
HOME = "Closest"
ESCAPE = "\x1b"
BACKSPACE = "\x7f"
UP = "\x1b[A"
PAGE_UP = "\x1b[5~"


class Keys(NamedTuple):
    track: str  # one that can be raised with no warning
    form: str  # a procedure's own key
    field: str  # the label of its first field, if that may be filled in already
    answer: str
    battle: str  # from the home screen to the board


GAMES = {
    "maria": Keys("hand", "d", "", "no war", "b"),
    "virgin-queen": Keys("hand", "i", "Power", "spa", "bf"),
    "conquest": Keys("talents", "p", "Player", "red", "bl"),
    "conquistador": Keys("treasury", "m", "", "eng", "bl"),
}
SCREENS = {
    "tracks": "t",
    "sequence": "s",
    "log": "l",
    "procedures": "a",
    "reference": "r",
    "charts": "c",
    "scoreboard": "S",
    "help": "?",
    "command line": ":",
}


def change(terminal, figures):
    for _ in range(KEYS):
        painted = press(terminal, "+")
        figures["change"].append(painted.last)
        figures["bytes"].append(painted.sent)


def weigh(terminal, figures):
    status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    figures["memory"].append(int(re.search(r"VmRSS:\s*(\d+)", status)[1]))


def run_bare(figures):
    with Terminal(*BARE) as terminal:
        terminal.expect("Faction 5")
        idle_bytes(terminal, 0.5)
        for _ in range(4):
            change(terminal, figures)
        weigh(terminal, figures)


def keys_to(table, track):
    faction = table.factions[0]
    factions = letters_for({each: table.name(each) for each in table.factions})
    tracks = letters_for({each.id: each.name for each in table.setup.tracks_of(faction)})
    to_faction = next(letter for letter, key in factions.items() if key == faction)
    to_track = next(letter for letter, key in tracks.items() if key == track)
    return f"g{to_faction}{to_track}"


def open_screen(terminal, name, keys, figures):
    """Timed to its first whole paint. Odds and a long campaign's charts follow by themselves."""
    for opening_number in range(1 + REOPENINGS):
        for key in keys[:-1]:
            press(terminal, key)
        kind = "again" if opening_number else "first"
        figures[kind, name].append(press(terminal, keys[-1]).first)
        press(terminal, ESCAPE)
        assert HOME in terminal.text, terminal.text


def type_in_form(terminal, keys, figures):
    type_in(terminal, keys.form)
    if f"▶ {keys.field}" not in terminal.text:  # the step has filled it in
        press(terminal, UP)
    type_in(terminal, keys.answer)
    for _ in range(KEYS // 2):
        figures["character"].append(press(terminal, BACKSPACE).last)
        figures["character"].append(press(terminal, keys.answer[-1]).last)
    for _ in range(KEYS // 2):
        figures["enter"].append(press(terminal, "\r").last)
        assert "✗" not in terminal.text, terminal.text
        press(terminal, UP)
    press(terminal, ESCAPE)


def type_in_battle(terminal, keys, figures):
    type_in(terminal, keys.battle)
    for key in ("4" + BACKSPACE) * (KEYS // 2):
        figures["battle"].append(press(terminal, key).first)
    press(terminal, ESCAPE)


def run_tracker(game, size, figures):
    name = f"{game} {size}"
    keys = GAMES[game]
    table = Campaigns().open(name).view
    with Terminal(TRACKER, "open", name) as terminal:
        terminal.expect(HOME)
        type_in(terminal, keys_to(table, keys.track) + "1=")
        figures["idle"].append(idle_bytes(terminal, 1))
        change(terminal, figures)
        weigh(terminal, figures)
        for screen, way in (SCREENS | {"form": keys.form, "battle board": keys.battle}).items():
            open_screen(terminal, screen, way, figures)
        type_in_form(terminal, keys, figures)
        type_in_battle(terminal, keys, figures)
        press(terminal, "l")
        figures["log page"] += [press(terminal, PAGE_UP).last for _ in range(KEYS)]


def time_starts(game, bare, short, long):
    """A cold start has no checkpoint, as when a campaign has just been imported."""
    bare["start"].append(time_to("Faction 5", *BARE))
    for size, figures in ((SHORT, short), (LONG, long)):
        name = f"{game} {size}"
        for key in ("cold", "start"):
            figures[key].append(time_to(HOME, TRACKER, "open", name))
    with Terminal(TRACKER, "show", f"{game} {SHORT}") as terminal:
        terminal.until(lambda: terminal.process.poll() is not None)
        short["show"].append(time.perf_counter() - terminal.began)


def ratio(one, other):
    return f"{one / other:.2f}x"


def worst(ratios):
    key = max(ratios, key=ratios.get)
    name = " ".join(key) if isinstance(key, tuple) else key
    return f"{ratios[key]:.2f}x ({name})"


def measure(game):
    """The three apps take turns, so that the machine's moods fall on all alike."""
    runs = [defaultdict(list) for _ in range(3)]
    for _ in range(STARTS):
        time_starts(game, *runs)
    for _ in range(ROUNDS):
        run_bare(runs[0])
        run_tracker(game, SHORT, runs[1])
        run_tracker(game, LONG, runs[2])
    bare, short, long = ({key: median(each) for key, each in run.items()} for run in runs)
    key = bare["change"]

    def openings(kind):
        return {each[1]: short[each] / key for each in short if each[0] == kind}

    keyed = [each for each in long if each not in ("idle", "bytes", "cold", "start", "memory")]
    return {
        ("A track change, saved", "2x"): ratio(short["change"], key),
        ("Its bytes, at most", "2500"): max(runs[1]["bytes"]),
        ("A character in a form", "3x"): ratio(short["character"], key),
        ("Enter to its next field", "3x"): ratio(short["enter"], key),
        ("A character on the battle board", "3x"): ratio(short["battle"], key),
        ("Opening a screen again, slowest", "5x"): worst(openings("again")),
        ("For the first time, slowest", "12x"): worst(openings("first")),
        ("Start", ""): ratio(short["start"], bare["start"]),
        ("Start with no checkpoint", "1.5x"): ratio(short["cold"], bare["start"]),
        ("Memory", "1.6x"): ratio(short["memory"], bare["memory"]),
        ("25,000: the worst key", "2x"): worst({each: long[each] / short[each] for each in keyed}),
        ("25,000: start", "2x"): ratio(long["start"], short["start"]),
        ("25,000: with no checkpoint", "2x"): ratio(long["cold"], short["cold"]),
        ("25,000: memory", "2x"): ratio(long["memory"], short["memory"]),
        ("Bytes in an idle second", "0"): max(runs[1]["idle"]),
        ("tracker show, against bare start", "<1x"): ratio(short["show"], bare["start"]),
        ("(bare start; key, in ms)", ""): f"{bare['start'] * 1e3:.0f}; {key * 1e3:.1f}",
    }


def main(games):
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(XDG_DATA_HOME=home, XDG_CONFIG_HOME=home)
        games = games or opening.game_ids()
        with ProcessPoolExecutor() as pool:
            list(pool.map(play_out, games, repeat((SHORT, LONG))))
        os.sync()
        found = {game: measure(game) for game in games}
    measures = next(iter(found.values()))
    rows = [[*row, *(str(each[row]) for each in found.values())] for row in measures]
    print(*columns([["The app", "target", *found], *rows]), sep="\n")
