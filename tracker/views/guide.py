"""What leads a player on: procedures in their groups, follow-ups and the set-up."""

from collections.abc import Sequence
from typing import NamedTuple

from saves.models import Entry
from tracker.rules.game import rules_of
from tracker.rules.general import GENERAL, procedures
from tracker.rules.procedure import Procedure, by_any_id
from tracker.state import paths
from tracker.state.table import Table
from tracker.views import summary


class Group(NamedTuple):
    name: str
    procedures: Sequence[Procedure]


def grouped_procedures(table: Table) -> list[Group]:
    """Group the procedures that apply now, with this step's first and the general last."""
    game = table.setup.game
    left = procedures(table)
    general = [one.id for one in GENERAL]
    main_id = rules_of(table).main_id
    described = [(each.name, [main_id(key) for key in each.procedures]) for each in game.groups]
    listed = {*general, *(key for _, keys in described for key in keys)}
    plan = [
        (f"Now: {table.step.name}", [one.id for one in summary.step_procedures(table)]),
        *described,
        ("Others" if game.groups else game.name, [key for key in left if key not in listed]),
        ("The campaign", general),
    ]
    groups = [Group(name, [left.pop(key) for key in keys if key in left]) for name, keys in plan]
    return [group for group in groups if group.procedures]


def follow_ups(table: Table, entry: Entry) -> list[summary.Owed]:
    """List the follow-ups that an entry added and that are still to do, in order."""
    if entry.kind != "do":
        return []
    made = [path for path, _, after in entry.effects if after is not None]
    follows = {paths.OWED + key for key, item in table.owed().items() if item.follows}
    owed = {paths.OWED + item.key: item for item in summary.owed(table)}
    return [owed[path] for path in made if path in follows]


def coming(table: Table, entry: Entry, waiting: Sequence[str]) -> list[summary.Owed]:
    """List an entry's follow-ups, then the to-dos in `waiting` that are still open."""
    if table.finished:
        return []
    owed = {item.key: item for item in summary.owed(table)}
    keys = dict.fromkeys([*(item.key for item in follow_ups(table, entry)), *waiting])
    return [owed[key] for key in keys if key in owed]


class Task(NamedTuple):
    name: str
    text: str
    procedure: Procedure | None


def checklist(table: Table) -> list[Task]:
    """List what to do before play begins, in this scenario and with this many players."""
    setup = table.setup
    known = by_any_id(procedures(table).values())
    return [
        Task(task.name, task.text, known.get(task.procedure or ""))
        for task in setup.game.checklist
        if setup.scenario.id in (task.scenarios or [setup.scenario.id])
        and setup.players in (task.players or [setup.players])
    ]
