"""What the record cannot tell is asked: gold aboard, who fought, and who is in which hex."""

import pytest

from tests.support.driving import Hands
from tracker.errors import Refusal
from tracker.games.conquistador.expeditions import log_sheet

GAME = "conquistador"
CALM_SEAS = "cells table=naval-attrition values=" + ",".join("-" * 54)
FIFTEEN = (
    "cells table=resources row=1 values=2,2",
    "cells table=areas row=east-coast column=Natives values=0,2,no",
    "sheet by=england area=east-coast has=c15 settlements=2",
)
BATTLE = "naval by=france against=england attacker=k1 column=1-1 die=1"


def at_sea(start, rows, *more):
    charts = CALM_SEAS, "cells table=naval row=1 column=1-1 values=D1"
    plan = f'plan by=england expeditions="{rows}"'
    ready = "next to planning", "england available =4", plan, "next to hemispheric"
    return start(GAME, *charts, *ready, *more, players=2)


def homeward(start, gold):
    rows = "k2b6 cuba; k1b6 mar"
    return at_sea(start, rows, f"england gold ={gold}", "next to final.attrition")


def ships_by_row(game):
    return [dict(one.ships) for one in log_sheet.of(game.table, "england").values()]


@pytest.mark.parametrize(
    ("gold", "answer", "left"),
    [(100, "", 75), (20, "", 0), (100, "england-gold=0", 100), (100, "england-gold=10", 90)],
)
def test_a_lost_ship_sinks_the_gold_that_is_typed_or_else_a_full_load(start, gold, answer, left):
    game = homeward(start, gold)
    entry = game.do(f"expeditions england-die=3/3 england-loses=carrack {answer}")
    assert game["england", "gold"] == left
    assert any("taken to have held" in each for each in entry.warnings) == (not answer)


def test_a_second_expedition_has_its_own_gold(start):
    game = homeward(start, 100)
    game.do("expeditions england-2-die=3/3 england-2-loses=carrack england-2-gold=5")
    assert game["england", "gold"] == 95


def test_the_form_asks_before_it_sinks_gold(start):
    game = homeward(start, 100)
    game.do("cells table=naval-attrition row=3 column=3 values=V")
    hands = Hands(game.campaign)
    hands.type("<enter>33-<enter>k1<enter>")
    assert "How much of England's 100 gold was aboard" in hands.screen
    hands.type("0<enter>")
    assert (game["england", "carrack"], game["england", "gold"]) == (2, 100)


def test_the_only_expedition_loses_its_ship_and_those_aboard(start):
    game = at_sea(start, "k2b6 mar", "england carrack +1")
    entry = game.do(f"{BATTLE} defender=k2")
    assert (ships_by_row(game), entry.warnings) == ([{"carrack": 1}], ())
    game.do("next")
    assert game["england", "colonist"] == game["england", "area-colonists:maritime"] == 2


@pytest.mark.parametrize(
    ("answer", "rows"),
    [
        ("defender-expedition=1", [{"carrack": 1}, {"carrack": 1}]),
        ("defender-expedition=maritime", [{"carrack": 2}, {}]),
        ("defender=k1", [{"carrack": 2}, {}]),
    ],
)
def test_losses_come_off_the_expedition_that_fought(start, answer, rows):
    game = at_sea(start, "k2b6 cuba; k1b6 mar")
    entry = game.do(f"{BATTLE} {answer}")
    assert ships_by_row(game) == rows
    assert bool(entry.warnings) == ("expedition" not in answer)


def test_gold_goes_down_in_a_battle(start):
    game = at_sea(start, "k2b6 cuba", "england gold =30", f"{BATTLE} defender-gold=25")
    assert game["england", "gold"] == 5


@pytest.mark.parametrize(("keys", "drawing"), [("<enter>", 10), ("14,1<enter>", 6)])
def test_income_asks_how_the_colonists_are_spread(start, keys, drawing):
    game = start(GAME, *FIFTEEN, "next to land.resource", players=2)
    before = game["england", "treasury"]
    hands = Hands(game.campaign)
    hands.type("<enter>")
    assert "how many colonists are in each hex?" in hands.screen
    assert "England, East Coast  8,7" in hands.screen
    hands.type(keys)
    assert game["england", "treasury"] == before + 2 * drawing + 2  # with the fisheries


@pytest.mark.parametrize(("spread", "asks"), [("8,7", False), ("14,1", True)])
def test_only_a_wasteful_spread_is_asked_for_again(start, spread, asks):
    game = start(GAME, *FIFTEEN, f"income england-east-coast={spread}", "goto 2", players=2)
    assert any(spread in each for each in game.do("income").warnings) == asks


def test_a_spread_must_add_up(start):
    with pytest.raises(Refusal, match="15 colonists to place, not 6"):
        start(GAME, *FIFTEEN, "income england-east-coast=6", players=2)


def test_an_added_area_has_a_row_of_chart_values(start):
    game = start(GAME, "sheet by=england area=+Vinland has=c1")
    game.do("cells table=areas row=vinland column=Natives values=3,2,yes")
    row = [game.table.cell("areas", "vinland", x) for x in ("Natives", "Attrition", "Double")]
    assert row == [3, 2, "yes"]
