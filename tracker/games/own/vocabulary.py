"""The values in play of what data/format/vocabulary.py offers to formulas."""

from collections.abc import Callable
from dataclasses import dataclass

from data.format.formulas import as_name
from tracker.errors import Refusal
from tracker.games.own.named import relations
from tracker.games.own.state import PLAYS
from tracker.rules import printed_tables
from tracker.rules.game import rules_of
from tracker.rules.named.deck import Deck
from tracker.rules.named.register import NOBODY
from tracker.state.common import Standing
from tracker.state.table import UNKNOWN, Table


@dataclass(frozen=True)
class Row:
    """A row of a table, such as a country."""

    table: str
    id: str


class Unfilled(Refusal):
    """A formula needs a chart value that nobody has typed."""


def deck_of(table: Table, key: str) -> Deck:
    return next(deck for deck in rules_of(table).decks if deck.id == key)


def played(table: Table, key: str, card: int | str) -> int:
    """Count how often a card's event has happened."""
    copies = table.setup.game.decks[key].keys_of(card)
    return sum(PLAYS.get(table, key, each) for each in copies)


FUNCTIONS: dict[str, Callable[..., int | str]] = {
    "played": played,
    "left": lambda table, key: len(deck_of(table, key).cards_in(table, "deck")),
    "relation": relations.between,
}
"""The parts' functions. Each takes the table, a part's id, and then numbers and words."""


def row_ids(table: Table, key: str) -> list[str]:
    if key in table.setup.game.decks:
        return list(deck_of(table, key).names(table))
    return list(printed_tables.row_labels(table, key))


def value_in(table: Table, row: Row, name: str, asks: bool) -> int | str | None:
    """Read what a name means in a row. It is None if the row has no such name."""
    for column in table.printed(row.table).columns:
        if as_name(column) == name:
            return cell(table, row, column, asks)
    if row.table in table.setup.game.decks and name == "pile":
        return deck_of(table, row.table).place(table, row.id)
    for register in rules_of(table).registers:
        if register.id == row.table and (name == "holder" or name in register.marks):
            standing = register.standing(table, row.id) or Standing(NOBODY)
            return standing.holder if name == "holder" else int(name in standing.marks)
    return None


def cell(table: Table, row: Row, column: str, asks: bool) -> int | str:
    """Read a chart value. One that is missing is asked of the players, or else refused."""
    found = table.cell(row.table, row.id, column)
    if found != UNKNOWN:
        return found
    if asks:
        return printed_tables.need(table, row.table, row.id, column)
    place = printed_tables.describe(table, (row.table, row.id, column))
    raise Unfilled(f"{place} has no value yet. Fill it in under chart values.")
