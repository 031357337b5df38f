"""An odds-ratio battle on the battle board: the strengths, the column and the die."""

from collections.abc import Sequence

from tracker.games.conquistador.common import Modifier
from tracker.rules import boards
from tracker.state.board import Die, Lookup, Prospect, Roll
from tracker.state.narration import Place
from tracker.state.table import UNKNOWN, Table

PROSPECTS = {  # by the sides that a result names
    "D": Prospect("Defender's losses", "attacker"),
    "A": Prospect("Attacker's losses", "defender"),
    "AD": Prospect("Both", None),
    "": Prospect("None", None),
}


def prospect(result: str) -> Prospect:
    return PROSPECTS["".join(letter for letter in "AD" if letter in result)]


def show_strengths(table: Table, attack: int, defence: int) -> None:
    for side, strength in zip(boards.current(table).sides, (attack, defence), strict=True):
        side.note = f"Strength {strength}"


def show_column(table: Table, key: str, column: str) -> None:
    board = boards.current(table)
    printed = table.printed(key)
    rows = {
        row: [str(table.cell(key, row, each)) for each in printed.columns] for row in printed.rows
    }
    board.lookup = Lookup(printed.name, printed.corner, list(printed.columns), rows, column)
    results = [str(table.cell(key, row, column)) for row in printed.rows]
    board.prospects = {result: prospect(result) for result in results if result != UNKNOWN}


def show_die(
    table: Table, roller: str | None, typed: list[int] | None, modifiers: Sequence[Modifier]
) -> None:
    board = boards.current(table)
    why = ", ".join(f"{amount:+} {reason}" for amount, reason in modifiers if amount)
    board.attacker.roll = Roll("die", 1, why, [Die(face) for face in (typed or [])[:1]])
    board.deciders["die"] = roller


def show_row(table: Table, row: str) -> None:
    """Once the die is down, which may be the app's."""
    board = boards.current(table)
    throw = table.narration.throws[-1]
    if board.attacker.roll and board.lookup:
        board.attacker.roll.dice = [Die((*throw.typed, *throw.untyped)[0])]
        board.lookup.row = row


def show_cell(table: Table, place: Place) -> None:
    """The result, which the command itself may have given."""
    board = boards.current(table)
    _, row, column = place
    result = str(table.cell(*place))
    if result == UNKNOWN or board.lookup is None:
        return
    board.lookup.rows[row][board.lookup.columns.index(column)] = result
    board.prospects[result] = prospect(result)
    is_nothing = prospect(result) == PROSPECTS[""]
    board.verdict = "Nobody loses anything." if is_nothing else f"The result is {result}."
