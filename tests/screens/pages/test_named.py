"""The page of things that go by name."""

import json

from tests.support.driving import Hands
from tracker.views.summary import summary


def test_it_lists_by_holder_and_typing_searches(start):
    hands = Hands(start("virgin-queen").campaign)
    assert "/ keys" in hands.screen
    hands.type("/")
    assert "Istanbul" in hands.screen
    hands.type("rouen")
    assert "Rouen" in hands.screen
    assert "France" in hands.screen
    assert "Istanbul" not in hands.screen


def test_a_name_opens_the_form_that_changes_it(start):
    game = start("virgin-queen")
    hands = Hands(game.campaign)
    hands.type("/calais<enter>aengland<enter>")
    assert summary(game.campaign)["named"]["keys"]["calais"]["holder"] == "england"


def test_a_holders_names_are_confirmed_with_one_key(start):
    game = start("virgin-queen", "france keys -1")
    hands = Hands(game.campaign)
    hands.type("/calais")
    assert "unconfirmed" in hands.screen
    hands.type("<enter>")
    assert "All under France are right" in hands.screen
    hands.type(next(key for key, name in hands.app.front.letters.items() if name == "all"))
    assert "unconfirmed" not in hands.screen
    assert game.table.count("france", "keys") == 7


def test_a_game_with_no_names_has_no_key_for_them(start):
    hands = Hands(start("conquest").campaign)
    hands.type("/")
    assert hands.is_home


def test_settings_that_gave_the_key_another_use_keep_it(start, campaigns):
    game = start("virgin-queen")
    file = campaigns.preferences().path
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps({"format": 1, "keys": {"set-up": "slash"}}))
    hands = Hands(game.campaign)
    hands.type("/")
    assert "Set up the table" in hands.screen


def test_another_spelling_finds_a_name(start):
    game = start("maria", "verify name=vienna holder=france")
    hands = Hands(game.campaign)
    hands.type("/vienna")
    assert "Wien" in hands.screen
    assert summary(game.campaign)["named"]["fortresses"]["wien"]["holder"] == "france"


def test_tab_leads_to_the_games_other_list(start):
    hands = Hands(start("virgin-queen", "next to action", "play card=22").campaign)
    hands.type("/")
    assert "tab cards" in hands.screen
    hands.type("<tab>")
    assert "Genoese Bankers" in hands.screen
