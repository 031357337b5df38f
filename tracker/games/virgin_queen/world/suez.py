"""The Suez Canal: RB 23.1."""

from typing import Annotated

from tracker.games.virgin_queen import points
from tracker.games.virgin_queen.powers import Rolls
from tracker.games.virgin_queen.royals.science import has_bonus
from tracker.games.virgin_queen.state import SUEZ_BUILT, SUEZ_FAILURES
from tracker.rules import dice
from tracker.rules.fields import Number
from tracker.rules.procedure import EveryRoll, Inputs, Outcome, procedure
from tracker.state.table import Table

BUILDER = "ottoman"
NEEDED = 6
FOR_EXCAVATION = 2
VP = 2


def cards(table: Table, power: str) -> int:
    """Count the cards that the canal adds to a power's deal."""
    return 1 if power == BUILDER and SUEZ_BUILT.get(table) else 0


def standing(table: Table) -> list[str]:
    if SUEZ_BUILT.get(table):
        return ["The Suez Canal is built: Ottoman +1 card"]
    failures = SUEZ_FAILURES.get(table)
    return [f"Suez Canal: +{failures} to the next try"] if failures else []


def build(table: Table) -> None:
    SUEZ_BUILT.set(table, to=True)
    table.show("Ottoman expeditions now start undamaged, and may carry colonies.")
    table.say(f"The Ottoman builds the Suez Canal, for {VP} VP and a card each turn")


class Digging(Inputs):
    rolls: Rolls = None
    failures: Annotated[
        int, Number("Earlier failures", high=9, fill=lambda table, given: SUEZ_FAILURES.get(table))
    ]


@procedure(
    "Dig the Suez Canal",
    offered=lambda table: not SUEZ_BUILT.get(table),
    odds=EveryRoll("rolls"),
)
def suez(table: Table, given: Digging) -> Outcome:
    """The Grand Vizier's try: a die, +1 for each failure and +2 for Excavation. It needs 6."""
    pips = dice.pips(table, "rolls", given.rolls, 1, BUILDER)
    excavation = FOR_EXCAVATION if has_bonus(table, BUILDER, "excavation") else 0
    total = pips + given.failures + excavation
    science = f", {excavation:+} Excavation" if excavation else ""
    table.show(f"Rolled {pips}, {given.failures:+} for failures{science}, against {NEEDED}")
    if total < NEEDED:
        SUEZ_FAILURES.set(table, to=given.failures + 1)
        table.say(f"The Ottoman rolls {total} for the Suez Canal, and does not finish it")
        return {"result": "fails", "total": total}
    if not points.gained(table, BUILDER, "suez"):
        points.grant_once(table, BUILDER, "suez", VP)
    build(table)
    return {"result": "built", "total": total}
