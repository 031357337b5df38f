"""What a game's parts offer to formulas: rows to go over, their columns, and functions.

tracker/games/own/vocabulary.py gives each of these its value in play.
"""

from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from data.format.formulas import LARGEST_ON_THE_WAY, Number, as_name
from data.schema import Game


class Kind(NamedTuple):
    """What a name or a formula can come to."""

    sort: Literal["number", "word", "faction", "row", "any"]
    words: Collection[str] = ()  # all that it can be, where that is known
    table: str = ""  # of a row
    low: Number = -LARGEST_ON_THE_WAY
    high: Number = LARGEST_ON_THE_WAY


NUMBER = Kind("number")
YES_OR_NO = Kind("number", low=0, high=1)
WORD = Kind("word")
FACTION = Kind("faction")
ANY = Kind("any")


class Signature(NamedTuple):
    """What a function takes after its first value, which is a part's id, and what it gives."""

    takes: tuple[Kind, ...]
    gives: Kind


def functions(game: Game) -> dict[str, dict[str, Signature]]:
    """List the parts' functions by name, and then by the id that they take first."""
    return {}


def row_lists(game: Game) -> dict[str, Collection[str]]:
    """List the ids of the rows of everything that `count` and `sum` can go over."""
    return {key: printed.rows for key, printed in game.tables.items()}


def columns(game: Game, key: str) -> dict[str, Kind]:
    """List the names that a row of this table has."""
    printed = game.tables[key]
    return {
        as_name(column): kind_of_cells(printed.cell(row, column) for row in printed.rows)
        for column in printed.columns
    }


def kind_of_cells(cells: Iterable[int | str]) -> Kind:
    """Tell a column of numbers from one of words. An empty cell fits either."""
    found = set(cells) - {""}
    known = found - {"?"}
    if not known:
        return ANY
    if all(isinstance(cell, int) for cell in known):
        return NUMBER
    if any(isinstance(cell, int) for cell in known):
        return ANY
    return WORD if "?" in found else Kind("word", ["", *sorted(map(str, known))])
