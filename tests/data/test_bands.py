"""Ranges and ratios are read as a rulebook prints them."""

from fractions import Fraction

import pytest

from data import bands, loader


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("3", 3, 3),
        ("4-6", 4, 6),
        ("1\u20133", 1, 3),
        ("1 - 3", 1, 3),
        ("1 to 3", 1, 3),
        ("-3--1", -3, -1),
        ("\u22123 \u2013 \u22121", -3, -1),
        ("-1-+1", -1, 1),
        ("11+", 11, bands.HIGHEST),
        ("7 or more", 7, bands.HIGHEST),
        ("≤ 0", -bands.HIGHEST, 0),
        ("2 or less", -bands.HIGHEST, 2),
    ],
)
def test_a_range(text, first, last):
    assert bands.numbers_in(text) == range(first, last + 1)


@pytest.mark.parametrize("text", ["", "6-4", "1 2", "3-", "many", "1.5"])
def test_what_is_no_range_holds_no_numbers(text):
    assert not bands.numbers_in(text)


@pytest.mark.parametrize(
    ("text", "ratio"),
    [("3-2", "3/2"), ("1.5:1", "3/2"), ("1 : 1,5", "2/3"), ("5:1+", "5"), ("1:0", "0"), ("x", "0")],
)
def test_a_ratio(text, ratio):
    assert bands.ratio_of(text) == Fraction(ratio)


def test_a_users_game_is_played_with_headings_and_names_as_printed(config, start):
    text = loader.template("frost-ridge").replace('"3-2"', '"1.5:1"')
    text = text.replace('1 = ["AE", "AR", "AR", "AR"', '"-3\u20131" = ["AE", "AR", "DE", "AR"')
    text += '\n[unit_names]\nstrength = { singular = "step" }\n'
    (config / "games").mkdir(parents=True, exist_ok=True)
    (config / "games" / "frost-ridge.toml").write_text(text, encoding="utf-8")
    entry = start("frost-ridge").do('assault attacker="3 steps" defender=2 die=1')
    assert (entry.outcome["column"], entry.outcome["result"]) == ("1.5:1", "DE")
    assert "loses 2 steps" in entry.text
