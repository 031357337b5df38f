"""Inserting from the log, and doing a to-do late. Expected figures are worked from the rules."""

import pytest

from tests.support.driving import Hands
from tracker.views import log

FIELD = "field by=spain against=france attacker=4 defender=2"


@pytest.mark.parametrize(
    ("game", "before", "keys"),
    [
        ("conquest", "next to round-1", "5+"),
        ("conquest", "next to round-1", "nlunch<enter>"),
        ("conquest", "next to round-1", ":blue vp +2<enter>"),
        ("conquest", "next to round-1", "aspecial<enter>25<enter>"),
        ("virgin-queen", "next to action", "bf4l1<enter>2<enter>15162<enter>642<enter>"),
    ],
)
def test_a_forgotten_entry_takes_its_usual_keys_and_three(start, game, before, keys):
    on_time = start(game, before)
    Hands(on_time.campaign).type(keys)
    assert on_time.campaign.length == 2
    on_time.do("next turn")

    late = start(game, before, "next turn")
    hands = Hands(late.campaign)
    hands.type("li")
    assert "INSERTING before 2" in hands.screen
    hands.type(f"{keys}<enter>")
    assert late.shown["tracks"] == on_time.shown["tracks"]
    assert log.in_force(late.campaign) == [1, 3, 2]
    assert log.line(late.campaign, 3).text == log.line(on_time.campaign, 2).text
    assert "INSERTING" not in hands.screen


def test_escape_leaves_the_past_with_nothing_saved_and_no_move_is_made_there(start):
    game = start("conquest", "next", "next")
    hands = Hands(game.campaign)
    hands.type("l<up>i u")
    assert "cannot move on here" in hands.screen
    hands.type("<escape>")
    assert "1  " in hands.cursor
    assert "INSERTING" not in hands.screen
    assert game.campaign.length == 2


def test_the_log_lists_an_insertion_in_its_place(start):
    game = start("conquest", "note first", "note third", "insert 2 note second")
    hands = Hands(game.campaign)
    hands.type("l")
    shown = hands.screen
    assert shown.index("first") < shown.index("second") < shown.index("third")
    hands.type("<up>")
    assert "Inserted later" in hands.screen


def test_undone_play_is_shown_as_it_stood_and_can_be_branched(start, campaigns):
    game = start("conquest", "red vp +11", "red vp +22", "red vp +44", "undo 3", "blue vp +1")
    hands = Hands(game.campaign)
    hands.type("l<home><down>h")
    assert "after entry 2, later undone" in hands.screen
    hands.type("<right>B<enter>")
    assert campaigns.open("game 1 from 3").view.value("red", "vp") == 77


def test_a_late_to_do_that_changes_nothing_later_is_saved_with_no_preview(start):
    game = start("virgin-queen", "next to virgin-queen", "next")
    hands = Hands(game.campaign)
    hands.type(":virgin-queen<enter>")
    assert "Entered as of turn 1" in hands.screen
    assert log.in_force(game.campaign) == [1, 3, 2]


def test_a_late_to_do_opens_on_the_table_as_it_stood_and_previews_what_changes(start):
    game = start("conquistador", "next to planning", players=2)
    before = game["england", "treasury"]
    hands = Hands(game.campaign)
    hands.type("o<enter>")
    assert "CATCHING UP" in hands.screen
    hands.type("<escape><escape>:taxes england=400 france=1<enter>")
    assert "The order of play is England, France" in hands.screen
    assert game.campaign.length == 1
    hands.type("<enter>")
    assert game["england", "treasury"] == before + 400
