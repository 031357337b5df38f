"""Expeditions from plan to bank. Prices and limits are the rules'; chart values are made up."""

import random
import re

import pytest

from tests.support.driving import Hands
from tests.support.everything import draw_history, draw_table
from tracker.errors import Refusal
from tracker.games.conquistador.expeditions import leaders, log_sheet, units
from tracker.state.viewer import Viewer
from tracker.views import log

GAME = "conquistador"
# Nothing is lost below the 9+ column. There a 1 or 2 costs a colonist, and a 6 reads 2S.
LAST_COLUMN = ("C", "C", "-", "-", "-", "2S")
SEAS = "cells table=naval-attrition values=" + ",".join("-," * 8 + x for x in LAST_COLUMN)
UPKEEP = "cells table=units row=soldier column=Upkeep values=1"
NO_EXPLORERS = 6  # a turn after the last of them has left


def planning(start, *before, turn=1, players=2):
    jump = [f"goto {turn}"] if turn > 1 else []
    ready = (SEAS, UPKEEP, *jump, "next to planning", "england available =4", *before)
    return start(GAME, *ready, players=players)


def plan(rows, nation="england"):
    return f'plan by={nation} expeditions="{rows}"'


def settlers(game, area, nation="england"):
    return units.count_at(game.table, nation, "colonist", area)


def test_what_the_rows_lack_is_bought_as_they_sail(start):
    game = planning(start, "england carrack =1", plan("k2s1b8 mar; v1b6 cuba"))
    assert game["england", "treasury"] == 290
    game.do("next")
    assert game["england", "treasury"] == 290 - 8 - 4 - 4 - 2 * 14
    counts = [game["england", kind] for kind in ("carrack", "caravel", "soldier", "colonist")]
    assert counts == [2, 1, 1, 4]
    game.do("next to naval.attrition")
    assert (settlers(game, "maritime"), settlers(game, "cuba")) == (3, 1)


@pytest.mark.parametrize(
    "row",
    [
        "k2c3b8 east haw",
        "2 carracks, 3 colonists, 8 bounds to East Coast under Hawkins",
        "carrack 2 colonist 3 bound 8 hawkins east coast",
    ],
)
def test_a_row_may_be_short_or_in_words(start, row):
    sent = "England sends 2 carracks, 3 colonists, 8 bounds to East Coast, under Hawkins"
    game = planning(start, plan(row), "next")
    assert sent in repr(draw_history(game.campaign))


@pytest.mark.parametrize("row", ["cuba", "k2 cuba", "k2b8", "k2b8 atlantis", "k40b8 cuba"])
def test_a_refusal_does_not_repeat_the_row(start, row):
    with pytest.raises(Refusal) as refusal:
        planning(start).do(plan(row))
    assert not any(word in str(refusal.value).lower() for word in ("cuba", "atlantis", "40"))


@pytest.mark.parametrize("seat", ["france", None])
def test_twin_games_look_alike_until_the_expeditions_sail(start, seat):
    seen = []
    for rows in ("k2b8 maritime", "v1s1b3 cuba hawkins; g1b6 jamaica"):
        game = planning(start, plan(rows), "undo", "redo", plan("v1b4 guiana", "france"))
        game.campaign.viewer = Viewer(seat)
        told = draw_table(game.campaign.view), [line.json() for line in log.lines(game.campaign)]
        seen.append(re.sub(r" at 0x\w+|'time': '.*?'", "", repr(told)))
    assert seen[0] == seen[1]


def test_a_plan_in_free_text_stays_down_while_expeditions_sail(start):
    game = planning(start, plan("k1b6 cuba"), "plan by=france text=Up the river", "next")
    assert game["england", "carrack"] == 1
    assert "Up the river" not in repr(draw_history(game.campaign))
    assert "France: Up the river" in game.do("next to maintenance", "next").text


