"""Passing typed chart values to a friend, as a house-rules file."""

from collections.abc import Iterator
from pathlib import Path

import tomlkit

from data import loader
from data.house_rules import HouseRules
from saves import files
from tracker import words
from tracker.catalog import game_files
from tracker.errors import Refusal
from tracker.rules import printed_tables
from tracker.state.narration import Place
from tracker.state.table import UNKNOWN, Table

Rows = dict[str, list[int | str]]
HEADING = f"""\
# Chart values for Play Tracker. Take them in with: tracker games take FILE
# In the app, press r in the list of charts. "{UNKNOWN}" stands for a value that was not typed.
"""


def usual_name(table: Table) -> str:
    return f"{table.setup.game.id}-tables.toml"


def own_cell(table: Table, place: Place) -> int | str:
    """Read a chart value, leaving it unknown if it only comes from the edition of the board."""
    key, row, column = place
    cell = table.cell(*place)
    of_edition = table.printed(key).cell_in_edition(table.board_edition, row, column)
    return UNKNOWN if cell == of_edition or place == table.rules.edition_place else cell


def changed_tables(table: Table) -> dict[str, Rows]:
    """Return the rows that differ from the built-in game's, by table."""
    game = table.setup.game
    if game.is_users or game.id not in loader.built_in_ids():
        raise Refusal(
            "House rules are for a built-in game. Put the chart values in this game's own file."
        )
    built_in = loader.built_in(game.id).tables
    found: dict[str, Rows] = {}
    for key in printed_tables.editable(table, {}):
        for row in printed_tables.row_labels(table, key):
            cells = [own_cell(table, (key, row, column)) for column in table.printed(key).columns]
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
    # Every release reads format 1.
    content: dict[str, object] = {"format": 1, "extends": table.setup.game.id}
    if table.board_edition:
        options = {table.rules.edition_option: table.board_edition}
        content |= {"format": game_files.NEWEST_FORMAT, "options": options}
    text = HEADING + tomlkit.dumps(content | {"tables": tables})
    _, mistakes = game_files.read_house(game_files.parse(text))
    if mistakes:
        raise Refusal(f"Not written, as it could not be read: {game_files.tell(mistakes[0])}")
    if not replace:
        files.refuse_existing(path)
    done = "Replaced" if path.exists() else "Wrote"
    files.write(path, text.encode())
    held = words.count(len(tables), "chart")
    return f"{done} {path}, with {held}. Your friend takes it in with: tracker games take FILE"


def read(file: str) -> HouseRules:
    found = game_files.read(files.user_path(file))
    if found.faults:
        raise Refusal(found.faults[0])
    if found.house is None or not found.house.tables:
        raise Refusal(f"{found.path.name} has no chart values for a built-in game.")
    return found.house


def require_same_board(table: Table, house: HouseRules) -> None:
    if house.extends != table.setup.game.id:
        name = loader.built_in(house.extends).name
        raise Refusal(f"That file is for {name}, not {table.setup.game.name}.")
    edition = str(house.options.get(table.rules.edition_option, ""))
    if edition and table.board_edition not in ("", edition):
        raise Refusal(
            f"That file is for the {edition} edition, and yours is {table.board_edition}."
        )


def offered_cells(house: HouseRules) -> Iterator[tuple[Place, int | str, int | str]]:
    """Yield each place at which the file differs from the game, with both their values."""
    for key, rows in house.tables.items():
        printed = loader.built_in(house.extends).tables[key]
        for row, cells in rows.items():
            for column, cell in zip(printed.columns, cells, strict=True):
                if printed.editable and cell not in (UNKNOWN, printed.cell(row, column)):
                    yield (key, row, column), cell, printed.cell(row, column)


def take(table: Table, house: HouseRules, replace: bool = False) -> None:
    """Learn a friend's chart values. Those that were typed here stay, unless `replace` is set."""
    require_same_board(table, house)
    taken = 0
    kept = []
    for place, cell, built_in in offered_cells(house):
        if cell == table.cell(*place):
            continue
        if replace or own_cell(table, place) in (UNKNOWN, built_in):
            printed_tables.learn(table, *place, cell)
            taken += 1
        else:
            kept.append(f"{printed_tables.describe(table, place)}, where the file has {cell}")
    table.say(f"{words.count(taken, 'chart value')} taken in from a file")
    if kept:
        table.warn(f"Kept {words.count(len(kept), 'value')} of your own, such as {kept[0]}.")
