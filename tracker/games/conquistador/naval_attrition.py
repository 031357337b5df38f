"""What a voyage costs an expedition."""

from typing import Annotated

from tracker.games.conquistador import areas, common
from tracker.games.conquistador.common import By, Die, roll
from tracker.rules import printed_tables
from tracker.rules.fields import Force, Number
from tracker.rules.procedure import EveryRoll, Outcome, Reading, procedure
from tracker.state.table import Table

Loses = Annotated[Force, areas.losses("Loses")]
LOSS_ODDS = EveryRoll(apart=True, ignore=("loses",))


class NavalAttrition(Reading):
    by: By
    bounds: Annotated[int, Number("Bounds sailed", 1, 99, help="9 if beyond those bought")]
    die: Die = None
    loses: Loses = {}


# SPI 9.0
@procedure("Naval attrition", odds=LOSS_ODDS)
def naval_attrition(table: Table, given: NavalAttrition) -> Outcome:
    """One die for an expedition. Beyond its bounds it rolls on 9+, twice if over 9."""
    column = common.column_for(table, "naval-attrition", given.bounds)
    total = roll(table, given.die, given.by)
    place = common.locate(table, "naval-attrition", total, column)
    result = None if given.loses else printed_tables.wish(table, *place)
    usual = {"C": {"colonist": 1}, "S": {"soldier": 1}}.get(str(result), {})
    lost = areas.apply_losses(table, given.by, None, usual, given.loses, ask=result != "none")
    table.say(f"Naval attrition, {result or '?'}: {table.name(given.by)} loses {lost}")
    return {"result": result}
