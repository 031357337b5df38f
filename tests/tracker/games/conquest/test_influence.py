"""Buying and scoring influence, with a player's slips. The expected values are model-labelled."""

import pytest

from tests.support.driving import Hands
from tracker.errors import Refusal


@pytest.fixture
def game(start):
    """Red and Green against Blue and Yellow, at Red's first action."""
    return start("conquest", "order players=red,blue,green,yellow", "goto 1 round-1", players=4)


def test_an_allys_tokens_are_not_asked_about(game):
    game.do("green tokens asia =1")
    Hands(game.campaign).type("ias<enter><enter>")
    assert (game["red", "tokens:asia"], game["green", "tokens:asia"]) == (1, 1)


@pytest.mark.parametrize(("held", "answer", "left"), [(2, "1", 1), (2, "", 0), (1, "", 0)])
def test_caesar_may_take_one_token_of_an_enemy_and_one_of_the_province(game, held, answer, left):
    game.do(f"blue tokens asia ={held}")
    Hands(game.campaign).type(f"ias<enter>2<enter>b<enter>{answer}<enter>")
    assert (game["red", "tokens:asia"], game["blue", "tokens:asia"]) == (2, left)
    assert (game["red", "talents"], game.table.go) == (60, 1)


def test_no_more_tokens_are_taken_than_are_bought(game):
    with pytest.raises(Refusal, match="Only 1 token is bought"):
        game.do("influence province=asia from=blue taken=2")


def test_a_slip_in_a_run_of_provinces_is_named(game):
    with pytest.raises(Refusal, match='no province "af"'):
        game.do("place province=itsiafhi")


def test_values_that_rise_with_rank_warn(game):
    assert "more VP for a lower place" in game.do("province name=asia vp=5,10").warnings[0]
    assert not game.do("province name=syria vp=10,5").warnings


def test_late_vp_pass_over_whoever_was_out_at_that_seasons_end(game):
    game.do("red tokens asia =3", "blue tokens asia =2", "green tokens asia =1")
    game.do("drop-out by=red", "next turn", "rejoin", "drop-out by=green")
    game.do("province name=asia vp=15,10,5")
    assert [game[each, "vp"] for each in ("red", "blue", "green")] == [0, 10, 5]


def test_no_values_are_owed_for_a_province_that_can_pay_nobody(game):
    game.do("red tokens asia =1", "drop-out by=red", "next turn")
    assert "province-asia" not in game.shown["owed"]
