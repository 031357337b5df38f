"""The screen for across the room."""

import pytest

from screens.text import digits
from tests.support.driving import Hands
from tests.support.games import WITH_PYTHON
from tests.support.terminal import TRACKER, Terminal
from tracker.campaigns.collection import Campaigns
from tracker.views import clock


def large_figures(hands):
    cards = [card for card in hands.app.front.cards if card.display]
    return {card.faction: str(card.scores.value(card.faction)) for card in cards}


@pytest.mark.parametrize("game", WITH_PYTHON)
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
    hands.type("<right>")
    assert large_figures(hands)["blue"] == "120"


def test_those_who_act_are_marked_without_colour(start):
    hands = Hands(start("maria", "goto 1 prussia.movement").campaign)
    hands.type("S")
    assert "· Now: Movement · Prussia, Saxony" in hands.screen
    assert "▶ Prussia" in hands.screen
    assert hands.screen.count("▶") == 1  # Saxony has no pool, and so no card


def test_a_campaign_opens_on_it(start):
    start("virgin-queen")
    with Terminal(TRACKER, "open", "game 1", "--watch", "--scoreboard") as terminal:
        terminal.expect("[watching]", "VP · Now: Personages", "←→ track")


@pytest.mark.parametrize("size", [(46, 19), (46, 24), (80, 19)])
def test_every_card_is_as_tall_as_the_others(size):
    hands = Hands(Campaigns.demo("virgin-queen"), size)
    hands.type("S")
    assert len({card.size.height for card in hands.app.front.cards}) == 1


def test_digits_grow_in_square_dots():
    assert digits.draw("-7", 1) == ["    ▀▀█", "▀▀▀   █", "      ▀"]
    assert digits.draw("1", 2) == ["  ██  ", "████  ", "  ██  ", "  ██  ", "██████"]


def test_the_figures_fill_a_television():
    hands = Hands(Campaigns.demo("virgin-queen"), (200, 55))
    hands.type("S")
    assert len([line for line in hands.screen.splitlines() if "██" in line]) >= 24


def test_the_smallest_window_lists_every_place(start):
    hands = Hands(start("conquest", "green vp +9", "blue vp +4", "red vp +4").campaign, (40, 12))
    hands.type("S")
    rows = [line.replace("▶", "").split() for line in hands.screen.splitlines()]
    at = rows.index(["1st", "Green", "9"])
    assert rows[at + 1 : at + 3] == [["Tied", "2nd", "Red", "4"], ["Tied", "2nd", "Blue", "4"]]
    assert rows[at + 5] == ["Tied", "4th", "Purple", "0"]


def test_maria_s_pools_are_not_graphed_until_the_end():
    """The pools by turn would give away the hidden winter scores (RB 13)."""
    campaign = Campaigns.demo("maria")
    hands = Hands(campaign, (140, 40))
    hands.type("S")
    assert "┤" not in hands.screen
    campaign.do("end")
    hands = Hands(campaign, (140, 40))
    hands.type("S")
    assert "┤" in hands.screen


def test_a_card_says_what_its_time_is(start, monkeypatch):
    monkeypatch.setattr(clock.Reading, "has_begun", True)
    monkeypatch.setattr(clock.Reading, "spent_by", lambda self, faction: 32)
    hands = Hands(start("conquest", "next", "next", "red vp +1", players=4).campaign, (80, 24))
    hands.type("S")
    assert hands.screen.count("VP · 32s played") == 4
