"""Table cells that the sources lack or are unsure of. Players type them once."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated

from saves.models import Effect
from tracker import words
from tracker.errors import Question, Refusal
from tracker.rules.fields import Choice, Given, Options, Text
from tracker.rules.procedure import Inputs, procedure
from tracker.state import paths
from tracker.state.narration import Place
from tracker.state.table import UNKNOWN, Table

FORGET = "?"


def band(labels: Sequence[str], number: int) -> str:
    """The row or column, such as "10-14" or "15+", that a number falls in or lies beyond."""
    reached = [x for x in labels if int(re.split(r"(?<=\d)\D", x)[0]) <= number]
    return reached[-1] if reached else labels[0]


def read_cell(table: Table, key: str, column: str, text: str) -> int | str:
    """A cell as typed, in the form that its table keeps."""
    grid = table.printed(key)
    if column == "Name" and column in grid.columns:
        return words.kept_text(text, "A name", 80)
    if (own := table.rules.read_cell(table, key, column, words.plain_marks(text))) is not None:
        return own
    printed = [cells[grid.columns.index(column)] for cells in grid.rows.values()]
    has_numbers = any(isinstance(cell, int) for cell in printed)
    if table.setup.game.own and column not in table.setup.tracks and not has_numbers:
        return words.kept_text(text, "A cell", 80)
    is_number = has_numbers and words.plain_marks(text).strip().lstrip("-").isdecimal()
    if not is_number and (
        results := [cell for cell in printed if isinstance(cell, str) and cell not in ("", UNKNOWN)]
    ):
        return words.pick(text, results, "result")
    number = words.whole_number(text, f"A cell of {grid.name}")
    low = min(0, *(cell for cell in printed if isinstance(cell, int)), 0)
    if not low <= number <= 999:
        raise Refusal(f"A cell of {grid.name} must be {low} to 999, not {number}.")
    return number


def learn(table: Table, key: str, row: object, column: object, value: int | str) -> None:
    """The campaign keeps it, and so do the user's settings once the entry is saved."""
    table.values.put(f"{paths.CELL}{key}/{row}/{column}", value)


def store(table: Table, place: Place, typed: object, field: str) -> int | str:
    """Learns a cell from what was typed in a field."""
    try:
        value = read_cell(table, place[0], place[2], str(typed))
    except Refusal as refusal:
        raise Refusal(str(refusal), field) from None
    if value != table.cell(*place):
        learn(table, *place, value)
    return value


def known(table: Table, key: str, row: object, column: object) -> int | None:
    """A cell's number, if it has one yet."""
    cell = table.cell(key, row, column)
    return cell if isinstance(cell, int) else None


def describe(table: Table, place: Place) -> str:
    key, row, column = place
    grid = table.printed(key)
    name = table.row_names(key).get(row, row) if grid.columns[0] == "Name" else row
    where = [f"{grid.corner.lower()} {name}", f"{grid.across.lower()} {column}"]
    return f"{grid.name} ({', '.join(part.strip() for part in where[: len(grid.columns)])})"


def wish(table: Table, key: str, row: object, column: object) -> int | str | None:
    """A cell as known or as the command gives it. If neither, a form asks, and may be told no."""
    place = key, str(row), str(column)
    if (cell := table.cell(*place)) != UNKNOWN:
        return cell
    if table.replay and (cell := table.replay.cells_read.get("/".join(place), UNKNOWN)) != UNKNOWN:
        learn(table, *place, cell)
        return cell
    if table.answers:
        return store(table, place, table.answers.pop(0), "cell")
    table.narration.wanted = table.narration.wanted or place
    table.hint(f"Not known yet: {describe(table, place)}.", table.printed(key).advice(str(column)))
    return None


def need(table: Table, key: str, row: object, column: object) -> int | str:
    """A cell that the rule cannot do without."""
    table.narration.wanted = None
    if table.replay and table.cell(key, row, column) == UNKNOWN:
        place = f"{key}/{row}/{column}"
        typed_later = table.replay.cells_known.get(place, UNKNOWN)
        if typed_later != UNKNOWN and place not in table.replay.cells_read:
            learn(table, key, row, column, typed_later)
    if (cell := wish(table, key, row, column)) is None:
        table.narration.hints.clear()
        where = describe(table, (key, str(row), str(column)))
        advice = table.printed(key).advice(str(column))
        raise Question(f"Read from the printed game: {where}. {advice}".strip(), "cell")
    return cell


def changed(effects: Iterable[Effect]) -> dict[str, int | str | None]:
    """The cells that these effects type in, or with None forget."""
    return {
        path.removeprefix(paths.CELL): None if after == UNKNOWN else after
        for path, _, after in effects
        if path.startswith(paths.CELL)
    }


def is_replaced(table: Table, place: str, cell: int | str | None) -> bool:
    """Whether that cell is known, and as something else."""
    known_cell = table.cell(*place.split("/", 2))
    return cell is not None and known_cell not in (cell, UNKNOWN)


def editable(table: Table, given: Given) -> dict[str, str]:
    return {key: grid.name for key, grid in table.setup.game.tables.items() if grid.editable}


def rows(table: Table, given: Given) -> Options:
    return list(table.printed(given["table"]).rows) if "table" in given else []


def first_row(table: Table, given: Given) -> str | None:
    return "1" if "1" in rows(table, given) else next(iter(rows(table, given)), None)


def columns(table: Table, given: Given) -> Options:
    return table.printed(given["table"]).columns if "table" in given else []


class Cells(Inputs):
    table: Annotated[str, Choice("Table", editable, "table")]
    row: Annotated[
        str,
        Choice("From row", rows, "row", stop=True, fill=first_row),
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
    grid = table.printed(given.table)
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
            store(table, (given.table, row, column), text, "values")
    table.mark(given.table, *places[len(typed) - 1])
    if not any(typed):
        raise Question("Type the cells.", "values")
    table.say(f"{grid.name}: {words.count(sum(map(bool, typed)), 'cell')} filled in")
