"""Whole games, each played to its ending. The files' comments work out the results."""

import re
from collections import Counter

import pytest

from tests.support import paths

RECORDED = paths.RECORDED / "maria"
MAJORS = ("france", "prussia", "pragmatic", "austria")
POOLS_NOTED = re.compile(r"# (?:Turn \d+|\w+ winter): (\d+), (\d+), (\d+), (\d+)")

# The scenario, players, last turn, winners, and one track's final values.
GAMES = {
    "empty-pool": ("advanced", 3, 5, ["prussia"], "pool", [8, 0, 7, 8]),
    "lowest-winters": ("advanced", 3, 12, ["prussia"], "winter", [25, 18, 26, 22]),
    "tied-winters": ("advanced", 2, 12, ["pragmatic"], "winter", [24, 30, 24, 26]),
    "concession": ("advanced", 2, 4, ["austria"], "pool", [11, 12, 7, 1]),
    "introductory-louis": ("introductory", 3, 5, ["france"], "taken", [9, 5]),
    "introductory-frederick": ("introductory", 3, 6, ["prussia"], "taken", [2, 12]),
    "introductory-maria-theresa": ("introductory", 3, 9, ["austria"], "taken", [3, 6]),
    "introductory-both-targets": ("introductory", 2, 6, ["france", "prussia"], "taken", [9, 12]),
    "introductory-draw": ("introductory", 2, 9, [], "taken", [9, 4]),
    "introductory-neither-target": ("introductory", 2, 9, ["austria"], "taken", [1, 3]),
}


class Board:
    """The victory markers on fortresses, kept by the rulebook from the commands as typed."""

    def __init__(self):
        self.markers = Counter({("silesia", "prussia"): 2, ("silesia", "austria"): 5})  # RB 4
        self.partner = {"bavaria": "france", "saxony": "prussia"}
        self.questions = []

    def count(self, power):
        return sum(count for (_, owner), count in self.markers.items() if owner == power)

    def follow(self, line, active):
        command, *words = line.split()
        typed = dict(word.split("=") for word in words if "=" in word)
        if command == "fortress":
            conquest = typed.get("by", active), typed["land"], typed.get("from")
            if typed.get("pending") == "yes":
                self.questions.append(conquest)
            else:
                self.conquer(*conquest)
        elif command == "retro":
            conquest = self.questions.pop(0)
            if typed["taken"] == "yes":
                self.conquer(*conquest)
        elif command == "annex":  # RB 19.1
            del self.markers["austria", "prussia"]
            del self.markers["prussia", "austria"]
        elif command == "reduce":  # RB 19.2
            self.markers["austria", "france"] -= int(typed["markers"])
        elif command == "saxony-side" and typed["side"] == "austrian":  # RB 19.3
            self.partner["saxony"] = "austria"

    def conquer(self, by, land, holder):
        """RB 10.3."""
        power = self.partner.get(by, by)
        if power in ("france", "prussia"):
            unmarked_lands = ("elector", "france", "prussia")
            silesian_enemy = "austria"
        else:
            unmarked_lands = ("elector", "austria", "netherlands")
            silesian_enemy = "prussia"
        if land == "silesia":
            holder = silesian_enemy
        if holder:
            assert self.markers[land, holder] > 0, "the recording takes a marker that is not there"
            self.markers[land, holder] -= 1
        if land not in unmarked_lands:
            self.markers[land, power] += 1


def lines_of(name):
    return (RECORDED / f"{name}.txt").read_text(encoding="utf-8").splitlines()


def test_every_file_is_played():
    assert {path.stem for path in RECORDED.glob("*.txt")} == set(GAMES)


@pytest.mark.parametrize("name", GAMES)
def test_a_game_reaches_its_ending(start, name):
    scenario, players, turn, winner, track, values = GAMES[name]
    game = start("maria", scenario=scenario, players=players)
    for line in lines_of(name):
        if not line or line.startswith("#"):
            continue
        assert not game.table.finished, line
        game.do(line)
        view = game.campaign.view
        assert view.rules.leader(view)
        for describe in (view.rules.advice, view.rules.notes, view.rules.reports):
            describe(view)
    shown = game.shown
    assert (shown["finished"], shown["turn"], shown["winner"]) == (True, turn, winner)
    assert [game[power, track] for power in MAJORS[: len(values)]] == values
    assert shown["owed"] == {}


@pytest.mark.parametrize("name", [name for name in GAMES if GAMES[name][0] == "advanced"])
def test_markers_agree_with_the_board_and_with_the_noted_pools(start, name):
    game = start("maria", players=GAMES[name][1])
    board = Board()
    pools_checked = 0
    for line in lines_of(name):
        if noted := POOLS_NOTED.match(line):
            assert [game[power, "pool"] for power in MAJORS] == list(map(int, noted.groups())), line
            pools_checked += 1
        elif line and not line.startswith("#"):
            board.follow(line, active=game.table.active[0])
            game.do(line)
            for power in MAJORS:
                assert game[power, "fortresses"] == board.count(power), (line, power)
    assert pools_checked >= 3
