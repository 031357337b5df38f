"""Formulas: their values, mistakes and limits. The values are model-labelled."""

import pytest

from data.format.formula_mistakes import formula_mistakes
from data.format.vocabulary import FACTION, Kind
from tracker.games.own.formulas import Row, Scope, evaluate

WORLD = """
[[tracks]]
id = "mil-ops"
name = "Mil Ops"
start = 2
max = 5

[[tracks]]
id = "pass"
name = "Pass"
start = 4
factions = ["a"]

[[tracks]]
id = "plot"
name = "Plot"
secret = true

[[tracks]]
id = "weather"
name = "Weather"
table = true
choices = ["fog", "Heavy rain"]

[[tracks]]
id = "influence"
name = "Influence"
rows = "countries"

[tables.countries]
name = "Countries"
columns = ["Name", "Stability", "Region"]
rows.italy = ["Italy", 2, "Europe"]
rows.france = ["France", 3, "Europe"]
rows.iran = ["Iran", 2, "Asia"]

[tables.regions]
name = "Regions"
columns = ["Name", "Full value"]
rows = { europe = ["Europe", 7], asia = ["Asia", 3] }

[tables.pay]
name = "Pay"
columns = ["A", "B"]
rows = { "3-4" = [10, 11], "5-6" = [20, 21] }
"""
OPTIONS = """options = [{ id = "length", name = "Length", choices = ["short", "long"] },
    { id = "handicap", name = "Handicap", choices = ["2", "4"] }]"""
KINDS = {"target": FACTION, "country": Kind("row", table="countries")}
NAMES = {"target": "b", "country": Row("countries", "italy")}


@pytest.fixture
def world(mine):
    placed = ["a influence italy +3", "a influence iran +2", "b influence iran +1"]
    return mine(WORLD, *placed, top=OPTIONS).table


def mistakes_in(table, formula, **keys):
    return [each.text for each in formula_mistakes((), formula, table.setup.game, KINDS, **keys)]


VALUES = {
    "1 + 2 * 3": 7,
    "7 / 2": 3,
    "-7 / 2": -3,
    "1 / 3 + 1 / 3 + 1 / 3": 1,
    "0.1 * 30": 3,
    "5-3": 2,
    "007": 7,
    "round_up(gold / 2)": 2,
    "round_up(-gold / 2)": -2,
    "2 * round_down(gold / 2)": 2,
    "mil-ops + pass": 6,
    "Gold × 4 ÷ 2 \u2212 1 ≥ 5 AND\n gold ≠ 4": 1,
    "(gold = 3) + (gold == 3) + (1 < gold < 3)": 2,
    "gold and 5": 1,
    "not gold or 0": 0,
    "max(gold, b.gold, 4) - min(1, abs(-9))": 6,
    "10 if weather = \u2018fog\u2019 else 20": 10,
    "weather != 'heavy rain'": 1,
    "weather": "fog",
    "turn + handicap + (length = 'short')": 4,
    "actor = a": 1,
    "target": "b",
    "target.gold - actor.gold": 4,
    "target.pass": 0,
    "total(gold) * 100 + highest(gold) * 10 + lowest(gold)": 1573,
    "plays(target)": "b",
    "influence": 5,
    "country.stability * 10 + country.influence + country.b.influence": 23,
    "country = 'italy'": 1,
    "count(countries, influence - b.influence >= stability)": 1,
    "count(countries, total(influence) = 3)": 2,
    "sum(countries, stability if region = 'europe' else 0)": 5,
    "sum(regions, full-value * count(countries, region = regions))": 17,
    "lookup(pay, gold)": 10,
    "lookup(pay, 5, target)": 21,
    "lookup(pay, 9, 'B')": 21,
    "lookup(pay, 2)": 0,
    "lookup(countries, country)": 2,
    "lookup(regions, country.region, 'Full value')": 7,
}


def test_formulas_have_their_values_and_no_mistakes(world):
    assert {formula: mistakes_in(world, formula) for formula in VALUES} == {x: [] for x in VALUES}
    scope = Scope(world, "a", NAMES)
    assert {formula: evaluate(formula, scope) for formula in VALUES} == VALUES
