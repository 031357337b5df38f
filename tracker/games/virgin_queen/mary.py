"""Mary Queen of Scots: RB 23.3."""

from tracker.games.virgin_queen import points
from tracker.games.virgin_queen.state import MARY, MARY_AVENGED, MaryIs
from tracker.state.table import Table


def status(table: Table) -> MaryIs | None:
    """None in a campaign that has never been told. "dead" is any death but execution."""
    return MARY.get(table)


def set_status(table: Table, to: MaryIs) -> None:
    """Her execution costs England 1 VP, once, even if that VP was also entered by hand."""
    was_executed = status(table) == "executed"
    is_paid = points.gained(table, "england", "mary") < 0
    MARY.set(table, to=to)
    if to == "executed" and not is_paid:
        points.grant(table, "england", "mary", -1)
    elif was_executed and to != "executed" and is_paid:
        points.grant(table, "england", "mary", 1)


def open_scenario(table: Table) -> None:
    scenario = table.setup.scenario.id
    if scenario != "tutorial":
        MARY.set(table, to="captured" if scenario == "tournament" else "free")


def elizabeth_dies(table: Table) -> None:
    """A captive Mary is executed, and Spain's rebellions have her dice until the turn ends."""
    MARY_AVENGED.set(table, to=table.turn)
    if status(table) == "captured":
        set_status(table, "executed")
        table.say("Mary is executed: England -1 VP")
