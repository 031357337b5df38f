"""A procedure that takes one row or all of them."""

import pytest

from tests.support.driving import Hands
from tracker.commands.forecast import odds_of
from tracker.errors import Refusal
from tracker.views.summary import step_procedure

GAME = "conquistador"
SETTLED = "sheet by=england area=bahamas has=colonists:3"
EVERY_CELL = (
    f"cells table=taxes row=1 column=A values={','.join(['10'] * 24)}",
    f"cells table=colonists row=1 values={','.join(['2'] * 6)}",
    f"cells table=event-grid row=1 column=1 values={','.join(['graft'] * 36)}",
)


def test_one_nation_buys_what_it_names_and_a_row_adds_the_colonists(start):
    game = start(GAME, "england available =2", "france available =2", players=2)
    game.do("outfit by=england units=carrack:1+bound:2", "buy france=k1b2")
    assert [game[nation, "colonist"] for nation in ("england", "france")] == [0, 2]


def test_one_row_and_all_rows_cannot_be_mixed(start):
    with pytest.raises(Refusal, match="no use for france="):
        start(GAME).do("buy by=england units=carrack:1 france=k1")


def test_enter_opens_every_council_on_the_shared_screen_and_one_at_a_seat(start):
    table = start(GAME).table.scratch()
    assert step_procedure(table).takes_all_rows({})
    table.own = frozenset({"england"})
    assert not step_procedure(table).takes_all_rows({})


@pytest.mark.parametrize(("command", "rolled"), [("uprising", 1), ("uprisings", 2)])
def test_the_name_says_how_many_are_rolled_and_a_correction_keeps_that(start, command, rolled):
    french = "sheet by=france area=bahamas has=colonists:3"
    game = start(GAME, "note first", SETTLED, french, "next to uprising", players=2)
    entry = game.do(f"{command} area=bahamas" if rolled == 1 else command)
    assert len(entry.rolls) == rolled
    state = game.shown["tracks"], game.shown["owed"]
    game.do("insert 1 note earlier")
    assert (game.shown["tracks"], game.shown["owed"]) == state


@pytest.mark.parametrize(("command", "paid"), [("council", 1), ("councils", 2)])
def test_a_bare_council_is_for_one_nation(start, command, paid):
    game = start(GAME, *EVERY_CELL, players=2)
    assert len(game.do(command).rolls) == paid


@pytest.mark.parametrize(("opener", "turn"), [("p", 1), ("<enter>", 2)])
def test_one_purchase_takes_two_keys_beside_its_units(start, opener, turn):
    game = start(GAME, f"goto {turn}", "next to planning", players=2)
    first = game.table.order[0]
    before = game[first, "carrack"]
    hands = Hands(game.campaign)
    hands.type(f"{opener}k1<enter>")
    assert hands.is_home
    assert game[first, "carrack"] == before + 1


def test_one_council_from_the_list_asks_only_for_its_dice(start):
    game = start(GAME, *EVERY_CELL, players=2)
    hands = Hands(game.campaign)
    hands.type("acouncil<enter>34<enter>")
    assert hands.is_home
    assert game.campaign.ledger.entry(game.campaign.length).inputs["by"] == "england"


def test_conquest_takes_one_province_by_its_small_key(start):
    game = start("conquest")
    Hands(game.campaign).type("yitalia<enter>15 5<enter>")
    assert game.table.cell("provinces", "italia", "VP") == "15/5"


def test_odds_are_for_one_row(start):
    game = start(GAME, SETTLED)
    with pytest.raises(Refusal, match="one roll at a time"):
        odds_of(game.table, game.campaign.parse("attrition england-bahamas=2/"))
