"""Entering an area by keys, and what the end of the game waits for."""

import pytest

from tests.support.driving import Hands

GAME = "conquistador"
UNKNOWN = "sheet by=england area=east-coast has=c15"


def test_enter_stops_at_the_settlements_and_port_that_decide_control(start):
    game = start(GAME, players=2)
    Hands(game.campaign).type("/east<enter>e<enter>c15<enter>3<enter>y<enter>")
    assert (game["england", "area-colonists:east-coast"], game["england", "areas"]) == (15, 1)


def test_enter_saves_at_once_where_nobody_could_have_control(start):
    game = start(GAME, players=2)
    Hands(game.campaign).type("/east<enter>e<enter>c2<enter>")
    assert game["england", "area-colonists:east-coast"] == 2


def test_a_heading_adds_a_nation_whose_port_may_deny_control(start):
    game = start(GAME, f"{UNKNOWN} settlements=3 port=yes", players=2)
    hands = Hands(game.campaign)
    hands.type("/east<enter>f<enter>c1<enter>y<enter>")
    assert (game["england", "areas"], game["france", "areas"]) == (0, 0)
    assert "England needs the removal of France's port" in hands.screen
    assert "Control takes 3 colonists in 2 settlements" in hands.screen


def test_the_ledgers_question_about_control_can_be_answered(start):
    game = start(GAME, UNKNOWN, players=2)
    Hands(game.campaign).type("/east<down><down><enter>e<enter><enter>")
    assert game["england", "areas"] == 1


def test_upkeep_at_an_unknown_rate_is_paid_before_a_winner_is_named(start):
    units = ("england soldier =3", "england carrack =1", "france treasury =285")
    game = start(GAME, *units, "goto 21 maintenance", players=2)
    hands = Hands(game.campaign)
    assert "Upkeep is only partly paid" in hands.screen
    assert "Upkeep is paid" not in hands.screen
    hands.type("  ")
    hands.poll()
    assert not game.shown["winner"]
    assert "No winner yet: first pay the upkeep" in hands.screen
    hands.type("<enter><enter>2<enter><enter>y")
    assert (game["england", "treasury"], game.shown["winner"]) == (290 - 2 - 3 * 2, ["france"])


@pytest.mark.parametrize("answer", ["losses by=england area=guiana loses=c1", "dismiss item=all"])
def test_losses_are_taken_or_skipped_before_a_winner_is_named(start, answer):
    plague = ("sheet by=england area=guiana has=c1", "event by=england name=plague")
    game = start(GAME, *plague, "end", players=2)
    assert not game.shown["winner"]
    game.do(answer)
    assert game.shown["winner"] == ["england"]
