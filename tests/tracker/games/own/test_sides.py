"""Factions that score and win together. The values are model-labelled."""

import pytest

from tracker.views import summary

SIDES = """
sides = [
  { id = "league", name = "League", factions = ["a", "c"] },
  { id = "crown", name = "Crown", factions = "b" },
]
"""
TOWNS = """
[registers.towns]
name = "Towns"
singular = "town"
names = ["Aldby", "Corve", "Dunn", "Esk"]
start = { a = ["Aldby"], b = ["Corve"], c = ["Dunn"] }
"""


def test_a_side_wins_together_on_its_total(mine):
    game = mine("", "a vp +2", "b vp +3", "c vp +2", "end", top=SIDES)
    assert summary.verdict(game.table) == "League wins: the highest score, 4."
    assert summary.winners(game.table) == ["a", "c"]


def test_a_side_loses_together(mine):
    way = '[[wins]]\nname = "ruin"\nwhen = "gold = 0"\nloser = "actor"\nchecked = "at-once"'
    game = mine(way, "c vp +9", "a gold =0", top=SIDES)
    assert summary.winners(game.table) == ["b"]


@pytest.mark.parametrize(
    ("formula", "values"),
    [
        ("side_total(gold)", [3 + 5, 7, 3 + 5]),
        ("league.gold - crown.gold", [1, 1, 1]),
        ("side(actor) = league", [1, 0, 1]),
        ("count(towns, side(holder) = side(actor))", [2, 1, 2]),
    ],
)
def test_formulas_name_sides(mine, formula, values):
    game = mine(f'[[tracks]]\nid = "x"\nname = "X"\nformula = "{formula}"\n{TOWNS}', top=SIDES)
    assert [game[each, "x"] for each in "abc"] == values


@pytest.mark.parametrize(
    ("enemy", "warned"), [("c", ("A and C are on the same side.",)), ("b", ())]
)
def test_a_battle_within_a_side_brings_a_warning(mine, enemy, warned):
    battle = '[battle]\nname = "Battle"\nunits = { soldier = 1 }\nhit_on = 5'
    game = mine(battle, f"battle by=a against={enemy} attacker=1 defender=1", top=SIDES)
    assert game.campaign.ledger.entry(1).warnings == warned


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('factions = "b"', 'factions = "d"', 'there is no faction "d"'),
        ('factions = "b"', 'factions = "a"', '"a" is on a side already'),
        ('id = "crown"', 'id = "gold"', '"gold" means something else in a formula'),
        ('id = "crown"', 'id = "league"', '"league" is used twice'),
        ('"Crown"', '"League"', "another side has this name"),
        ("sides =", "victory = { by_seat = true }\nsides =", 'give either this or "sides"'),
        ("league.gold", "league.silver", 'there is no track "silver"'),
        (SIDES, "", 'side_total() needs the game to have "sides"'),
    ],
)
def test_mistakes(put, small, cli, old, new, said):
    track = '[[tracks]]\nid = "x"\nname = "X"\nformula = "side_total(vp) + league.gold"'
    checked = cli(f"games check {put(small(track, SIDES).replace(old, new))}")
    assert said in " ".join((checked.out + checked.err).split())
