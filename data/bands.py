"""Numbers written as "3", "4-6" or "11+": the rows of a table, and ranges of turns."""

import re
from collections.abc import Iterable

BAND = re.compile(r"(?P<low>-?\d{1,3})(?:-(?P<high>\d{1,3})|(?P<or_more>\+))?")
HIGHEST = 999


def numbers_in(band: int | str) -> range:
    """There are none if it is not written as a band."""
    found = BAND.fullmatch(str(band))
    if not found:
        return range(0)
    high = HIGHEST if found["or_more"] else int(found["high"] or found["low"])
    return range(int(found["low"]), high + 1)


def all_in(bands: Iterable[int | str]) -> frozenset[int]:
    return frozenset(number for band in bands for number in numbers_in(band))
