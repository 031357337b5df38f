"""What a game's parts offer to formulas: rows to go over, their columns, and functions.

tracker/games/own/vocabulary.py gives each of these its value in play.
"""

from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from data.format.formulas import LARGEST_ON_THE_WAY, Number, as_name
from data.format.named import NOBODY, Deck
from data.schema import Game


class Kind(NamedTuple):
    """What a name or a formula can come to."""

    sort: Literal["number", "word", "faction", "row", "any"]
    words: Collection[str] = ()  # all that it can be, where that is known
    table: str = ""  # of a row
    low: Number = -LARGEST_ON_THE_WAY
    high: Number = LARGEST_ON_THE_WAY


NUMBER = Kind("number")
COUNT = Kind("number", low=0)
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
    decks = game.decks.items()
    faction = Kind("faction", [each.id for each in game.factions])
    return {
        "played": {key: Signature((card_name(deck),), COUNT) for key, deck in decks},
        "left": {key: Signature((), COUNT) for key, deck in decks if not deck.is_open},
        "relation": {
            key: Signature((faction, faction), Kind("word", each.choices))
            for key, each in game.relations.items()
        },
    }


def card_name(deck: Deck) -> Kind:
    known = [*deck.rows, *(card.name for card in deck.cards)]
    return WORD if deck.is_open else Kind("word", known)


def row_lists(game: Game) -> dict[str, Collection[str]]:
    """List the ids of the rows of everything that `count` and `sum` can go over."""
    growing = [key for key, listed in game.listed.items() if listed.is_open]
    return {key: () if key in growing else printed.rows for key, printed in game.tables.items()}


def tables_with(game: Game, row: str) -> list[str]:
    return [key for key, printed in game.tables.items() if row in printed.rows]


def steps_in(game: Game, name: str, own_names: Collection[str]) -> list[tuple[str, str]]:
    """Split a name at its dots. In `countries.france.gold`, the step "france" has its table."""
    steps: list[tuple[str, str]] = []
    *leading, last = name.split(".")
    for part in leading:
        before = steps[-1][0] if steps else ""
        if before in game.tables and before not in own_names and part in game.tables[before].rows:
            steps[-1] = (part, before)
        else:
            steps.append((part, ""))
    return [*steps, (last, "")]


def columns(game: Game, key: str) -> dict[str, Kind]:
    """List the names that a row of this table has."""
    if key in game.listed:
        return {"name": WORD} | facts_of(game, key) | changing_names(game, key)
    printed = game.tables[key]
    return {
        as_name(column): kind_of_cells(printed.cell(row, column) for row in printed.rows)
        for column in printed.columns
    }


def holder(game: Game) -> Kind:
    return Kind("faction", [*(each.id for each in game.factions), NOBODY])


def facts_of(game: Game, key: str) -> dict[str, Kind]:
    """List the fixed facts of a register's or a deck's things."""
    plain = {"number": NUMBER, "yes-no": YES_OR_NO, "faction": holder(game)}
    return {
        fact: plain[kind] if isinstance(kind, str) else Kind("word", kind)
        for fact, kind in game.listed[key].fact_kinds.items()
    }


def changing_names(game: Game, key: str) -> dict[str, Kind]:
    if key in game.decks:
        return {"pile": Kind("word", ["deck", "discards", "table", "removed", "later"])}
    return {"holder": holder(game)} | dict.fromkeys(game.registers[key].marks, YES_OR_NO)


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
