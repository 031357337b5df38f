"""Formulas: their values, mistakes and limits. The values are model-labelled."""

import random
from contextlib import suppress
from fractions import Fraction

import pytest

from data.format.formula_mistakes import formula_mistakes, kind_of
from data.format.vocabulary import FACTION, Kind
from tracker.errors import Refusal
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


MISTAKES = {
    "glod + 1": 'there is no name "glod"',
    "gold-1": "To subtract, put a space",
    "weather = 'snow'": 'it can never be "snow"',
    "length = 'epic'": 'it can never be "epic"',
    "country.region = 'Africa'": 'it can never be "Africa"',
    "country = 'spain'": 'it can never be "spain"',
    "actor = 'z'": 'it can never be "z"',
    "weather = 3": "a number where a word is needed",
    "weather + 1": "a word where a number is needed",
    "plot": "it is a secret",
    "total(plot)": "it is a secret",
    "b.pass": '"b" has no track "pass"',
    "gold / (3 - 3)": "divides by zero",
    "gold / (0 * gold)": "divides by zero",
    "gold.real": "no dot can follow",
    "mn(1, 2)": 'there is no function "mn"',
    "min(1)": "min(gold, 5)",
    "lookup(prices, 1)": 'there is no table "prices"',
    "lookup(pay, 1, 'C')": 'it can never be "C"',
    "lookup(regions, gold)": "a number picks a row",
    "count(regions, count(regions, count(regions, 1)))": "2 tables at once",
    "count(countries, region = region)": "write row.region",
    "(gold + 1": "brackets do not pair up",
    "'fog": "a quote is not closed",
    "1 if gold": "cannot be read",
    " ": "is empty",
    # Nothing but arithmetic, and nothing large
    "9 ** 9 ** 9": "cannot be read",
    "1 << 99": "cannot be read",
    "7 // 2": "cannot be read",
    "7 % 2": "cannot have '%'",
    "'a' * 999": "a word where a number is needed",
    "'a' + 'b'": "a word where a number is needed",
    "__import__('os')": "there is no function",
    "open('x')": "there is no function",
    "gold.__class__": "no dot can follow",
    "a.__dict__": "there is no name",
    "(1).real": "cannot have '.'",
    "abs(1)(2)": "cannot be read",
    "min(*gold)": "cannot be read",
    "3(4)": "there is no function",
    "()": "cannot be read",
    "1, 2": "cannot be read",
    "[x for x in gold]": "cannot have '['",
    "lambda: 1": "cannot have ':'",
    "f'{gold}'": "cannot be read",
    "gold; 1": "cannot have ';'",
    "1e999": "there is no name",
    "gold\x00": "cannot have '\\x00'",
    "9" * 900: "a number can be up to",
    "0." + "0" * 900 + "1": "up to 9 decimals",
    "999999 * 999999": "always passes the limit",
    "1 + " * 5000 + "1": "1,000 characters",
    "-" * 900 + "1": "40 operations deep",
    "(" * 400 + "1" + ")" * 400: "cannot be read",
}


def test_each_mistake_is_named_once(world):
    for formula, text in MISTAKES.items():
        found = mistakes_in(world, formula)
        assert [text in each for each in found] == [True], (formula[:60], found)


def test_a_condition_beyond_the_limits_can_never_hold(world):
    for formula in ("mil-ops > 5", "turn = 6", "gold < 0", "gold > 1 and 2 * mil-ops >= 11"):
        found = mistakes_in(world, formula, is_condition=True, has_faction=True)
        assert found == ["it can never hold"], formula
    assert not mistakes_in(world, "mil-ops > 5 or turn = 5", is_condition=True, has_faction=True)
    assert not mistakes_in(world, "mil-ops > 5", is_condition=True)  # the table reads the total


def test_a_private_formula_reads_only_its_own_secrets(world):
    assert not mistakes_in(world, "plot + actor.plot", is_private=True)
    for formula in ("b.plot", "target.plot", "highest(plot)"):
        assert mistakes_in(world, formula, is_private=True), formula


