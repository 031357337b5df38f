"""Whole games, each played to its ending. The files' comments work out the results."""

from pathlib import Path

import pytest

RECORDED = Path(__file__).parents[1] / "recorded" / "maria"
MARKERS = {"france": 11, "prussia": 13, "pragmatic": 8, "austria": 8}
PLACES = ("pool", "fortresses", "battle", "aside", "emperor", "italy", "silesia")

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


def test_every_file_is_played():
    assert {path.stem for path in RECORDED.glob("*.txt")} == set(GAMES)


@pytest.mark.parametrize("name", GAMES)
def test_a_game_reaches_its_ending(start, name):
    scenario, players, turn, winner, track, values = GAMES[name]
    game = start("maria", scenario=scenario, players=players)
    for line in (RECORDED / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        if not line or line.startswith("#"):
            continue
        assert not game.table.finished, line
        game.do(line)
        table, view = game.table, game.campaign.view
        assert view.rules.leader(view)
        for describe in (view.rules.advice, view.rules.notes, view.rules.reports):
            describe(view)
        for power in MARKERS if scenario == "advanced" else ():
            boxed = table.count(power, "electors") >= 3
            assert sum(table.count(power, p) for p in PLACES) + boxed == MARKERS[power], line
    shown = game.shown
    assert (shown["finished"], shown["turn"], shown["winner"]) == (True, turn, winner)
    assert [game[power, track] for power in list(MARKERS)[: len(values)]] == values
    assert shown["owed"] == {}
