"""Rolls on the world map: navigation (RB 16.1) and the treasure fleet (23.2)."""

from typing import Annotated

from tracker.games.virgin_queen import captains
from tracker.games.virgin_queen.powers import MaybeBy, Rolls, full_game
from tracker.games.virgin_queen.science import has_bonus
from tracker.rules import dice
from tracker.rules.fields import Number, YesNo
from tracker.rules.procedure import EveryRoll, Inputs, Outcome, procedure
from tracker.state.table import Table

FLEET_ZONES = {
    1: "North Atlantic",
    2: "North Atlantic",
    3: "Antilles",
    4: "Antilles",
    5: "Spanish Main",
    6: "Spanish Main",
}


class Navigation(Inputs):
    by: MaybeBy = None
    rating: Annotated[int, Number("Navigation rating", -9, 9, stop=True)] = 0
    rolls: Rolls = None
    captain: captains.Named = None


@procedure("Navigation check", offered=full_game, later=True)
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


class Sailing(Inputs):
    rolls: Rolls = None
    philippines: Annotated[bool, YesNo("Spain has the Philippines", asked=True)] = False


@procedure("Find the treasure fleet", offered=full_game, odds=EveryRoll("rolls"), later=True)
def fleet_zone(table: Table, given: Sailing) -> Outcome:
    """Spain first adds a treasure, and ships 2 of them, or 3 with two escorts."""
    face = dice.pips(table, "rolls", given.rolls, 1, "spain")
    zone = FLEET_ZONES[face]
    if face == 6:
        table.offer("philippines", "Does Spain hold the Philippines?", "no")
        if given.philippines:
            zone = "Mexican Coast"
    table.show("England may reroll once, with an informant in Spain and a captain in these seas.")
    table.say(f"The treasure fleet appears: {zone}")
    return {"result": zone}