def test_a_nation_that_has_spent_its_money_does_not_hold_up_play(start):
    game = planning(start, plan("k2b8 cuba"), "pay by=england to=france ducats=280")
    assert any("can no longer pay" in each for each in game.do("next").warnings)
    game.do(plan("v1b3 cuba"))
    assert (game["england", "treasury"], game["england", "caravel"]) == (0, 1)


@pytest.mark.parametrize("outfit", [plan("k1b4 cuba"), "buy england=k1b4"])
def test_seven_bounds_on_four_roll_on_the_last_column(start, outfit):
    game = planning(start, outfit, "next to naval.attrition", "expeditions england-die=7/1")
    assert game["england", "colonist"] == 2 - 1


@pytest.mark.parametrize("outfit", [plan("k1b6 cuba"), "buy england=k1b6"])
def test_the_bounds_of_both_phases_add_up(start, outfit):
    game = planning(start, outfit, "next to naval.attrition")
    roll = "naval-attrition by=england bounds=4 die=6"
    assert game.do(roll).outcome["result"] == "none"
    assert game.do("next to final.attrition", roll).outcome["result"] == "2S"


def test_more_than_nine_bounds_beyond_those_bought_roll_twice(start):
    game = planning(start, plan("k2b4 cuba"), "next to naval.attrition")
    game.do("naval-attrition by=england bounds=10 die=1,2")
    assert settlers(game, "cuba") == 4 - 2


def test_a_loss_falls_on_the_expedition_that_rolled_and_it_rolls_once(start):
    game = planning(start, plan("k1b3 cuba; k1b3 mar"), "next to naval.attrition")
    game.do("expeditions england-die=4/1 england-2-die=3/1")
    assert (settlers(game, "cuba"), settlers(game, "maritime")) == (1, 2)
    with pytest.raises(Refusal, match="already on record"):
        game.do("naval-attrition by=england bounds=3 die=1")


def test_buccaneers_under_a_leader_roll_only_beyond_their_bounds(start):
    port = "sheet by=england area=bahamas has=colonists:3+buccaneers:2"
    game = planning(start, port, turn=15)
    leader = next(iter(leaders.captains(game.table, "england")))
    game.do(plan(f"bk1 buccaneer:2 b9 cuba {leader}"), "next to naval.attrition")
    assert game["england", "colonist"] == 3
    game.do("expeditions england-die=9/6")
    assert game["england", "buccaneer"] == 2
    game.do("next to final.attrition", "expeditions england-die=1/6")
    assert game["england", "buccaneer"] == 0


def test_bounds_for_buccaneers_ship_no_colonists(start):
    game = planning(start, "england carrack =2", "england buccaneer-carrack =1", "buy england=b4")
    assert game["england", "colonist"] == 0


@pytest.mark.parametrize(
    "landing",
    [
        (plan("k1b6 mar"), "next to naval.attrition"),
        ("buy england=k1b6", "landing england=maritime"),
        ("buy england=k1b6", "move by=england from=ships to=maritime"),
    ],
)
@pytest.mark.parametrize(
    ("turn", "charters", "left", "warns"),
    [(1, 1, 1, False), (NO_EXPLORERS, 2, 1, False), (NO_EXPLORERS, 0, 0, True)],
)
def test_a_new_area_takes_an_explorer_or_a_charter(start, landing, turn, charters, left, warns):
    game = planning(start, f"england charters ={charters}", turn=turn)
    entry = game.do(*landing)
    assert settlers(game, "maritime") == 2
    assert game["england", "charters"] == left
    assert any("no explorer or charter" in each for each in entry.warnings) == warns


def test_a_landing_at_a_port_keeps_the_charter(start):
    port = "sheet by=england area=maritime has=colonists:1"
    game = planning(start, port, "england charters =1", plan("k1b6 mar"), turn=NO_EXPLORERS)
    game.do("next to naval.attrition")
    assert (game["england", "charters"], settlers(game, "maritime")) == (1, 3)


