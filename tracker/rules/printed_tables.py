"""Chart values that the sources lack or are unsure of. Players type them once."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product, takewhile
from typing import Annotated

from data import bands
from saves.models import Effect
from tracker import words
from tracker.errors import Question, Refusal, at_field
from tracker.rules.fields import Choice, Given, Options, Text
from tracker.rules.procedure import Inputs, procedure
from tracker.state import paths
from tracker.state.narration import Place
from tracker.state.table import UNKNOWN, Table

FORGET = "?"
END = "(end)"  # follows the last cell of a table whose length the sources lack
LARGEST_CELL = 999


@dataclass
class QuickKeys:
    """The keys that type a printed table's usual cells with no Enter."""

    cells: Mapping[str, str]  # by the keys, in small letters: the cell as it is written in full
    about: str

    @classmethod
    def as_written(cls, cells: Iterable[object], about: str) -> "QuickKeys":
        return cls({str(cell): str(cell) for cell in cells}, about)

    def could_go_on(self, typed: str) -> bool:
        """Whether these keys are the start of a longer cell."""
        return any(keys != typed and keys.startswith(typed) for keys in self.cells)

    def is_complete(self, typed: str) -> bool:
        return typed in self.cells and not self.could_go_on(typed)


ONE_DIGIT = QuickKeys.as_written(range(10), "One digit.")
TWO_DIGITS = QuickKeys({f"{n:02}": str(n) for n in range(100)}, "Two digits, or one and Space.")


def band(labels: Sequence[str], number: int) -> str:
    """The row or column, such as "10-14" or "15+", that a number falls in or lies beyond."""
    reached = [label for label in labels if bands.numbers_in(label).start <= number]
    return reached[-1] if reached else labels[0]


def read_cell(table: Table, key: str, column: str, text: str) -> int | str:
    """A cell as typed, in the form that its table keeps."""
    printed = table.printed(key)
    if column == "Name" and column in printed.columns:
        return words.kept_text(text, "A name", 80)
    plain = words.plain_marks(text)
    read_by_game = table.rules.read_cell(table, key, column, plain)
    if read_by_game is not None:
        return read_by_game

    # Otherwise it must be like the cells that its column already has.
    in_column = [cells[printed.columns.index(column)] for cells in printed.rows.values()]
    numbers = [cell for cell in in_column if isinstance(cell, int)]
    results = [cell for cell in in_column if isinstance(cell, str) and cell not in ("", UNKNOWN)]
    if table.setup.game.own and column not in table.setup.tracks and not numbers:
        # A column that is still blank holds numbers if the rest of its table does.
        kinds = {type(x) for row in printed.rows.values() for x in row if x not in ("", UNKNOWN)}
        if kinds != {int} and (results or not plain.strip().isdecimal()):
            return words.kept_text(text, "A chart value", 80)
    is_number = bool(numbers) and plain.strip().lstrip("-").isdecimal()
    if results and not is_number:
        return words.pick(text, results, "result")
    number = words.whole_number(text, "A chart value")
    low = min([0, *numbers])
    if not low <= number <= LARGEST_CELL:
        raise Refusal(f"A chart value must be {low} to {LARGEST_CELL}, not {number}.")
    return number


def learn(table: Table, key: str, row: object, column: object, value: int | str) -> None:
    """The campaign keeps it, and so do the user's settings once the entry is saved."""
    table.values.put(f"{paths.CELL}{key}/{row}/{column}", value)


def store(table: Table, place: Place, typed: object, field: str) -> int | str:
    """Learns a cell from what was typed in a field."""
    key, _, column = place
    with at_field(field):
        value = read_cell(table, key, column, str(typed))
        table.rules.check_cell(table, place, value)
    if value != table.cell(*place):
        learn(table, *place, value)
    return value


def known(table: Table, key: str, row: object, column: object) -> int | None:
    """A cell's number, if it has one yet."""
    cell = table.cell(key, row, column)
    return cell if isinstance(cell, int) else None


def row_labels(table: Table, key: str) -> dict[str, str]:
    """By row, with those that players have added."""
    printed = table.printed(key)
    if printed.columns[0] == "Name":
        return table.row_names(key)
    return {row: words.title(row) if row[:1].isalpha() else row for row in printed.rows}


def is_lacking(cell: int | str) -> bool:
    """Also where only its first figures are known, as in "10/?"."""
    return cell == UNKNOWN or str(cell).endswith(f"/{UNKNOWN}")


def lacking(table: Table, key: str) -> int:
    """How many of a table's cells are still to be typed."""
    printed = table.printed(key)
    needed = [column for column in printed.columns if column not in printed.optional]
    needed_rows = [row for row in row_labels(table, key) if row not in printed.optional_rows]
    places = product(needed_rows, needed)
    cells = (table.cell(key, row, column) for row, column in places)
    return sum(map(is_lacking, takewhile(lambda cell: cell != END, cells)))


def as_described(table: Table, place: Place) -> int | str:
    """A cell as the game's description has it, whatever players have typed."""
    key, row, column = place
    printed = table.printed(key)
    return printed.rows[row][printed.columns.index(column)] if row in printed.rows else UNKNOWN


def describe(table: Table, place: Place) -> str:
    return f"{table.printed(place[0]).name} ({where(table, place)})"


