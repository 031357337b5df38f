"""Intercepting an enemy, or avoiding battle, by land or sea."""

from typing import Annotated

from tracker.games.virgin_queen.powers import Rolls
from tracker.games.virgin_queen.royals.science import has_bonus
from tracker.games.virgin_queen.state import SCIENCE_OWNER
from tracker.rules import dice
from tracker.rules.fields import Choice, Faction, Given, Number
from tracker.rules.procedure import EveryRoll, Inputs, Outcome, procedure
from tracker.state.table import Table

NEEDED = 9
CIRCUMSTANCES = {
    "own-cavalry": "with Ottoman cavalry",
    "enemy-cavalry": "against Ottoman cavalry",
    "galleons": "galleons or the Armada in the Mediterranean",
}


def telescope_in_play(table: Table, given: Given) -> bool:
    return SCIENCE_OWNER.is_set(table, "telescope")


class Interception(Inputs):
    rating: Annotated[int, Number("Battle rating", high=9, stop=True, help="The best leader's")] = 0
    rolls: Rolls = None
    modifier: Annotated[int, Number("Other modifiers", -9, 9)] = 0
    by: Annotated[str | None, Faction("Power", stop_if=telescope_in_play)] = None
    case: Annotated[str | None, Choice("Circumstance", CIRCUMSTANCES)] = None


@procedure("Intercept or avoid battle", odds=EveryRoll("rolls", 2))
def interception(table: Table, given: Interception) -> Outcome:
    """Succeeds on 9 or more, with two dice and the leader's battle rating."""
    # RB 13.2 and 13.3 on land, and 16.1 at sea
    pips = dice.pips(table, "rolls", given.rolls, 2, given.by)
    modifier = given.rating + given.modifier
    if given.case:
        change = 1 if given.case == "own-cavalry" else -1
        table.show(f"{change:+} {CIRCUMSTANCES[given.case]}")
        modifier += change
    if has_bonus(table, given.by, "telescope"):
        table.show("+1 for the Telescope. If all its units are lent or minor, add a -1.")
        modifier += 1
    total = pips + modifier
    result = "succeeds" if total >= NEEDED else "fails"
    table.show(f"Rolled {pips} {modifier:+}, against {NEEDED}")
    table.say(f"The attempt to intercept or avoid battle {result}, on {total}")
    return {"result": result, "total": total}
