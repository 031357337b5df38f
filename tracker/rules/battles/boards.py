"""Filling in a battle's board. Dice and losses come from pools.py and losses.py by themselves."""

from collections.abc import Collection, Sequence

from tracker import words
from tracker.forces.writing import Force, listed
from tracker.state.board import Board, Roll, Side, Unit
from tracker.state.table import Table

VERBS = {"attacker": "attacks", "defender": "defends"}


def name_of(table: Table, faction: str) -> str:
    """Name a side. It may be a power that nobody plays, which has only its id."""
    return table.name(faction) if faction in table.setup.names else words.title(faction)


def side_of(table: Table, role: str, faction: str | None, units: list[Unit]) -> Side:
    if faction is None:
        return Side(role, None, role.capitalize(), role.capitalize(), units)
    name = name_of(table, faction)
    return Side(role, faction, name, f"{name} {VERBS[role]}", units)


def units_of(force: Force, pieces: Collection[str]) -> list[Unit]:
    return [Unit(kind, words.title(kind), count, kind in pieces) for kind, count in force.items()]


def draw_up(
    table: Table, factions: Sequence[str | None], forces: Sequence[Force], pieces: Collection[str]
) -> Board:
    """Start the board, with the attacker first. `pieces` are the kinds that can be lost."""
    attacker = side_of(table, "attacker", factions[0], units_of(forces[0], pieces))
    defender = side_of(table, "defender", factions[1], units_of(forces[1], pieces))
    table.narration.board = Board(attacker, defender)
    return table.narration.board


def current(table: Table) -> Board:
    """Return the board that the running rule has drawn up."""
    board = table.narration.board
    if board is None:
        raise LookupError("No battle has been drawn up.")
    return board


def note(table: Table, text: str) -> None:
    """Show a rule at work, both in the working and on the board."""
    table.show(text)
    current(table).notes.append(words.sentence(text))


def remind(table: Table, text: str) -> None:
    """Show a thing to do with the pieces, if there is one, in the working and on the board."""
    if text:
        table.show(text)
        current(table).orders.append(text)


def lay(table: Table, role: str, roll: Roll) -> None:
    """Put a side's throw on the board, if the rule has drawn one up."""
    if board := table.narration.board:
        roll.round = board.round or 1
        board.side(role).roll = roll


def lose(table: Table, role: str, lost: Force) -> None:
    """Mark all that a side loses."""
    board = table.narration.board
    if board is None:
        return
    side = board.side(role)
    for unit in side.units:
        unit.lost = min(lost.get(unit.kind, 0), (unit.count or 0) - unit.lost_earlier)
    side.lost = in_words(table, lost)


def say_losses(table: Table) -> None:
    """Add each side's losses to the entry's text. Call it last, as a long line is cut short."""
    for side in current(table).sides:
        if side.lost:
            table.say(f"{words.clause(side.subject, 'lose')} {side.lost}")


def in_words(table: Table, force: Force) -> str:
    """Put a force in the game's words, as in "2 infantry and 3 galleys"."""
    return listed(force, table.setup.game.unit_names)
