"""A battle's board before its rule can run, while a force or some other answer is missing."""

from collections.abc import Mapping

from tracker import words
from tracker.forces.writing import UNCOUNTED
from tracker.rules.battles import boards
from tracker.rules.fields import Units
from tracker.rules.procedure import FormField
from tracker.state.board import Board, Side, Unit
from tracker.state.table import Table


def sketch(table: Table, fields: Mapping[str, FormField]) -> Board:
    """Make a board from the fields that battles share: `by`, `against`, `attacker`, `defender`."""

    def side(role: str, faction_key: str) -> Side:
        faction = fields[faction_key].value if faction_key in fields else None
        units = units_in(fields[role]) if role in fields else []
        if units and (owner := getattr(fields[role].field, "owner", None)):
            faction = owner(table, units[0].kind)
        return boards.side_of(table, role, faction, units)

    return Board(side("attacker", "by"), side("defender", "against"))


def units_in(force: FormField) -> list[Unit]:
    pieces = force.field.grows if isinstance(force.field, Units) else ()
    units = []
    for kind, count in (force.value or {}).items():
        name = force.options[kind]
        units.append(
            Unit(
                kind,
                words.title(kind) if name == kind else name,
                None if count == UNCOUNTED else count,
                is_piece=kind in pieces,
            )
        )
    return units
