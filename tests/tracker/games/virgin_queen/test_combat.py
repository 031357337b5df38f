"""The five rows of the combat table. Expected values are worked from the rules."""

import pytest

from tests.support.asking import resolve
from tests.support.driving import Hands
from tracker.errors import Refusal

MED, SEA = "where=mediterranean", "where=atlantic"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        # The scenario book's own examples
        (
            "field attacker=4l1 defender=2 attacker-rolls=13152 defender-rolls=642",
            {"winner": "defender", "attacker_loses": 1, "defender_loses": 1},
        ),
        (
            "piracy attacker=c2l1 defender=f2 ports=2 defender-rolls=13 attacker-rolls=661",
            {"awards": 2, "shares": {"vp": 1, "card": 1}},
        ),
        (
            "world-piracy attacker=2 settlements=2 attacker-rolls=1451",
            {"awards": 1, "captain": "unhurt", "defender_dice": 0},
        ),
        # Model-labelled
        (
            "field attacker=8i2c1l defender=2c1l1 attacker-hits=0 defender-hits=0",
            {"attacker_dice": 11, "defender_dice": 5},
        ),
        (
            "field attacker=2 defender=1 attacker-hits=1 defender-hits=2",
            {"attacker_loses": 2, "defender_loses": 0},  # equal dice: the defender keeps one
        ),
        (
            "field attacker=2 defender=4 foreign=yes attacker-hits=0 defender-hits=0",
            {"defender_dice": 4},
        ),
        (
            "field attacker=2c2 defender=4 attacker-hits=0 defender-hits=2 attacker-losses=c2",
            {"attacker_left": {"infantry": 2, "cavalry": 0}},
        ),
        (
            "assault attacker=5c3l1 defender=0c1 attacker-hits=0 defender-hits=0",
            {"attacker_dice": 4, "defender_dice": 1, "siege": "holds"},
        ),
        (
            "assault attacker=3 defender=0 attacker-hits=1 defender-hits=1",
            {"attacker_dice": 3, "siege": "taken", "winner": "attacker"},
        ),
        ("assault attacker=3 defender=0 attacker-hits=0 defender-hits=0", {"siege": "holds"}),
        ("assault attacker=3 defender=2 attacker-hits=0 defender-hits=1", {"siege": "broken"}),
        (
            f"naval attacker=g3 defender=g3 {MED} attacker-hits=3 defender-hits=3",
            {"attacker_left": {"galley": 1}, "defender_left": {"galley": 2}},
        ),
        (
            f"naval attacker=g2c3 defender=g3 {MED} attacker-hits=0 defender-hits=3",
            {"attacker_left": {"galley": 1, "corsair": 2}},
        ),
        (
            f"naval attacker=n2 defender=a6 {SEA} attacker-hits=3 defender-hits=0",
            {"defender_dice": 6, "defender_left": {"armada": 2}},
        ),
        (
            f"naval attacker=r1 defender=g2 {SEA} attacker-rolls=61 defender-rolls=55",
            {"winner": "defender", "attacker_left": {"race-built": 0}},  # one 5 still tells
        ),
        (
            f"naval attacker=r2 defender=g2 {SEA} attacker-rolls=1111 defender-rolls=55",
            {"winner": "defender", "attacker_left": {"race-built": 2}},
        ),
        (
            "naval attacker=g1 defender=g1c1 where=port attacker-hits=0 defender-hits=0",
            {"attacker_dice": 2, "defender_dice": 4},
        ),
        (
            "piracy attacker=c1g2 defender=i1a2 ports=3 defender-hits=2 attacker-hits=0",
            {"defender_dice": 4, "attacker_dice": 1, "attacker_left": {"corsair": 0, "galley": 1}},
        ),
        (
            "world-piracy attacker=2d defender=f1 settlements=3 defender-rolls=6",
            {"captain": "lost", "attacker_dice": 0, "awards": 0},
        ),
        (
            "treasure-fleet attacker=2 escorts=2 attacker-rolls=5561 defender-rolls=621",
            {"winner": "pirate", "awards": 2},
        ),
    ],
)
def test_a_battle(line, expected):
    outcome = resolve("virgin-queen", line)
    assert {key: outcome[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (
            "field attacker=4l1 defender=2 attacker-rolls=12",
            r"5 dice are due \(4 for units \+ 1 lea",
        ),
        ("field attacker=4 defender=2 attacker-rolls=1237", "a die shows 1 to 6"),
        ("field attacker=2 defender=2 attacker-hits=3", "cannot score 3 hits"),
        ("field attacker=l2 defender=2", "at least one unit"),
        ("field attacker=100000 defender=2", "0 to 60"),
        (f"naval attacker=a5 defender=g1 {SEA}", "2, 4, 6 or 8"),
        (
            "piracy attacker=c2l1 defender=a1 ports=2 defender-hits=0 attacker-hits=3 awards=v2c1",
            "uneven: ship",
        ),
        (
            "field attacker=2c2 defender=4 attacker-hits=0 defender-hits=2 attacker-losses=c1",
            "must lose 2",
        ),
    ],
)
def test_what_cannot_be_is_refused(line, message):
    with pytest.raises(Refusal, match=message):
        resolve("virgin-queen", line)


def test_a_key_taken_moves_both_scores_in_one_entry(start):
    game = start("virgin-queen", "goto 1 action")
    Hands(game.campaign).type("ba4c1<enter>0<enter>5111<enter>6<enter>c<enter>k<enter>")
    assert (game["ottoman", "vp"], game["spain", "vp"], game.shown["entries"]) == (13, 16, 2)
    assert game.campaign.ledger.document.entry(2).outcome["attacker_left"]["cavalry"] == 0


def test_the_apps_dice_do_not_change_after_an_undo(start):
    game = start("virgin-queen")
    first = game.do("field attacker=9 defender=9").rolls
    assert game.do("undo", "field attacker=9 defender=9").rolls == first
    assert game.do("field attacker=9 defender=9").rolls != first


def test_a_fourth_piracy_warns_until_winter(start):
    raid = "world-piracy by=england attacker=2 settlements=2 attacker-hits=0"
    game = start("virgin-queen", raid, raid, raid)
    assert "3 piracies" in game.do(raid).warnings[0]
    assert not game.do("next turn", raid).warnings


@pytest.mark.parametrize(
    ("sides", "warning"),
    [
        ("by=spain", "Spain has no sea captains"),
        ("by=france against=england", "only on Spain and Portugal"),
        ("by=england zone=antilles", "England may prey on a zone only once"),
    ],
)
def test_a_world_piracy_that_the_rules_bar_warns(start, sides, warning):
    raid = "world-piracy attacker=2 settlements=2 attacker-hits=0"
    game = start("virgin-queen")
    assert not game.do(f"{raid} by=england against=spain zone=Antilles").warnings
    [said] = game.do(f"{raid} {sides}").warnings
    assert warning in said


def test_the_campaign_list_fights_a_battle_with_its_odds(campaigns):
    hands = Hands()
    hands.type("bvf1<enter>1<enter>")
    assert "15%" in hands.screen  # one hit from 1 die and none from 2: 1/3 * 4/9
    assert campaigns.names() == []
