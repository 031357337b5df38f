"""Lasting facts of war and the sea. Expected values are model-labelled, from the two books."""

import pytest

from tests.support.asking import resolve
from tests.support.driving import Hands
from tracker.errors import Refusal
from tracker.games.virgin_queen.combat import captives
from tracker.games.virgin_queen.display import panels
from tracker.views import summary

QUEEN = "virgin-queen"
ACTION = "next to action"
COUNTED = {"hands": "yes"}


def own(game, power, bonus):
    game.do(f"science by={power} bonus={bonus}")


def last(game):
    return game.campaign.ledger.document.entry(game.campaign.length)


def dealt(game, power):
    """How many cards the next turn's deal gives."""
    game.do("next to victory.check", "next", f"{power} hand =0", "next to draw.treasures")
    return game[power, "hand"]


# Captives


def test_a_leader_is_captured_in_battle_and_ransomed_by_name(start):
    game = start(QUEEN, ACTION, "spain hand =3", "ottoman hand =3")
    hands = Hands(game.campaign)
    hands.type("bf2<enter>1l1<enter>55<enter>111<enter>al<enter>")
    assert captives.captor(game.table, "Alva") == "ottoman"
    game.do("ransom leader=alva")
    assert captives.captor(game.table, "Alva") is None
    assert (game["spain", "hand"], game["ottoman", "hand"]) == (2, 4)


def test_a_ransom_without_a_name_frees_the_only_captive(start):
    game = start(QUEEN, "capture leader=coligny by=france", "ransom by=protestant to=france")
    assert captives.captor(game.table, "coligny") is None


def test_peace_asks_for_a_captive_and_frees_none_by_itself(start):
    game = start(QUEEN, "capture leader=montmorency by=england", "peace by=england with=france")
    assert captives.captor(game.table, "montmorency") == "england"
    assert [item.procedure for item in game.table.owed().values()] == ["release"]
    game.do("release leader=montmorency")
    assert not game.table.owed()
    assert captives.captor(game.table, "montmorency") is None


@pytest.mark.parametrize("line", ["leader=alva by=spain", "leader=parma by=england"])
def test_ones_own_leader_or_one_yet_to_come_cannot_be_captured(start, line):
    with pytest.raises(Refusal):
        start(QUEEN, f"capture {line}")


# Foreign wars and the canal


@pytest.mark.parametrize(("enemy", "vp"), [(5, 12), (4, 11)])
def test_a_foreign_war_costs_a_card_until_it_is_won(start, enemy, vp):
    game = start(QUEEN, ACTION, options=COUNTED)
    usual = game["ottoman", "hand"]
    game.do(f"foreign-war by=ottoman enemy={enemy}")
    battle = "field by=ottoman foreign=yes attacker=8 defender-hits=0"
    game.do(f"{battle} defender={enemy} attacker-hits={enemy - 1}")
    assert [dealt(game, "ottoman"), dealt(game, "ottoman")] == [usual - 1] * 2
    game.do(f"{battle} defender=1 attacker-hits=1")
    assert game["ottoman", "vp"] == vp
    assert dealt(game, "ottoman") == usual


def test_a_battle_asks_whether_it_is_in_the_foreign_war(start):
    game = start(QUEEN, ACTION, "foreign-war by=ottoman enemy=2")
    Hands(game.campaign).type("bf3<enter>2<enter>y<enter>551<enter>11<enter>")
    assert "Ottoman wins its foreign war" in last(game).text


def test_the_canal_gets_easier_and_then_pays_for_good(start):
    game = start(QUEEN, ACTION, options=COUNTED)
    usual = game["ottoman", "hand"]
    assert game.do("suez rolls=5").outcome["result"] == "fails"
    own(game, "ottoman", "excavation")
    assert game.do("suez rolls=2").outcome == {"result": "fails", "total": 5}
    assert game.do("suez rolls=2").outcome == {"result": "built", "total": 6}
    assert game["ottoman", "vp"] == 13
    assert [dealt(game, "ottoman"), dealt(game, "ottoman")] == [usual + 1] * 2


# Science and captains


def test_the_ravelin_adds_a_die_whatever_dice_are_typed(start):
    game = start(QUEEN, ACTION)
    own(game, "spain", "ravelin")
    assault = "assault attacker=6 attacker-hits=0"
    assert game.do(f"{assault} defender=2 defender-hits=0").outcome["defender_dice"] == 4
    with pytest.raises(Refusal, match="5"):
        game.do(f"{assault} defender=2e1 defender-rolls=1111")
    with_a_card = game.do(f"{assault} defender=2e1 defender-rolls=11111")
    assert (with_a_card.outcome["defender_dice"], list(with_a_card.warnings)) == (5, [])


