"""Reading ranges and ratios as a rulebook prints them: a table's headings, and ranges of turns."""

import re
from collections.abc import Iterable
from fractions import Fraction

HIGHEST = 999
DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe63\uff0d"
NUMBER = r"[-+]?\d{1,3}"
BETWEEN = re.compile(rf"({NUMBER})(?:(?:-|to)({NUMBER}))?")
OR_MORE = re.compile(rf"({NUMBER})(?:\+|ormore)|(?:≥|>=)({NUMBER})")
OR_LESS = re.compile(rf"({NUMBER})orless|(?:≤|<=)({NUMBER})")
STRENGTH = r"(\d{1,3}(?:[.,]\d{1,2})?)"
RATIO = re.compile(rf"[≤≥]?{STRENGTH}(?:[-:]|to){STRENGTH}(?:\+|ormore|orless)?")


def tidied(text: int | str) -> str:
    """Drop the spaces around words and signs, and make every dash a hyphen."""
    hyphenated = re.sub(f"[{DASHES}]", "-", str(text).lower())
    return re.sub(r"(?<=\D)\s+|\s+(?=\D)", "", hyphenated.strip())


def numbers_in(band: int | str) -> range:
    """Read a range such as "3", "4-6", "-3--1", "11+" or "2 or less". Anything else is empty."""
    text = tidied(band)
    if found := BETWEEN.fullmatch(text):
        return range(int(found[1]), int(found[2] or found[1]) + 1)
    if found := OR_MORE.fullmatch(text):
        return range(int(found[1] or found[2]), HIGHEST + 1)
    if found := OR_LESS.fullmatch(text):
        return range(-HIGHEST, int(found[1] or found[2]) + 1)
    return range(0)


def all_in(bands: Iterable[int | str]) -> frozenset[int]:
    return frozenset(number for band in bands for number in numbers_in(band))


def ratio_of(heading: str) -> Fraction:
    """Read a ratio such as "3-2", "1.5:1" or "5:1+". Anything else is 0."""
    found = RATIO.fullmatch(tidied(heading))
    if not found:
        return Fraction(0)
    attack, defence = (Fraction(side.replace(",", ".")) for side in found.groups())
    return attack / defence if defence else Fraction(0)
