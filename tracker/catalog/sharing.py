"""Writing the chart values that players have typed as a house-rules file."""

from pathlib import Path

import tomlkit

from data import loader
from saves import files
from tracker import words
from tracker.catalog import game_files
from tracker.errors import Refusal
from tracker.rules import printed_tables
from tracker.state.table import UNKNOWN, Table

Rows = dict[str, list[int | str]]
HEADING = f"""\
# Chart values for Play Tracker. They go in the folder that `tracker games` names.
# Each new campaign then has these values. "{UNKNOWN}" is still to be typed.
"""


def usual_name(table: Table) -> str:
    return f"{table.setup.game.id}-tables.toml"


def changed_tables(table: Table) -> dict[str, Rows]:
    """Return the rows that differ from the built-in game's, by table."""
    game = table.setup.game
    if game.own or game.id not in loader.built_in_ids():
        raise Refusal(
            "House rules are for a built-in game. Put the chart values in this game's own file."
        )
    built_in = loader.built_in(game.id).tables
    found: dict[str, Rows] = {}
    for key in printed_tables.editable(table, {}):
        for row in printed_tables.row_labels(table, key):
            cells = [table.cell(key, row, column) for column in table.printed(key).columns]
            if key in built_in and cells != built_in[key].rows.get(row):
                found.setdefault(key, {})[row] = cells
    if not found:
        raise Refusal(
            f"No chart value of {game.name} has been typed, so there is nothing to write."
        )
    return found


def destination(file: str) -> Path:
    path = files.user_path(file)
    if path.suffix.lower() != ".toml":
        raise Refusal(f"{words.quoted(file)} must end in .toml.")
    return path


def write(table: Table, file: str, replace: bool = False) -> str:
    """Write the file and say what it holds. Refuse if the friend's tracker could not read it."""
    path = destination(file)
    tables = changed_tables(table)
    content = {"format": 1, "extends": table.setup.game.id, "tables": tables}
    text = HEADING + tomlkit.dumps(content)  # in format 1, which every release reads
    _, mistakes = game_files.read_house(game_files.parse(text))
    if mistakes:
        raise Refusal(f"Not written, as it could not be read: {game_files.tell(mistakes[0])}")
    if not replace:
        files.refuse_existing(path)
    done = "Replaced" if path.exists() else "Wrote"
    files.write(path, text.encode())
    held = words.count(len(tables), "table")
    return f"{done} {path}, with {held}. It goes in your friend's games folder."