@pytest.mark.parametrize(
    ("bonus", "line", "total"),
    [
        ("telescope", "interception by=england rating=1 rolls=34", 9),
        ("telescope", "interception by=spain rating=1 rolls=34 case=galleons", 7),
        ("telescope", "interception by=ottoman rolls=34 case=own-cavalry", 8),
        ("map-projection", "navigation by=england rating=2 rolls=34", 10),
        ("map-projection", "navigation by=france rating=2 rolls=34", 9),
        ("plantation", "colony by=england rolls=34", 8),
    ],
)
def test_a_bonus_counts_for_its_owner_alone(start, bonus, line, total):
    game = start(QUEEN)
    own(game, "england", bonus)
    assert game.do(line).outcome["total"] == total


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "captain=sores attacker=1 defender=f2p1 attacker-hits=0 defender-hits=0",
            {"defender_dice": 1},
        ),
        ("captain=clerc attacker=1 zone=Antilles attacker-hits=0", {"attacker_dice": 4}),
        ("captain=clerc attacker=1 zone=Chilean attacker-hits=0", {"attacker_dice": 3}),
        (
            "captain=drake attacker=2d attacker-hits=2 mend=yes",
            {"captain": "unhurt", "shares": {"vp": 1}},
        ),
    ],
)
def test_a_captains_ability(line, expected):
    outcome = resolve(QUEEN, f"world-piracy settlements=2 {line}")
    assert {key: outcome[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("captain", "hits", "fate"), [("1", 1, "unhurt"), ("1", 2, "damaged"), ("1d", 2, "lost")]
)
def test_the_treasure_fleet_fires_back(captain, hits, fate):
    line = f"treasure-fleet attacker={captain} escorts=2 attacker-hits=1 defender-hits={hits}"
    assert resolve(QUEEN, line)["captain"] == fate


# Piracy and the sea


def test_enter_stops_at_the_victim_of_a_piracy(start):
    game = start(QUEEN, ACTION, "england hand =3", "ottoman hand =3")
    Hands(game.campaign).type("bp2<enter><enter>2<enter>e<enter><enter>55<enter>")
    assert (game["england", "hand"], game["ottoman", "hand"]) == (2, 4)


def test_enter_stops_at_the_owner_of_a_fort_in_doubt(start):
    game = start(QUEEN, "war by=ottoman against=france", ACTION)
    Hands(game.campaign).type("ba2<enter>0<enter>f<enter>55<enter>1<enter>k<enter>")
    assert (game["ottoman", "keys"], game["france", "keys"]) == (7, 7)


@pytest.mark.parametrize(("target", "vp"), [("england", 11), ("spain", 12)])
def test_without_a_corsair_only_an_enemy_is_robbed(start, target, vp):
    raid = "piracy by=ottoman attacker=c1g4 defender=f1 ports=2 defender-hits=1 attacker-hits=1"
    assert start(QUEEN, f"{raid} against={target}")["ottoman", "vp"] == vp


def test_spains_piracy_in_the_tutorial_takes_back_the_ottomans(start):
    raid = "piracy attacker=g2 ports=2 attacker-hits=1 awards=vp"
    game = start(QUEEN, f"{raid} by=ottoman", scenario="tutorial")
    assert game["ottoman", "vp"] == 14
    assert not game.do(f"{raid} by=spain").warnings
    assert game.do(f"{raid} by=spain").warnings
    assert (game["ottoman", "vp"], game["spain", "bonus"]) == (13, 0)


@pytest.mark.parametrize(("reading", "left"), [("in-defeat", 6), ("always", 4)])
def test_a_winning_armadas_odd_hit(start, reading, left):
    game = start(QUEEN, options={"armada-odd-hit": reading})
    entry = game.do("naval attacker=n3 defender=a8 where=atlantic attacker-hits=3 defender-hits=4")
    assert entry.outcome["defender_left"] == {"armada": left}


def test_an_ignored_five_is_not_drawn_as_a_hit(start):
    hands = Hands(start(QUEEN).campaign)
    hands.type("bnn2<enter>r1<enter>a<enter>556")
    assert "3 hits, 1 ignored" in hands.screen
    assert hands.screen.count("╔") == 2


def test_extra_dice_alone_are_refused_where_they_are_typed(start):
    hands = Hands(start(QUEEN).campaign)
    hands.type("bfe<enter>")
    assert "needs at least one unit" in hands.screen


# Impulses, the briefing and panels


def test_a_response_leaves_the_impulse_and_a_battle_where_they_are(start):
    game = start(QUEEN, ACTION, "spain hand =3")
    hands = Hands(game.campaign)
    hands.type("Rs<enter>")
    hands.type("bf4l1<enter>2<enter>151Rs<enter>")
    assert (game["spain", "hand"], game.table.active) == (1, ["ottoman"])
    hands.type("62<enter>642<enter>")
    assert (last(game).outcome["winner"], last(game).outcome["defender_loses"]) == ("attacker", 2)


def test_the_briefing_names_who_arrives(start):
    game = start(QUEEN, "goto 3 draw.personages")
    briefing = " ".join(summary.advice(game.table))
    assert all(name in briefing for name in ("Drake", "Marguerite", "cipher key"))
    assert "Parma" not in briefing


def test_the_panel_of_keys_and_home_cards(start):
    game = start(QUEEN, ACTION, "home-card", "spain unrest +1")
    assert panels.keys_and_cards(game.table).rows[:2] == [["Ottoman", 4, 0, 1], ["Spain", 4, 1, 1]]
