"""The Jilted, Navigation and Colony tables, and deaths by name.

The odds are counted by hand from the 36 rolls of two dice. The rest is model-labelled.
"""

import pytest

from tests.support.driving import Hands
from tracker.commands import forecast, language
from tracker.errors import Refusal
from tracker.games.virgin_queen import state
from tracker.games.virgin_queen.combat import leaders
from tracker.games.virgin_queen.royals import roster
from tracker.views import summary

QUEEN = "virgin-queen"
ACTION = "next to action"
SUITOR = "betroth groom=philip bride=elizabeth"
KILL = "assassination by=france cp=4 rating=1 attacker-hits=3 defender-hits=0"


def in_36ths(game, command):
    odds = forecast.odds_of(game.table, language.parse(command, game.table))
    return {name: round(36 * chance, 9) for name, chance in odds.outcomes.items()}


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("navigation rating=0", {"eliminated": 15, "damaged": 11, "safe": 10}),
        ("navigation rating=2", {"eliminated": 6, "damaged": 9, "safe": 21}),
        ("colony by=france", {"eliminated": 6, "no effect": 20, "treasure": 9, "Virginia Dare": 1}),
        (
            "colony by=england",
            {"eliminated": 3, "no effect": 18, "treasure": 12, "Virginia Dare": 3},
        ),
        ("fleet-zone", {"North Atlantic": 12, "Antilles": 12, "Spanish Main": 12}),
    ],
)
def test_odds(start, command, expected):
    assert in_36ths(start(QUEEN, "science bonus=plantation by=england"), command) == expected


@pytest.mark.parametrize(
    ("die", "cp", "cards"), [(1, 0, 0), (2, 2, 0), (3, 3, 0), (4, 4, 0), (5, 0, 1), (6, 0, 2)]
)
def test_the_jilted_power_is_compensated(start, die, cp, cards):
    game = start(QUEEN, SUITOR, ACTION)
    assert game.do(f"jilt rolls={die}").outcome == {"cp": cp, "cards": cards}
    assert game["spain", "cards"] == cards


def test_a_jilted_power_spends_its_cp(start):
    game = start(QUEEN, SUITOR, ACTION)
    with pytest.raises(Refusal, match="costs 4 CP"):
        game.do("jilt rolls=3 spent=4 venice")
    game.do("jilt rolls=3 spent=2 venice, 1 mercenary")
    assert game["spain", "influence:venice"] == 2


@pytest.mark.parametrize(
    ("typed", "left", "vp"),
    [("rolls=13", 0, 6), ("rolls=14", 1, 6), ("rolls=66", 1, 7), ("rolls=11 result=nothing", 1, 6)],
)
def test_a_colonys_roll_is_applied_unless_a_result_is_typed(start, typed, left, vp):
    game = start(QUEEN, ACTION, "colonies by=england", f"colony by=england {typed}")
    assert (state.COLONIES.get(game.table, "england"), game["england", "vp"]) == (left, vp)


def test_a_corrected_chart_value_counts(start):
    game = start(QUEEN, "cells table=navigation row=7 values=safe")
    assert game.do("navigation rolls=34").outcome["result"] == "safe"


@pytest.mark.parametrize(("power", "captain"), [("england", "hawkins"), ("ottoman", "murat")])
def test_only_murat_outlives_the_worst_navigation_roll(start, power, captain):
    game = start(QUEEN, f"navigation by={power} captain={captain} rolls=11")
    assert state.CAPTAIN_LOST.get(game.table, captain) == (captain != "murat")


def test_founding_a_colony_or_correcting_a_royal_does_no_skipped_roll(start):
    game = start(QUEEN, SUITOR, ACTION, "colonies by=england", "next turn", ACTION)
    to_do = game.table.owed()
    assert {"colony", "age"} <= {item.procedure for item in to_do.values()}
    assert game.do("colonies by=england").kind == "do"
    assert game.do("royal who=carlos rating=3").kind == "do"
    assert game.table.owed() == to_do


@pytest.mark.parametrize(
    "target", ["target=coligny", "target=leader against=protestant who=coligny"]
)
def test_the_admiral_dies_and_louise_de_coligny_lives(start, target):
    game = start(QUEEN, ACTION, scenario="tournament")
    assert game.do(f"{KILL} {target}").text.startswith("France assassinates Coligny")
    with pytest.raises(Refusal):
        game.do("capture leader=coligny by=france")
    game.do("next turn")
    assert roster.rating(game.table, "coligny") == 2


def test_a_captive_is_no_target(start):
    game = start(QUEEN, ACTION, "capture leader=coligny by=spain", scenario="tournament")
    with pytest.raises(Refusal, match="no target"):
        game.do(f"{KILL} target=coligny")


def test_william_murdered_at_his_wedding_never_arrives(start):
    game = start(QUEEN, "betroth groom=william bride=saxony", "next to marriage.weddings")
    game.do("wedding rolls=11", "next turn")
    assert "William" not in " ".join(summary.advice(game.table))
    assert "william" not in leaders.army_leaders(game.table)


def test_an_assassination_takes_at_most_18_keys(start):
    game = start(QUEEN, ACTION, "impulse to=france", scenario="tournament")
    vp = game["france", "vp"]
    assert Hands(game.campaign).type("A4c1<enter>y<enter><enter>5661<enter>123<enter>") <= 18
    assert game["france", "vp"] == vp + 1
    assert "coligny" not in leaders.army_leaders(game.table)


def test_a_leaders_rating_is_asked_once(start):
    plot = "assassination cp=2 target=alva attacker-hits=0 defender-hits=0"
    game = start(QUEEN, ACTION, f"{plot} by=france rating=2", scenario="tournament")
    entry = game.do("assassination by=england cp=2 target=alva attacker-hits=2 defender-hits=0")
    assert entry.outcome["result"] == "discard"


def test_a_named_leaders_rating_is_never_taken_to_be_0(start):
    game = start(QUEEN, ACTION, scenario="tournament")
    with pytest.raises(Refusal, match="Battle rating"):
        game.do("assassination by=england cp=2 target=alva attacker-hits=2 defender-hits=0")
