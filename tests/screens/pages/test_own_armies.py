"""Slips in the forms of a game file's armies, with Friedrich as the example."""

import re

import pytest

from tests.support.driving import Hands
from tracker.errors import Refusal

TROOPS = 'starting-troops cell="32;16;4"'


@pytest.mark.parametrize("troops", [7, 65])
def test_starting_troops_that_the_generals_cannot_hold_are_refused(start, troops):
    game = start("friedrich")
    for command in (
        f'starting-troops cell="{troops};16;4"',
        f"cells table=full-strength row=standard column=Prussia values={troops}",
    ):
        with pytest.raises(Refusal, match="8 generals can hold 8 to 64 troops"):
            game.do(command)
    assert start("friedrich", TROOPS)["prussia", "troops"] == 32


def test_the_starting_troops_form_asks_again_and_shows_what_was_typed(start):
    game = start("friedrich")
    hands = Hands(game.campaign)
    hands.type("#A")
    assert "whole chart: Troops" in hands.screen
    assert "nothing to fill in" not in hands.screen
    hands.type("4<enter>")
    assert "8 to 64 troops, not 4" in hands.screen
    hands.type("<ctrl+u>32<enter>16<enter>4<enter>")
    assert re.search(r"▶.*Prussia\S* +32", hands.screen)
    hands.type("<enter>")
    assert game["prussia", "troops"] == 32


def test_recruits_with_no_cards_named_leave_a_to_do(start):
    recruit = "recruit by=prussia troops=1"
    game = start("friedrich", TROOPS, "prussia troops -5", "prussia hand =7", recruit, recruit)
    [to_do] = game.table.owed().values()
    assert to_do.text == "Say which cards Prussia paid for 12 points of recruits"
    game.do("settle-recruits by=prussia cost=12 values=7,5", f"{recruit} cards=1")
    assert (game["prussia", "hand"], game.table.owed()) == (4, {})


@pytest.mark.parametrize("sheet", ["daun:8+browne:8+karl:8+laudon:8", "8,8,8,4,1", "daun:1+karl:1"])
def test_a_sheet_that_cannot_add_up_is_not_saved(start, sheet):
    game = start("friedrich", TROOPS)
    with pytest.raises(Refusal, match="does not add up to Austria's 30 troops"):
        game.do(f"muster by=austria troops={sheet}")


def test_a_battle_says_what_a_card_and_enter_do(start):
    game = start("friedrich", TROOPS, "muster by=austria troops=8,8,8,4,2")
    hands = Hands(game.campaign)
    hands.type("bkeith4<enter>daun<enter>")
    assert "a card yes, and play it" in hands.screen
    hands.type("y")
    assert "one after another. Enter ends the battle." in hands.screen


@pytest.mark.parametrize(("keys", "left"), [("R<enter>", 28), ("R3<enter>", 31)])
def test_enter_takes_a_menus_only_item_unless_other_keys_came_first(start, keys, left):
    game = start("friedrich", TROOPS)
    Hands(game.campaign).type(f"bkeith4<enter>daun5<enter><enter>{keys}")
    assert game["prussia", "troops"] == left
