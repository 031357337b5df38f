"""Generals who are face down or off the map (RB 3.2, 9, 13)."""

import pytest

from tests.support.driving import Hands
from tracker.games.maria.state import FACE_DOWN

PRUSSIA = "muster by=prussia friedrich=8 schwerin=4 leopold=4 dessauer=6"
UNSUPPLIED = ("next to france.supply", "supply general=broglie", "next turn")


@pytest.mark.parametrize(("answer", "troops", "face_down"), [("y", 25, False), ("n", 23, True)])
def test_a_face_down_general_is_checked_in_his_next_supply_phase(start, answer, troops, face_down):
    game = start("maria", *UNSUPPLIED)
    assert game.shown["owed"] == {}
    game.do("next to france.supply")
    assert list(game.shown["owed"]) == ["face-down-broglie"]
    Hands(game.campaign).type(f"<enter><enter>{answer}<enter>")
    assert (game["france", "troops"], game.shown["owed"]) == (troops, {})
    assert bool(FACE_DOWN.get(game.table, "broglie")) == face_down


def test_the_rest_of_the_new_troops_go_to_the_last_general_on_the_map(start):
    game = start("maria", PRUSSIA, "recruit by=prussia troops=2", "assign friedrich=0 schwerin=0")
    assert (game["prussia", "leopold"], game["prussia", "dessauer"]) == (6, 6)


def test_troops_for_a_general_off_the_map_warn(start):
    game = start("maria", PRUSSIA, "gain by=prussia troops=2")
    assert "off-map box" in game.do("assign dessauer=2").typist_warnings()[0]


def test_playing_on_to_a_winter_that_is_not_due_says_where_play_stopped(start):
    assert start("maria").do("next to winter.recruit").text == "Played on to Politics"
