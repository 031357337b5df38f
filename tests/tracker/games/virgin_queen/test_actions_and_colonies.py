"""Colonies and Selim. Expected values are model-labelled, from the two books."""

import pytest

from tests.support.driving import Hands
from tracker.games.virgin_queen.world import colonies
from tracker.views import summary

QUEEN = "virgin-queen"
ACTION = "next to action"
NEXT_TURN = ("next to victory.check", "next")


def test_each_colony_is_owed_a_roll_whose_result_counts(start):
    game = start(QUEEN, ACTION, "colonies by=england", "colonies by=england", *NEXT_TURN)
    game.do("next to draw.treasures")
    vp = game["england", "vp"]
    hands = Hands(game.campaign)
    hands.type("<enter>66<enter>v<enter>")
    assert game["england", "vp"] == vp + 1
    assert colonies.owed_roll(game.table, "england")
    game.do("colony rolls=11 result=eliminated")
    assert colonies.owed_roll(game.table, "england") is None
    assert "Colonies: England 1" in summary.notes(game.table)


def test_selim_rules_by_turn_3_though_his_card_was_never_entered(start):
    game = start(QUEEN, "match groom=philip bride=valois", *NEXT_TURN, ACTION)
    assert (game["ottoman", "home"], game["ottoman", "ruler-cards"]) == (2, 0)
    game.do(*NEXT_TURN, ACTION)
    assert (game["ottoman", "home"], game["ottoman", "ruler-cards"]) == (1, 1)  # SB p. 30


@pytest.mark.parametrize(("target", "is_barred"), [("england", True), ("spain", False)])
def test_a_player_may_not_prey_on_his_own_power(start, target, is_barred):
    game = start(QUEEN, ACTION, players=4)  # England runs the Ottoman
    entry = game.do(f"piracy attacker=corsair:2 ports=1 against={target} attacker-rolls=1")
    assert any("runs both" in warning for warning in entry.warnings) == is_barred


def test_a_table_that_names_no_royals_is_reminded_of_selim(start):
    game = start(QUEEN, *NEXT_TURN, *NEXT_TURN, "next to draw.deal")
    assert "Selim II" in summary.advice(game.table)[0]
    game.do("ruler name=selim")
    assert summary.advice(game.table) == []
