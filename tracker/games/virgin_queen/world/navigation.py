"""Navigation on the world map: RB 16.1."""

from typing import Annotated

from tracker.games.virgin_queen import charts
from tracker.games.virgin_queen.powers import MaybeBy, Rolls, full_game
from tracker.games.virgin_queen.royals.science import has_bonus
from tracker.games.virgin_queen.world import captains
from tracker.rules import dice
from tracker.rules.fields import Number, YesNo
from tracker.rules.procedure import EveryRoll, Inputs, Outcome, procedure
from tracker.state.table import Table


class Navigation(Inputs):
    by: MaybeBy = None
    rating: Annotated[int, Number("Navigation rating", -9, 9, stop=True)] = 0
    rolls: Rolls = None
    captain: captains.Named = None
    damaged: Annotated[
        bool | None, YesNo("Already damaged", help="Optional: more damage ends his voyage")
    ] = None


def suffer(table: Table, given: Navigation, result: str) -> str:
    """Apply a result of the Navigation Table, and say what becomes of the captain."""
    if result == "safe":
        return "gets through safely"
    if result == "eliminated" and given.captain != "murat":  # SB p. 34
        captains.eliminate(table, given.captain)
        return "is removed from the game, with any colony and loot aboard"
    if result == "eliminated" or given.damaged:
        return "goes to the turn track, and loses any colony and loot aboard"
    if given.damaged is None:
        table.show("If he was damaged already, he goes to the turn track and loses all aboard.")
    return "is damaged: flip him, and keep 1 treasure at most"


@procedure("Navigation check", offered=full_game, odds=EveryRoll("rolls", 2))
def navigation(table: Table, given: Navigation) -> Outcome:
    """For a captain who crosses a hazardous passage, or sails against a trade wind."""
    captains.check_in_game(table, given.captain)
    total = dice.pips(table, "rolls", given.rolls, 2, given.by) + given.rating
    if has_bonus(table, given.by, "map-projection"):
        table.show("+1 for Map Projection")
        total += 1
    result = charts.result_for(table, "navigation", total)
    whose = f"{table.name(given.by)}'s" if given.by else "The"
    name = captains.every_captain(table)[given.captain].name if given.captain else ""
    who = f"{whose} captain {name}".strip()
    table.say(f"{who} rolls {total} for navigation, and {suffer(table, given, result)}")
    return {"total": total, "result": result}
