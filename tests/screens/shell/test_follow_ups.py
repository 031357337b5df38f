"""What an entry names as coming next opens at once, and a printed cell waits for its form."""

import pytest

from tests.support.driving import Hands
from tracker.state.table import UNKNOWN

GAME = "conquistador"
GARRISON = "agar<enter>e<enter>hav<enter>4<enter>"  # 2 soldiers (27.3.2a)
RETALIATION = "aret<enter>e<enter><enter>4<enter>"  # two attacks (27.5.3)


def owed(game):
    return sorted(item.procedure for item in game.table.owed().values())


def form_of(hands):
    form = getattr(hands.app.front, "form", None)
    return form.procedure.id if form else None


def test_garrison_battle_capture_and_loot_are_one_flow(start, snapshot):
    game = start(GAME, "cells table=land row=1 column=3-1 values=DE")
    hands = Hands(game.campaign)
    keys = hands.type(GARRISON)
    assert "England finds 2 soldiers guarding Havana" in hands.screen
    keys += hands.type("8<enter>1<enter>")
    assert "Next: England captures Havana" in hands.screen
    keys += hands.type("<enter>")
    assert form_of(hands) == "capture"
    keys += hands.type("<enter>")
    snapshot(hands, "follow-up")
    keys += hands.type("3<enter>")
    assert game["england", "gold"] == 15
    assert (owed(game), form_of(hands)) == ([], None)
    assert keys <= 35


def test_escape_leaves_it_owed_and_keeps_what_was_typed(start):
    game = start(GAME)
    hands = Hands(game.campaign)
    hands.type(f"{GARRISON}7<escape>")
    assert (owed(game), form_of(hands)) == (["land"], None)
    hands.type("o<enter>")
    assert hands.app.front.form.texts["attacker"] == "7"


def test_an_untouched_follow_up_leaves_no_draft(start):
    hands = Hands(start(GAME).campaign)
    hands.type(f"{GARRISON}<escape>bl")
    assert hands.app.front.form.texts == {}


def test_a_typed_command_opens_nothing(start):
    game = start(GAME)
    hands = Hands(game.campaign)
    hands.type(":capture by=england town=havana<enter>")
    assert (owed(game), form_of(hands)) == (["loot"], None)


def test_several_follow_ups_come_in_turn(start):
    game = start(GAME)
    hands = Hands(game.campaign)
    hands.type(RETALIATION)
    assert "stack 1 of 2 (1 more after it)" in hands.screen
    hands.type("s1<enter>1<enter>")
    assert form_of(hands) == "land"
    hands.type("1<enter>none<enter><enter><enter>")
    assert form_of(hands) == "spanish-land"
    assert "stack 2 of 2" in hands.screen


@pytest.mark.parametrize(
    ("keys", "last_entry", "still_owed"),
    [
        ("u", "undo", []),
        ("<escape> ", "next", ["taxes"]),  # the attack is made at once or not at all
        (":england gold +5<enter>", "england gold +5", ["land"]),
        ("+", "england treasury +", ["land"]),
    ],
)
def test_a_key_meant_for_the_home_screen_gets_there(start, keys, last_entry, still_owed):
    game = start(GAME)
    hands = Hands(game.campaign)
    hands.type(GARRISON + keys)
    assert game.campaign.length == 2
    entry = game.campaign.ledger.entry(2)
    assert (entry.command or entry.kind).startswith(last_entry)
    assert (owed(game), form_of(hands)) == (still_owed, None)


def test_a_wrong_word_stays_in_its_field(start):
    hands = Hands(start(GAME).campaign)
    hands.type(f"{GARRISON}army")
    assert hands.app.front.form.texts["attacker"] == "army"


def test_only_the_first_key_can_be_for_the_home_screen(start):
    game = start(GAME)
    hands = Hands(game.campaign)
    hands.type(f"{GARRISON}s8 u")
    assert (game.campaign.length, form_of(hands)) == (1, "land")


def test_a_cell_counts_only_if_its_form_is_applied(start):
    game = start(GAME, players=2)
    hands = Hands(game.campaign)
    hands.type("i")
    assert "What resource level" in hands.screen
    hands.type("2<enter><escape>")
    assert game.campaign.length == 0
    assert start(GAME).table.cell("resources", 1, "Level") == UNKNOWN
    hands.type("i<enter>")  # the form was kept, with its cell
    assert game.table.cell("resources", 1, "Level") == 2
    assert start(GAME).table.cell("resources", 1, "Level") == 2
    assert game.campaign.ledger.entry(2).procedure == "income"
    hands.type("u")
    assert game.table.cell("resources", 1, "Level") == 2


def test_a_mistyped_cell_is_mended_in_its_form(start):
    game = start(GAME, players=2)
    hands = Hands(game.campaign)
    hands.type("i3<enter><down><backspace>x<enter>")
    assert "✗" in hands.screen
    assert game.campaign.length == 0
    hands.type("<backspace>2<enter>")
    assert game.table.cell("resources", 1, "Level") == 2
    assert game.campaign.ledger.entry(2).procedure == "income"


def test_a_mistyped_cell_is_mended_on_the_battle_board(start):
    game = start(GAME)
    hands = Hands(game.campaign)
    hands.type("bn<enter><enter>k3<enter>v3<enter>4<enter>d1<enter>" + "<up>" * 6)
    assert hands.screen.splitlines()[-1].startswith(" Chart value: d1")
    hands.type("<backspace>2<enter><enter>")
    assert game.campaign.ledger.entry(2).outcome["defender_loses"] == {"caravel": 2}


def test_a_form_that_is_taken_up_again_does_not_repeat_its_refusal(start):
    hands = Hands(start("maria").campaign)
    hands.type("bfr<enter><enter>")
    assert "This needs an answer" in hands.screen
    hands.type("<escape>b")
    assert "This needs an answer" not in hands.screen