def test_a_landing_elsewhere_is_not_made_again_as_planned(start):
    game = planning(start, plan("k1b6 mar"), "next to hemispheric", "landing england=cuba", "next")
    assert (settlers(game, "cuba"), settlers(game, "maritime")) == (2, 0)


def test_homeward_ships_bank_the_gold_that_they_have_room_for(start):
    game = planning(start, "england gold =100", plan("k2v1b6 cuba; k1b3 mar"))
    game.do("next to naval.attrition", "expeditions england-die=3/3 england-2-die=3/3")
    game.do("next to final.attrition", "expeditions england-die=3/3 england-loses=carrack")
    assert game["england", "gold"] == 100 - 25  # sunk with the carrack
    before = game["england", "treasury"]
    game.do("next to final.gold", "bank")
    assert (game["england", "treasury"], game["england", "gold"]) == (before + 30, 45)
    assert log_sheet.gold_aboard(game.table, "england") == {}


def test_gold_that_is_not_banked_is_a_to_do(start):
    game = planning(start, "england gold =60", plan("g1b6 cuba"), "next to maintenance")
    [to_do] = [each for each in game.table.owed().values() if each.procedure == "bank"]
    assert to_do.inputs == {"england": "60"}


def test_each_raid_on_a_galleon_fleet_has_its_own_to_do(start):
    raid = "naval by={} against=england attacker=k9 defender=galleon column=4-1 die=1"
    game = start(GAME, "cells table=naval row=1 column=4-1 values=D1")
    game.do(raid.format("france"), raid.format("holland"))
    game.do("galleon-raid by=holland gold=40 loss=D1")
    assert [each.inputs["by"] for each in game.table.owed().values()] == ["france"]


def test_passing_by_an_expeditions_attrition_warns(start):
    game = planning(start, plan("k1b6 mar; g1b6 cuba"), "next to naval.attrition")
    assert game.do("next").warnings == ("No naval attrition is entered for England (Maritime).",)


def test_passing_by_the_voyage_home_warns_of_those_with_bounds_left(start):
    game = planning(start, plan("k1b8 mar; k1b4 guiana"), "next to naval.attrition")
    game.do("expeditions england-die=4/3 england-2-die=4/3", "next to final.attrition")
    assert game.do("next").warnings == ("No naval attrition is entered for England (Maritime).",)


def test_the_plan_form_lists_what_is_public_and_reads_back_only_to_one_who_peeks(start):
    hands = Hands(planning(start, "england carrack =1").campaign)
    hands.type("y<up>england<enter>")
    before = hands.screen
    assert "England has 290 ducats, 4 colonists to send, 1 carrack and Hawkins." in before
    assert "A carrack costs 8 and holds 2" in before
    assert "Lesser Antilles" in before
    hands.type("b8 mar")
    assert "That is" not in hands.screen
    hands.type("<ctrl+t>y")
    assert "b8 mar" in hands.screen
    assert "That is 1 carrack" in hands.screen
    hands.type("<enter>")
    assert "Maritime (" not in hands.screen
    assert "hidden as you type" in hands.screen
    hands.type("<ctrl+t>y<escape>")
    assert not hands.app.play.campaign.visible

    game = planning(start, "england carrack =1")
    game.campaign.viewer = Viewer("england")
    hands = Hands(game.campaign)
    hands.type("yb8 mar")
    assert "That is 1 carrack, 2 colonists, 8 bounds to Maritime (16 ducats" in hands.screen
    assert "left behind" in hands.screen


@pytest.mark.parametrize(
    ("row", "reason"),
    [("k1b6 quebek", "first name is no listed area"), ("k1b6 hawkins ma", "second name fits sev")],
)
def test_a_refusal_says_which_name_is_wrong(start, row, reason):
    with pytest.raises(Refusal, match=reason):
        planning(start).do(plan(row))


