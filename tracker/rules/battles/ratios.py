"""An odds-ratio battle: finding its column, and showing it on the battle board."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from data.bands import ratio_of
from tracker.errors import Question
from tracker.rules.battles import boards
from tracker.state.board import Die, Lookup, Roll
from tracker.state.narration import Place
from tracker.state.table import Table


def odds_ratio(attack: int, defence: int) -> str:
    """Reduce two strengths to whole odds, such as 3-1. Fractions go to the defender."""
    if attack >= defence:
        return f"{attack // defence}-1"
    return f"1-{ceil(defence / attack)}"


def column_reached(columns: Sequence[str], attack: int, defence: int) -> str:
    """Find the best column that the strengths reach, or else the table's worst."""
    reached = [each for each in columns if ratio_of(each) <= Fraction(attack, defence)]
    return reached[-1] if reached else columns[0]


def shifted(columns: Sequence[str], column: str, shift: int) -> str:
    """Move so many columns in the attacker's favour, as far as the table goes."""
    place = columns.index(column) + shift
    return columns[max(0, min(len(columns) - 1, place))]


def compare(table: Table, attack: int, defence: int, may_be_zero: bool = False) -> None:
    """Show both strengths, and ask for one that is missing."""
    sides = list(zip(boards.current(table).sides, (attack, defence), strict=True))
    for side, strength in sides:
        side.note = f"Strength {strength}"
    for side, strength in sides:
        if not strength and not may_be_zero:
            raise Question(f"The {side.role} needs some strength.", side.role)


def show_column(table: Table, key: str, column: str) -> list[str]:
    """Lay the printed table on the board, and return the results in the battle's column."""
    printed = table.printed(key)
    rows = {
        row: [str(table.cell(key, row, each)) for each in printed.columns] for row in printed.rows
    }
    lookup = Lookup(printed.name, printed.corner, list(printed.columns), rows, column)
    boards.current(table).lookup = lookup
    return [str(table.cell(key, row, column)) for row in printed.rows]


def show_dice(
    table: Table,
    roller: str | None,
    typed: list[int] | None,
    modifiers: Sequence[tuple[int, str]],
    count: int = 1,
    has_pips: bool = True,
) -> None:
    board = boards.current(table)
    why = ", ".join(f"{amount:+} {reason}" for amount, reason in modifiers if amount)
    board.attacker.roll = Roll("die", count, why, [Die(face) for face in (typed or [])[:count]])
    board.attacker.roll.has_pips = has_pips
    board.deciders["die"] = roller


def show_row(table: Table, row: str) -> None:
    """Show the dice that fell, typed or the app's, and mark their row."""
    board = boards.current(table)
    throw = table.narration.throws[-1]
    roll = board.attacker.roll
    if roll and board.lookup:
        roll.dice = [Die(face) for face in (*throw.typed, *throw.untyped)[: roll.count]]
        board.lookup.row = row


def show_cell(table: Table, place: Place) -> str:
    """Show and return the result. The command itself may have just given that cell."""
    _, row, column = place
    result = str(table.cell(*place))
    if lookup := boards.current(table).lookup:
        lookup.rows[row][lookup.columns.index(column)] = result
    return result
