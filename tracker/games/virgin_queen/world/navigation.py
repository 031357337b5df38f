"""Navigation on the world map: RB 16.1."""

from typing import Annotated

from tracker.games.virgin_queen.powers import MaybeBy, Rolls, full_game
from tracker.games.virgin_queen.royals.science import has_bonus
from tracker.games.virgin_queen.world import captains
from tracker.rules import dice
from tracker.rules.fields import Number
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table


class Navigation(Inputs):
    by: MaybeBy = None
    rating: Annotated[int, Number("Navigation rating", -9, 9, stop=True)] = 0
    rolls: Rolls = None
    captain: captains.Named = None


@procedure("Navigation check", offered=full_game)
def navigation(table: Table, given: Navigation) -> Outcome:
    """For a hazardous passage, or against a trade wind. Read the total on the Navigation Table."""
    total = dice.pips(table, "rolls", given.rolls, 2, given.by) + given.rating
    if has_bonus(table, given.by, "map-projection"):
        table.show("+1 for Map Projection")
        total += 1
    if given.captain == "murat":
        table.show("Murat Reis is never eliminated: he goes to the turn track instead.")
    table.say(f"Navigation check: read {total} on the Navigation Table")
    return {"total": total}