@pytest.mark.parametrize("seed", range(4))
def test_no_ducat_or_colonist_is_counted_twice_or_lost(start, seed):
    rng = random.Random(seed)
    goals = ("maritime", "guiana", "east-coast")
    rows = [(rng.randint(1, 3), rng.randint(0, 2), rng.randint(3, 6), goal) for goal in goals]
    text = "; ".join(f"k{ships}c{cargo}b{bounds} {goal}" for ships, cargo, bounds, goal in rows)
    game = planning(start, plan(text), "next to naval.attrition")
    for number, (_, cargo, bounds, goal) in enumerate(rows, 1):
        sailed, die = rng.randint(3, 7), rng.randint(1, 3)
        game.do(f"naval-attrition by=england expedition={number} bounds={sailed} die={die}")
        lost = 1 if cargo and sailed > bounds and die <= 2 else 0
        assert settlers(game, goal) == cargo - lost
    game.do("insert 1 note earlier")
    assert game["england", "colonist"] == sum(settlers(game, goal) for goal in goals)
    assert game["england", "treasury"] == 290 - sum(8 * row[0] + 2 * row[2] for row in rows)


# By keys


def test_a_voyage_is_typed_once_and_shows_on_the_home_screen(start):
    game = planning(start, "initiative")
    first = game.table.order[0]
    hands = Hands(game.campaign)
    assert hands.screen.count(" Buy") == 1
    hands.type("yk1c2b8 mar")
    assert "mar" not in hands.screen.replace("k2s1b8 maritime", "")
    assert hands.screen.count("Maritime") == 1  # in the list of all areas
    hands.type("<enter>n<enter>")
    assert hands.is_home
    assert "Maritime" not in hands.screen
    hands.type(" ")
    assert "Maritime: 8 bounds left, 1 carrack, 2 colonists" in hands.screen
    hands.type("  <enter>43<enter>")
    assert "Maritime: 4 bounds left" in hands.screen
    assert settlers(game, "maritime", first) == 2


def test_a_route_that_was_sailed_before_needs_only_its_die(start):
    game = planning(start, plan("k1b8 mar"), "next to naval.attrition")
    game.do("expeditions england-die=4/3", "next turn", "dismiss item=all", "next to planning")
    screen = Hands(game.campaign).screen
    assert "enter or y Plan expeditions" in screen
    assert screen.count(" Buy") == 1
    game.do(plan("k1b8 mar"), "next to naval.attrition")
    Hands(game.campaign).type("<enter>3<enter>")
    assert log_sheet.of(game.table, "england")[1].sailed_out == 4


def test_enter_accepts_a_suggested_loss_at_sea(start):
    bought = ("buy england=k2s3b4 france=k2s2b4", "next to naval.attrition")
    game = planning(start, *bought)
    hands = Hands(game.campaign)
    hands.type("<enter>9696<enter><enter><enter>")
    assert hands.is_home
    assert (game["england", "soldier"], game["france", "soldier"]) == (1, 0)


def test_a_row_can_be_added_for_a_hex_and_not_for_an_expedition(start):
    game = planning(start, plan("k1b8 mar"), "next to naval.attrition")
    hands = Hands(game.campaign)
    hands.type("<enter>")
    assert "- leave out" in hands.screen
    assert "add a row" not in hands.screen
    game.do("next to land.attrition")
    hands = Hands(game.campaign)
    hands.type("<enter>")
    assert "+ add a row" in hands.screen


def test_three_nations_charters_take_five_keys(start):
    game = start(GAME, "goto 5", "next to charters", players=3)
    order = game.table.order
    assert Hands(game.campaign).type("<enter>136<enter>") == 5
    assert [game[nation, "charters"] for nation in order] == [0, 1, 2]


def test_an_investor_pays_five_ducats_for_one_more_on_the_die(start):
    game = start(GAME, "goto 5", "charters investors=france england=2 france=2", players=2)
    assert (game["england", "charters"], game["france", "charters"]) == (0, 1)
    assert game["france", "treasury"] == 240 - 5