def test_counts_over_large_tables_are_bounded(mine):
    rows = "\n".join(f"rows.r{number} = [1]" for number in range(300))
    table = mine(f'[tables.big]\nname = "Big"\ncolumns = ["Size"]\n{rows}').table
    assert not mistakes_in(table, "sum(big, size)")
    assert "over 50,000 operations" in mistakes_in(table, "sum(big, sum(big, size))")[0]


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("gold / vp", "it divides by zero"),
        ("gold * 400000", "it passes the limit of 999,999"),
        ("gold * 999999999 * 999999999 * 0", "a number in it grows too large"),
        ("gold / 999999999 / 999999999 / 999999999", "a number in it grows too large"),
        ("weather * 999", '"fog" is not a number'),
        ("eval('1')", 'there is no function "eval"'),
    ],
)
def test_a_failure_in_play_is_refused_with_its_cause(world, formula, cause):
    with pytest.raises(Refusal) as refused:
        evaluate(formula, Scope(world, "a"))
    assert str(refused.value) == f'"{formula}" cannot be worked out: {cause}.'


LEAVES = {"gold": 3, "b.gold": 7, "mil-ops": 2, "pass": 4, "vp": 0, "2.5": Fraction(5, 2)}
LEAVES |= {str(number): number for number in range(7)}
FORMS = {
    "({} + {})": lambda x, y: x + y,
    "({} - {})": lambda x, y: x - y,
    "({} * {})": lambda x, y: x * y,
    "({} / {})": lambda x, y: x / y,
    "({} - {} * {})": lambda x, y, z: x - y * z,
    "({} / {} * {})": lambda x, y, z: x / y * z,
    "(-{})": lambda x: -x,
    "({} = {})": lambda x, y: x == y,
    "({} < {} <= {})": lambda x, y, z: x < y <= z,
    "({} or not {} and {})": lambda x, y, z: x != 0 or (y == 0 and z != 0),
    "({} if {} else {})": lambda x, y, z: x if y else z,
    "min({}, {})": min,
    "max({}, {}, {})": max,
    "abs({})": abs,
    "round_down({})": int,
    "round_up({})": lambda x: int(x) + (x > int(x)) - (x < int(x)),
}


def random_formula(chance, depth):
    """Make a formula and its value together, with no parsing."""
    if depth == 0 or chance.random() < 0.15:
        text = chance.choice(list(LEAVES))
        return text, Fraction(LEAVES[text])
    form = chance.choice(list(FORMS))
    parts = [random_formula(chance, depth - 1) for _ in range(form.count("{}"))]
    try:
        value = FORMS[form](*(value for _, value in parts))
    except ZeroDivisionError:
        return parts[0]
    return form.format(*(text for text, _ in parts)), Fraction(value)


def test_random_formulas_agree_with_plain_arithmetic_and_lie_within_their_bounds(world):
    chance = random.Random(23)
    for _ in range(600):
        formula, value = random_formula(chance, 3)
        assert evaluate(formula, Scope(world, "a")) == int(value), formula
        kind = kind_of(formula, world.setup.game)
        assert kind.low <= value <= kind.high, formula


def test_random_text_is_a_mistake_a_value_or_a_refusal(world):
    chance = random.Random(23)
    pieces = "gold weather a country target . , ( ( ) ) + - * / = < 'fog' 0 2 if else not and"
    pieces += " min( count(countries, lookup(pay, lookup( total( plays( rival row name influence"
    sound = 0
    for _ in range(4000):
        formula = " ".join(chance.choices(pieces.split(), k=chance.randint(1, 5)))
        formula = formula.replace(" . ", ".") + ")" * (formula.count("(") - formula.count(")"))
        if not mistakes_in(world, formula):
            with suppress(Refusal):
                assert isinstance(evaluate(formula, Scope(world, "a", NAMES)), int | str)
                sound += 1
    assert sound > 100
