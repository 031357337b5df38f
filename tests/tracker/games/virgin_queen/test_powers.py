"""Set-ups, minor and seatless powers, and what diplomacy bars. Figures are the two books'."""

import pytest

from tests.support.driving import Hands
from tracker.games.virgin_queen.diplomacy import allies, wars
from tracker.games.virgin_queen.display import relations
from tracker.views import summary

GAME = "virgin-queen"


def held(game, target):
    found = {power: game[power, f"influence:{target}"] for power in game.table.factions}
    return {power: points for power, points in found.items() if points}


def warned(game, command):
    return " ".join(game.do(command).warnings)


@pytest.mark.parametrize("scenario", ["campaign", "tournament"])
def test_opening_influence(start, scenario):
    game = start(GAME, scenario=scenario)
    assert held(game, "papacy") == {"spain": 1}
    assert held(game, "venice") == {"ottoman": 2}
    assert held(game, "scotland") == {"protestant": 1}
    assert held(game, "ireland") == {"spain": 1, "england": 2}
    assert held(game, "holy-roman") == held(game, "ottoman") == {}
    game.do("influence by=ottoman minor=venice points=2")
    assert held(game, "venice") == {"ottoman": 2 + 2}


@pytest.mark.parametrize(("players", "on_ottoman"), [(5, {}), (4, {"spain": 1})])
def test_opening_influence_on_powers_with_no_player(start, players, on_ottoman):
    game = start(GAME, players=players)
    ones = dict.fromkeys(("spain", "england", "france", "protestant"), 1)
    assert held(game, "holy-roman") == {"ottoman": 3, **ones}
    assert held(game, "ottoman") == on_ottoman


def test_the_tutorial_has_influence_and_no_dutch_keys(start):
    game = start(GAME, "next to action", scenario="tutorial")
    assert (game["spain", "keys"], held(game, "holy-roman")) == (8, {"ottoman": 3, "spain": 1})
    game.do("influence by=spain minor=holy-roman points=2", "minor-status minor=holy rolls=12")
    assert (allies.ally_of(game.table, "holy-roman"), game["spain", "keys"]) == ("spain", 8)
    game.do("minor-status minor=papacy rolls=31", "next turn")
    assert (allies.ally_of(game.table, "papacy"), game["spain", "keys"]) == (None, 7)
    assert held(game, "holy-roman") == {"ottoman": 3, "spain": 1}


def test_a_key_and_its_vp_follow_the_alliance(start):
    game = start(GAME, "next to action", "influence by=france minor=venice", scenario="tournament")
    assert game.do("minor-status minor=venice rolls=1233").outcome == {"ally": "france"}
    assert (game["spain", "vp"], game["france", "vp"]) == (14, 11)
    assert game["france", "keys"] == 7


def test_a_deactivating_winner_leaves_it_with_nobody(start):
    game = start(GAME, scenario="tournament")
    assert game.do("minor-status minor=venice rolls=4666").outcome == {"ally": "none"}
    assert (game["ottoman", "keys"], game["spain", "keys"]) == (7, 11)


@pytest.mark.parametrize(
    ("terms", "ally"),
    [
        ("", "england"),
        ("faith=catholic", "france"),
        ("faith=protestant", "protestant"),
        ("bonus=france:2", "france"),
    ],
)
def test_scotlands_modifiers(start, terms, ally):
    assert start(GAME).do(f"minor-status minor=scotland rolls=432 {terms}").outcome["ally"] == ally


def test_winter_resets_only_what_was_resolved(start):
    game = start(GAME, "next to action", "influence by=france minor=venice points=3")
    game.do("influence by=france minor=papacy", "minor-status minor=venice rolls=1111")
    assert "until winter" in warned(game, "influence by=spain minor=venice")
    game.do("next turn")
    assert held(game, "venice") == {"ottoman": 2}
    assert held(game, "papacy") == {"spain": 1, "france": 1}


def test_war_on_a_minor_and_intervention(start):
    game = start(GAME, "next to diplomacy.war")
    entry = game.do("minor-war by=ottoman minor=venice rolls=254")
    assert entry.outcome == {"may_intervene": ["france", "holy-roman"]}
    assert "War: Ottoman – Venice" in summary.notes(game.table)
    game.do("intervene ally=holy-roman")
    assert wars.at_war(game.table, "ottoman", "holy-roman")
    assert (game["holy-roman", "keys"], relations.minor_wars(game.table)) == (5, [])
    game.do("next turn")
    assert held(game, "venice") == {}
    assert "never" in warned(game, "influence by=ottoman minor=venice")


def test_a_change_of_ally_ends_a_powers_wars_and_deals_it_anew(start):
    game = start(GAME, "next to action", scenario="tournament", players=4, options={"hands": "yes"})
    game.do("ottoman cards +1", "ottoman hand =1", "minor-status minor=ottoman rolls=1161")
    assert allies.ally_of(game.table, "ottoman") == "france"
    assert not wars.at_war(game.table, "ottoman", "spain")
    assert (game["ottoman", "hand"], game["ottoman", "cards"]) == (5, 0)  # 7 keys, and Selim
    game.do("england hand =1", "war by=ottoman against=england")
    assert game["ottoman", "hand"] == 2  # England's card and its Home card


def test_war_on_an_inactive_power_brings_up_its_roll(start):
    game = start(GAME, "next to diplomacy.war", "war by=france against=holy-roman", players=5)
    assert game.table.owed()["status-holy-roman"].inputs["among"] == "spain,england,protestant"
    game.do("minor-status minor=holy-roman among=spain,england,protestant rolls=161")
    assert allies.ally_of(game.table, "holy-roman") == "england"
    assert wars.at_war(game.table, "france", "holy-roman")
    assert "status-holy-roman" not in game.table.owed()


@pytest.mark.parametrize(
    ("choices", "commands", "warning"),
    [
        ({}, ["alliance by=spain with=protestant"], "never"),
        ({}, ["alliance by=spain with=france", "alliance by=protestant with=france"], "both"),
        ({}, ["excommunication", "alliance by=spain with=england"], "3 CP"),
        ({"scenario": "tournament"}, ["alliance by=spain with=england"], "3 CP"),
        ({}, ["alliance by=spain with=england"], ""),
        ({}, ["peace by=england with=france"], "first turn"),
        ({"scenario": "tournament"}, ["peace by=spain with=ottoman"], "first turn"),
        ({"scenario": "tournament"}, ["peace by=france with=protestant"], ""),
        ({}, ["peace by=england with=france", "war by=france against=england"], "made peace"),
        ({"players": 2}, ["war by=spain against=france"], "One player"),
        ({}, ["minor-war by=france minor=papacy rolls=11"], "Spain's ally"),
        ({}, ["influence by=england minor=venice"], "Only"),
        ({"players": 2}, ["influence by=france minor=ottoman"], "Only"),
    ],
)
def test_what_the_rules_bar_warns(start, choices, commands, warning):
    game = start(GAME, "next stage", *commands[:-1], **choices)
    text = warned(game, commands[-1])
    assert warning in text if warning else not text


def test_a_status_roll_takes_a_key_for_each_die(start):
    game = start(GAME, "next to action")
    assert Hands(game.campaign).type("ami<enter>v<enter><enter>1612<enter>") == 12
    assert (allies.ally_of(game.table, "venice"), game["spain", "keys"]) == ("spain", 12)
