"""Who takes an action. The form asks only when that is in doubt."""

from data.format import action_names
from data.format.actions import Action
from tracker.rules.fields import Faction, Given
from tracker.state.table import Table


def allowed(action: Action, table: Table) -> list[str]:
    return [each for each in table.factions if each in (action.factions or table.factions)]


def likely(action: Action, table: Table) -> list[str]:
    """List who may be meant: those who have the step, and of several, this seat's own."""
    found = allowed(action, table)
    if table.standalone:
        return found
    if action_names.is_private(action, table.setup.game):
        found = [each for each in found if each in table.own] or found
    found = [each for each in found if each in table.active] or found
    return [each for each in found if each in table.own] or found


def field_for(action: Action) -> Faction:
    def fill(table: Table, given: Given) -> str | None:
        found = likely(action, table)
        return found[0] if len(found) == 1 or (found and table.standalone) else None

    return Faction(
        "Who",
        lambda table, given: allowed(action, table),
        fill=fill,
        stop_if=lambda table, given: len(likely(action, table)) > 1,
        asked_if=lambda table, given: len(allowed(action, table)) == 1,
    )
