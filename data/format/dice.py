"""Dice as a rulebook writes them, such as "2d10"."""

import re
from typing import Annotated, NamedTuple

from pydantic import AfterValidator
from pydantic_core import PydanticCustomError

from data import bands

MOST_DICE = 400  # in one throw
MOST_SIDES = 100
MOST_FOR_A_TABLE = 4
NOTATION = re.compile(r"(\d{0,3})d(?:(0)-)?(\d{1,3})")


class Handful(NamedTuple):
    """A number of dice that have the same faces."""

    number: int
    faces: range


def read(written: int | str) -> Handful:
    """Read "2d10" or "d20", "1d0-9" for a die whose 0 counts 0, or a number of six-sided dice."""
    if isinstance(written, int):
        return Handful(written, range(1, 7))
    found = NOTATION.fullmatch(bands.tidied(written))
    if not found or not int(found[1] or 1) or not 2 <= int(found[3]) <= MOST_SIDES:
        raise PydanticCustomError(
            "dice", f'write dice as in "1d6" or "2d10", with 2 to {MOST_SIDES} sides'
        )
    return Handful(int(found[1] or 1), range(int(found[2] or 1), int(found[3]) + 1))


def fit_for_a_table(written: int | str) -> int | str:
    if not 0 <= read(written).number <= MOST_FOR_A_TABLE:
        raise PydanticCustomError("dice", f"a table is rolled with 1 to {MOST_FOR_A_TABLE} dice")
    return written


TableDice = Annotated[int | str, AfterValidator(fit_for_a_table)]
