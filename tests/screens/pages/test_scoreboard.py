"""The screen for across the room."""

import pytest

from tests.support.driving import Hands
from tests.support.terminal import TRACKER, Terminal
from tracker.campaigns.collection import Campaigns
from tracker.catalog import opening


def large_figures(hands):
    return {card.faction: card.digits.value for card in hands.app.front.cards}


@pytest.mark.parametrize("game", opening.game_ids())
def test_the_scoreboard(game, snapshot):
    hands = Hands(Campaigns.demo(game))
    hands.type("S")
    assert all(large_figures(hands).values())
    snapshot(hands, f"scoreboard-{game}")


def test_it_follows_other_terminals(start, seat):
    game = start("conquest", "red vp =35", "blue talents =120")
    hands = seat(watch=True)
    hands.type("S")
    assert large_figures(hands)["red"] == "35"
    game.do("red vp +10")
    hands.poll()
    assert large_figures(hands)["red"] == "45"
    hands.type("<left>")
    assert large_figures(hands)["blue"] == "120"


def test_those_who_act_are_marked_without_colour(start):
    hands = Hands(start("maria", "goto 1 prussia.movement").campaign)
    hands.type("S")
    assert "MOVEMENT · Prussia, Saxony" in hands.screen
    assert hands.screen.count("▶") == 2


def test_a_campaign_opens_on_it(start):
    start("virgin-queen")
    with Terminal(TRACKER, "open", "game 1", "--watch", "--scoreboard") as terminal:
        terminal.expect("[watching]", "PERSONAGES", "←→ figure")


@pytest.mark.parametrize("size", [(46, 19), (46, 24), (80, 19)])
def test_every_card_is_as_tall_as_the_others(size):
    hands = Hands(Campaigns.demo("virgin-queen"), size)
    hands.type("S")
    assert len({card.size.height for card in hands.app.front.cards}) == 1
