"""The values in play of what data/format/vocabulary.py offers to formulas."""

from collections.abc import Callable
from dataclasses import dataclass

from data.format.formulas import as_name
from tracker.errors import Refusal
from tracker.rules import printed_tables
from tracker.state.table import UNKNOWN, Table


@dataclass(frozen=True)
class Row:
    """A row of a table, such as a country."""

    table: str
    id: str


FUNCTIONS: dict[str, Callable[..., int | str]] = {}
"""The parts' functions. Each takes the table, a part's id, and then numbers and words."""


def row_ids(table: Table, key: str) -> list[str]:
    return list(printed_tables.row_labels(table, key))


def value_in(table: Table, row: Row, name: str, asks: bool) -> int | str | None:
    """Read what a name means in a row. It is None if the row has no such name."""
    for column in table.printed(row.table).columns:
        if as_name(column) == name:
            return cell(table, row, column, asks)
    return None


def cell(table: Table, row: Row, column: str, asks: bool) -> int | str:
    """Read a chart value. One that is missing is asked of the players, or else refused."""
    found = table.cell(row.table, row.id, column)
    if found != UNKNOWN:
        return found
    if asks:
        return printed_tables.need(table, row.table, row.id, column)
    place = printed_tables.describe(table, (row.table, row.id, column))
    raise Refusal(f"The chart value for {place} is not filled in.")
