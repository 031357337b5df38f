"""Reading the cells that players copy from the printed map."""

import re

from tracker import words
from tracker.errors import Refusal
from tracker.games.conquistador.battle import NOTHING, read_result
from tracker.state.table import Table

BLANK = ("-", "—", NOTHING)


def read_cell(table: Table, grid: str, column: str, text: str) -> int | str | None:
    """None for a plain number."""
    text = text.strip()
    if grid in ("land", "naval"):
        return read_result(grid, text)
    if grid == "event-grid":
        letter = text.lower() in ("a", "b", "c", "d")
        return words.pick(f"monarch-{text}" if letter else text, table.row_names("events"), "event")
    if grid == "potosi":
        return words.pick(text, table.row_names("areas"), "area")
    if column in ("Double", "Spanish"):
        return words.pick(text, ("yes", "no"), "answer")
    if grid == "treasure-fleet" and re.fullmatch(r"[0-9]{1,3}\*", text):
        return text
    if grid == "naval-attrition":
        return NOTHING if text.lower() in BLANK else words.kept_text(text, "A cell", 20).upper()
    if grid in ("native-combat", "uprising"):
        typed = "0" if text.lower() in BLANK else text.capitalize()
        if not re.fullmatch("[0-9]|S" if grid == "native-combat" else r"[0-9]{1,2}\*?|All", typed):
            raise Refusal(
                f"{words.quoted(text)} is not such a cell. {table.printed(grid).advice(column)}"
            )
        return int(typed) if typed.isdigit() else typed
    return None