def where(table: Table, place: Place) -> str:
    """As in "die 3, monarch B"."""
    key, row, column = place
    printed = table.printed(key)
    found = f"{printed.corner.lower()} {row_name(table, key, row)}".strip()
    if len(printed.columns) > 1:
        found += ", " + f"{printed.across.lower()} {column}".strip()
    return found


def row_name(table: Table, key: str, row: str) -> str:
    has_names = table.printed(key).columns[0] == "Name"
    return table.row_names(key).get(row, row) if has_names else row


def question(table: Table, place: Place) -> str:
    """Ask for a cell, in the chart's own words if it has any."""
    key, row, column = place
    printed = table.printed(key)
    if own := printed.question_for(column):
        return own.replace("{row}", row_name(table, key, row)).replace("{column}", column)
    return f"What does your {printed.name} chart give for {where(table, place)}?"


def question_with_advice(table: Table, place: Place) -> str:
    key, _, column = place
    return f"{question(table, place)} {table.printed(key).advice(column)}".strip()


def wish(table: Table, key: str, row: object, column: object) -> int | str | None:
    """Read a cell that the rule can do without, as it is known or as the command gives it.

    Otherwise it is None, and a form asks for it but takes no for an answer.
    """
    place = key, str(row), str(column)
    cell = table.cell(*place)
    if cell != UNKNOWN:
        return cell
    if table.replay:
        typed_then = table.replay.cells_read.get("/".join(place), UNKNOWN)
        if typed_then != UNKNOWN:
            learn(table, *place, typed_then)
            return typed_then
    if table.printed(key).editions and not table.board_edition:
        learn(table, *table.rules.edition_place, need(table, *table.rules.edition_place))
        return wish(table, *place)
    if table.answers:
        return store(table, place, table.answers.pop(0), "cell")
    table.narration.wanted = table.narration.wanted or place
    table.hint(question(table, place), table.printed(key).advice(str(column)))
    return None


def need(table: Table, key: str, row: object, column: object) -> int | str:
    """Read a cell that the rule cannot do without, and ask for it if it is missing."""
    table.narration.wanted = None
    if table.replay and table.cell(key, row, column) == UNKNOWN:
        place = f"{key}/{row}/{column}"
        typed_later = table.replay.cells_known.get(place, UNKNOWN)
        if typed_later != UNKNOWN and place not in table.replay.cells_read:
            learn(table, key, row, column, typed_later)
    cell = wish(table, key, row, column)
    if cell is None:
        table.narration.hints.clear()
        raise Question(question_with_advice(table, (key, str(row), str(column))), "cell")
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
    if cell is None or known_cell in (cell, UNKNOWN):
        return False
    if isinstance(known_cell, str) and is_lacking(known_cell):
        # Only its first figures were known, as in "10/?". To add the rest replaces nothing.
        return not f"{cell}/".startswith(known_cell.removesuffix(UNKNOWN))
    return True


def editable(table: Table, given: Given) -> dict[str, str]:
    return {
        key: printed.name for key, printed in table.setup.game.tables.items() if printed.editable
    }


def rows(table: Table, given: Given) -> Options:
    return list(row_labels(table, given["table"])) if "table" in given else []


def first_row(table: Table, given: Given) -> str | None:
    """Pick row 1 of a die table, which may have rows for lower rolls above it."""
    known_rows = rows(table, given)
    return "1" if "1" in known_rows else next(iter(known_rows), None)


def columns(table: Table, given: Given) -> Options:
    return table.printed(given["table"]).columns if "table" in given else []


def first_column(table: Table, given: Given) -> str | None:
    return next(iter(columns(table, given)), None)


class Cells(Inputs):
    table: Annotated[str, Choice("Chart", editable, "chart")]
    row: Annotated[str, Choice("From row", rows, "row", stop=True, fill=first_row)]
    column: Annotated[str, Choice("From column", columns, "column", stop=True, fill=first_column)]
    values: Annotated[
        str,
        Text(
            "Values",
            4000,
            help="Left to right with commas between, running on into the rows below. "
            "Nothing between two commas skips a value, and ? forgets one",
        ),
    ] = ""


@procedure("Fill in or correct a chart", offered=lambda table: bool(editable(table, {})))
def cells(table: Table, given: Cells) -> None:
    """Copy values from the game's printed charts. Your later campaigns will know them too,
    unless a guest typed them."""
    printed = table.printed(given.table)
    places = list(product(row_labels(table, given.table), printed.columns))
    places = places[places.index((given.row, given.column)) :]
    typed = [text.strip() for text in re.split(r"[,;]", given.values.rstrip(",; "))]
    if len(typed) > len(places):
        raise Refusal(
            f"That is {len(typed)} values, and the chart has room for only {len(places)}.", "values"
        )
    for (row, column), text in zip(places, typed, strict=False):
        if text == FORGET:
            place = given.table, row, column
            learn(table, *place, as_described(table, place))
        elif text:
            store(table, (given.table, row, column), text, "values")
    table.mark(given.table, *places[len(typed) - 1])
    filled = [text for text in typed if text]
    if not filled:
        raise Question("Type the values.", "values")
    table.say(f"{printed.name}: {words.count(len(filled), 'value')} filled in")
