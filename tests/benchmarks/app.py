"""The app beside a bare Textual app and another release, each in a pseudo-terminal of 80x24."""

import os
from collections import defaultdict
from statistics import median

from screens.shell.keys import letters_for
from tests.benchmarks.campaigns import GAMES, HOME_SCREEN, NAME, Tracker
from tests.benchmarks.timing import (
    BARE_SCREEN,
    memory_of,
    open_bare,
    press,
    print_table,
    ratio,
    time_start,
    wait,
)
from tests.support.asking import opening
from tests.support.terminal import TRACKER

STARTS_A_ROUND = 3
KEYS = 12
SETTLING = 2  # seconds from the home screen to the first key
REACH = 300  # entries back, for a correction
ESCAPE = "\x1b"
BACKSPACE = "\x7f"
BATTLE_BOARD = "battle board"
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


def time_changes(terminal, figures):
    for _ in range(KEYS):
        painted = press(terminal, "+")
        figures["key"].append(painted.last)
        figures["bytes"].append(painted.sent)
    figures["memory"].append(memory_of(terminal.process.pid))


def choose_track(terminal, game):
    """Put the cursor on the measured track, and set that to 1."""
    table = opening(game)
    faction = GAMES[game].faction
    factions = letters_for({each: table.name(each) for each in table.factions})
    tracks = letters_for({each.id: each.name for each in table.setup.tracks_of(faction)})
    to_faction = next(letter for letter, key in factions.items() if key == faction)
    to_track = next(letter for letter, key in tracks.items() if key == GAMES[game].track)
    terminal.send(f"g{to_faction}{to_track}1=")
    wait(terminal, 0.5)


def time_opening(terminal, keys):
    """Time the last of these keys to its first whole paint, and go back to the home screen."""
    for key in keys[:-1]:
        press(terminal, key)
        wait(terminal, 0.2)  # so that no late paint is taken for the next key's
    seconds = press(terminal, keys[-1]).first
    press(terminal, ESCAPE)
    return seconds


def time_typing(terminal, keys, figures):
    for key in keys:
        press(terminal, key)
    for key in ("4" + BACKSPACE) * 3:
        figures["typing"].append(press(terminal, key).first)


def run_bare(figures):
    with open_bare() as terminal:
        terminal.expect(BARE_SCREEN)
        wait(terminal, 0.5)
        time_changes(terminal, figures)


def run_tracker(tracker, game, figures, tours_screens):
    """Open the battle board first, as a player who comes back to a battle does."""
    keys = GAMES[game]
    length = tracker.file.read_bytes().count(b"\n")
    with tracker.open() as terminal:
        terminal.expect(HOME_SCREEN)
        wait(terminal, SETTLING / 2)
        figures["idle"].append(wait(terminal, SETTLING / 2))
        figures["first", BATTLE_BOARD].append(time_opening(terminal, keys.battle_keys))
        choose_track(terminal, game)
        time_changes(terminal, figures)
        assert tracker.file.read_bytes().count(b"\n") >= length + KEYS, terminal.text
        if tours_screens:
            for screen, way in (SCREENS | {"form": keys.form_key}).items():
                figures["first", screen].append(time_opening(terminal, way))
                figures["again", screen].append(time_opening(terminal, way))
            time_typing(terminal, keys.battle_keys, figures)


def set_up(game, folder, options):
    """Return this tracker and the other, with copies of one campaign that the other made."""
    ours = Tracker(TRACKER, folder / game / "ours")
    other = Tracker(options.against, folder / game / "other") if options.against else None
    if other and game not in other.run("games").split():
        other = None  # the game is newer than that release
    (other or ours).make_campaign(game, options.entries)
    if other:
        ours.run("import", other.file, NAME)
    for tracker in filter(None, (ours, other)):
        tracker.run("do", NAME, "note Ready")  # an upgrade, or any cache, is made now
    os.sync()
    return ours, other


def measure(game, folder, options):
    """Let the apps take turns, so that other work on the machine slows them all alike."""
    tracker, other_tracker = set_up(game, folder, options)
    bare, ours, other = (defaultdict(list) for _ in range(3))
    for _ in range(options.rounds):
        for _ in range(STARTS_A_ROUND):
            bare["start"].append(time_start(open_bare(), BARE_SCREEN))
            ours["start"].append(time_start(tracker.open(), HOME_SCREEN))
            if other_tracker:
                other["start"].append(time_start(other_tracker.open(), HOME_SCREEN))
        ours["revision"].append(tracker.time_revision(game, REACH))
        run_bare(bare)
        run_tracker(tracker, game, ours, tours_screens=True)
        if other_tracker:
            run_tracker(other_tracker, game, other, tours_screens=False)
    return report(*map(medians, (bare, ours, other)))


def medians(figures):
    return {key: median(values) for key, values in figures.items()}


def report(bare, ours, other):
    """Return each figure, by its name and target."""

    def slowest(kind):
        key = max((each for each in ours if each[0] == kind), key=ours.get)
        return f"{ratio(ours[key], bare['key'])} ({key[1]})"

    board = "first", BATTLE_BOARD
    rows = {
        ("A track change, saved", "2x"): ratio(ours["key"], bare["key"]),
        ("Bytes sent for it", "2500"): round(ours["bytes"]),
        ("A character on the battle board", "3x"): ratio(ours["typing"], bare["key"]),
        ("The battle board's first opening", "12x"): ratio(ours[board], bare["key"]),
        ("The slowest first opening", "12x"): slowest("first"),
        ("The slowest second opening", "5x"): slowest("again"),
        ("Start", "1.5x"): ratio(ours["start"], bare["start"]),
        ("Memory", ""): ratio(ours["memory"], bare["memory"]),
        (f"A correction {REACH} entries back", "3x"): ratio(ours["revision"], bare["start"]),
        ("Bytes in an idle second", "0"): round(ours["idle"]),
        ("Bare start; key, in ms", ""): f"{bare['start'] * 1e3:.0f}; {bare['key'] * 1e3:.1f}",
    }
    if other:
        rows |= {
            ("Start, against the other release", "1x"): ratio(ours["start"], other["start"]),
            ("Memory, against it", "1x"): ratio(ours["memory"], other["memory"]),
            ("A saved key, against it", ""): ratio(ours["key"], other["key"]),
            ("The battle board's opening, against it", ""): ratio(ours[board], other[board]),
        }
    return rows


def main(games, folder, options):
    found = [measure(game, folder, options) for game in games]
    rows = [[*row, *(each.get(row, "") for each in found)] for row in max(found, key=len)]
    print_table([[f"The app, at {options.entries:,} entries", "target", *games], *rows])
