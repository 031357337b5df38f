"""Costs by power, colonies and Selim. Expected values are model-labelled, from the two books."""

import pytest

from tests.support.driving import Hands
from tracker.games.virgin_queen import actions
from tracker.games.virgin_queen.world import colonies
from tracker.views import summary

QUEEN = "virgin-queen"
ACTION = "next to action"
NEXT_TURN = ("next to victory.check", "next")


def test_the_holy_roman_pays_2_for_an_expedition(start):
    game = start(QUEEN, ACTION, "impulse to=holy-roman")
    assert game.do("spend on=expedition:1").outcome["cp"] == 2  # SB p. 34


@pytest.mark.parametrize(("power", "cp"), [("england", 1), ("france", 2)])
def test_plantation_makes_its_owners_colony_free(start, power, cp):
    game = start(QUEEN, ACTION, "science by=england bonus=plantation", f"impulse to={power}")
    assert game.do("spend on=expedition:1+colony:1").outcome["cp"] == cp  # RB 17.4


@pytest.mark.parametrize(
    ("power", "action", "is_barred"),
    [
        ("spain", "corsair", True),
        ("spain", "expedition", True),
        ("spain", "intelligence", True),
        ("ottoman", "colony", True),
        ("england", "sermon", True),
        ("england", "suppress", False),
        ("ottoman", "cavalry", False),
    ],
)
def test_an_action_that_is_not_the_powers_warns(start, power, action, is_barred):
    game = start(QUEEN, ACTION, f"impulse to={power}")
    assert bool(game.do(f"spend on={action}:1").warnings) == is_barred


def test_the_price_list_has_only_what_the_power_may_buy(start):
    assert actions.price_list(start(QUEEN, ACTION).table, "england")[1:] == [
        "2 CP: pass, regular, galleon, fortress, piracy, suppress",
        "2 to 4 CP: artist, scientist",
    ]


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
    assert colonies.standing(game.table) == ["Colonies: England 1"]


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
