"""A procedure that takes one row or all of them."""

import pytest

from tracker.commands.forecast import odds_of
from tracker.errors import Refusal
from tracker.rules.general import procedures

GAME = "conquistador"
SETTLED = "sheet by=england area=bahamas has=colonists:3"


def test_one_nation_buys_what_it_names_and_a_row_adds_the_colonists(start):
    game = start(GAME, "england available =2", "france available =2", players=2)
    game.do("outfit by=england units=carrack:1+bound:2", "buy france=k1b2")
    assert [game[nation, "colonist"] for nation in ("england", "france")] == [0, 2]


def test_one_row_and_all_rows_cannot_be_mixed(start):
    with pytest.raises(Refusal, match="no use for france="):
        start(GAME).do("buy by=england units=carrack:1 france=k1")


@pytest.mark.parametrize("name", ["council", "buy", "naval-attrition"])
def test_a_seat_starts_with_one_nation_and_the_shared_screen_with_all(start, name):
    table = start(GAME).table.scratch()
    procedure = procedures(table)[name]
    assert procedure.takes_all_rows(table, {})
    table.own = frozenset({"england"})
    assert not procedure.takes_all_rows(table, {})


def test_odds_are_for_one_row(start):
    game = start(GAME, SETTLED)
    with pytest.raises(Refusal, match="one roll at a time"):
        odds_of(game.table, game.campaign.parse("attrition england-bahamas=2/"))
