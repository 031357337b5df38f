"""Mary Queen of Scots: RB 23.3."""

from typing import Annotated, get_args

from tracker.games.virgin_queen import points
from tracker.games.virgin_queen.powers import full_game
from tracker.games.virgin_queen.state import MARY, MARY_AVENGED, MaryIs
from tracker.rules import once
from tracker.rules.fields import Choice
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table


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
        points.grant(table, "england", "mary", 1)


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
    table.say("Mary is executed, which costs England 1 VP")


def aids_assassin(table: Table) -> bool:
    return status(table) == "captured"


def aids_rebellion(table: Table) -> bool:
    return status(table) == "captured" or MARY_AVENGED.get(table) == table.turn


class Fate(Inputs):
    is_: Annotated[
        MaryIs,
        Choice("She is", get_args(MaryIs), "fate", help="Dead is in childbirth, and costs no VP"),
    ]


@procedure("Mary Queen of Scots", id="mary", offered=full_game)
def fate(table: Table, given: Fate) -> None:
    """She is captured if Scottish Lords Rebel gives Scotland to England or the Protestant."""
    before = status(table)
    if given.is_ == "executed" and before not in ("captured", None):
        table.warn(f"England can execute her only while she is captured, and she was {before}.")
    set_status(table, given.is_)
    table.say(f"Mary is {given.is_}")
