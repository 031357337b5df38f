"""Mary Queen of Scots: RB 23.3."""

from tracker.games.virgin_queen import points
from tracker.games.virgin_queen.state import MARY, MARY_AVENGED, MaryIs
from tracker.rules import once
from tracker.state.table import Table

IN_WORDS: dict[MaryIs, str] = {
    "free": "Mary is free",
    "captured": "England captures Mary",
    "executed": "England executes Mary, which costs it 1 VP",
    "dead": "Mary dies",
}


def status(table: Table) -> MaryIs | None:
    """Give Mary's status, or None if it is unknown. "dead" is any death but execution."""
    return MARY.get(table)


def set_status(table: Table, to: MaryIs) -> None:
    """Set Mary's status. Her execution costs England 1 VP, unless that has been paid."""
    was_executed = status(table) == "executed"
    is_paid = points.gained(table, "england", "mary") < 0
    once.record(table, "mary", f"That Mary is {to}", field="is", already=status(table) == to)
    MARY.set(table, to=to)
    if to == "executed" and not is_paid:
        points.grant_once(table, "england", "mary", -1)
    elif was_executed and to != "executed" and is_paid:
        points.add_bonus(table, "england", points.bonus_name(table, "mary"), 1)


def open_scenario(table: Table) -> None:
    scenario = table.setup.scenario.id
    if scenario != "tutorial":
        MARY.set(table, to="captured" if scenario == "tournament" else "free")


def elizabeth_dies(table: Table) -> None:
    """Execute a captive Mary, and give Spain's rebellions her dice until the turn ends."""
    MARY_AVENGED.set(table, to=table.turn)
    if status(table) == "captured":
        execute(table)


def execute(table: Table) -> None:
    set_status(table, "executed")
    table.say(IN_WORDS["executed"])


def aids_assassin(table: Table) -> bool:
    return status(table) == "captured"


def aids_rebellion(table: Table) -> bool:
    return status(table) == "captured" or MARY_AVENGED.get(table) == table.turn


def change_status(table: Table, to: MaryIs) -> None:
    before = status(table)
    if to == "executed" and before not in ("captured", None):
        table.warn(f"England can execute her only while she is captured, and she was {before}.")
    set_status(table, to)
    table.say(IN_WORDS[to])
