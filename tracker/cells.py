"""Table cells that the sources lack or are unsure of. Players type them once."""

import re
from typing import Annotated

from tracker import paths, words
from tracker.errors import Question, Refusal
from tracker.fields import Choice, Given, Options, Text
from tracker.procedure import Inputs, procedure
from tracker.table import UNKNOWN, Table

FORGET = "?"


def read_cell(table: Table, key: str, column: str, text: str, field: str) -> int | str:
    """A cell as typed, in the form that its table keeps."""
    grid = table.grid(key)
    try:
        if (own := table.rules.read_cell(key, column, text)) is not None:
            return own
        printed = [cells[grid.columns.index(column)] for cells in grid.rows.values()]
        if results := [
            cell for cell in printed if isinstance(cell, str) and cell not in ("", UNKNOWN)
        ]:
            return words.pick(text, results, "result")
        number = words.whole_number(text, f"A cell of {grid.name}")
        low = min(0, *(cell for cell in printed if isinstance(cell, int)), 0)
        if not low <= number <= 999:
            raise Refusal(f"A cell of {grid.name} must be {low} to 999, not {number}.")
        return number
    except Refusal as refusal:
        raise Refusal(str(refusal), field) from None


def learn(table: Table, key: str, row: object, column: object, value: int | str) -> None:
    """The campaign keeps it, and so do the user's settings once the entry is saved."""
    table.put(f"{paths.CELL}{key}/{row}/{column}", value)


def known(table: Table, key: str, row: object, column: object) -> int | None:
    """A cell's number, if it has one yet."""
    cell = table.cell(key, row, column)
    return cell if isinstance(cell, int) else None


def place(table: Table, key: str, row: object, column: object) -> str:
    grid = table.grid(key)
    return f"{grid.name}, {grid.corner.lower() or 'row'} {row}, column {column}"


def need(
    table: Table, key: str, row: object, column: object, typed: object, field: str = "cell"
) -> int | str:
    """A cell that the rule cannot do without: as typed now, as known, or else asked for."""
    if typed is not None:
        value = read_cell(table, key, str(column), str(typed), field)
        if value != table.cell(key, row, column):
            learn(table, key, row, column, value)
        return value
    if (cell := table.cell(key, row, column)) == UNKNOWN:
        raise Question(
            f"Read this from the printed table: {place(table, key, row, column)}.", field
        )
    return cell


def editable(table: Table, given: Given) -> dict[str, str]:
    return {key: grid.name for key, grid in table.setup.game.tables.items() if grid.editable}


def rows(table: Table, given: Given) -> Options:
    return list(table.grid(given["table"]).rows) if "table" in given else []


def columns(table: Table, given: Given) -> Options:
    return table.grid(given["table"]).columns if "table" in given else []


class Cells(Inputs):
    table: Annotated[str, Choice("Table", editable, "table")]
    row: Annotated[
        str,
        Choice("From row", rows, "row", stop=True, fill=lambda t, g: next(iter(rows(t, g)), None)),
    ]
    column: Annotated[
        str,
        Choice(
            "From column",
            columns,
            "column",
            stop=True,
            fill=lambda t, g: next(iter(columns(t, g)), None),
        ),
    ]
    values: Annotated[
        str,
        Text(
            "Cells",
            4000,
            help="Left to right with commas between, running on into the rows below. "
            "Nothing between two commas skips a cell, and ? forgets one",
        ),
    ] = ""


@procedure("Fill in or correct a table", offered=lambda table: bool(editable(table, {})))
def cells(table: Table, given: Cells) -> None:
    """Takes one cell or a whole printed table. It is remembered for your later campaigns too."""
    grid = table.grid(given.table)
    places = [(row, column) for row in grid.rows for column in grid.columns]
    places = places[places.index((given.row, given.column)) :]
    typed = [text.strip() for text in re.split(r"[,;]", given.values.rstrip(",; "))]
    if len(typed) > len(places):
        raise Refusal(f"That is {len(typed)} cells, and only {len(places)} are left.", "values")
    for (row, column), text in zip(places, typed, strict=False):
        if text == FORGET:
            printed = grid.rows[row][grid.columns.index(column)]
            learn(table, given.table, row, column, printed)
        elif text:
            learn(
                table,
                given.table,
                row,
                column,
                read_cell(table, given.table, column, text, "values"),
            )
    table.mark(given.table, *places[len(typed) - 1])
    if not any(typed):
        raise Question("Type the cells.", "values")
    table.say(f"{grid.name}: {words.count(sum(map(bool, typed)), 'cell')} filled in")
