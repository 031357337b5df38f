"""Attrition by land and sea, the South Cape and discoveries."""

from typing import Annotated

from tracker.games.conquistador import areas, common
from tracker.games.conquistador.areas import MaybeArea
from tracker.games.conquistador.common import ODDS, By, Die, flag, roll
from tracker.rules import printed_tables
from tracker.rules.fields import Choice, Force, Given, Number, YesNo
from tracker.rules.procedure import EveryRoll, Inputs, Outcome, Reading, procedure
from tracker.state.table import Table

DISCOVERED = "discovered/"
ROUNDED = "cape/"  # cape/NATION: it has scored for the Cape
TERRAIN = {"forest": 1, "jungle": 1, "rough": 2, "coast": -1, "island": -1, "river": -1, "lake": -1}
CAPE_ON, CAPE_VP = 2, 15
Loses = Annotated[Force, areas.losses("Loses")]
LOSS_ODDS = EveryRoll(apart=True, ignore=("loses",))


def hex_level(table: Table, given: Given) -> int | None:
    level = (
        printed_tables.known(table, "areas", given["area"], "Attrition")
        if "area" in given
        else None
    )
    changes = {TERRAIN[kind] for kind in given.get("terrain", [])}
    return None if level is None else max(1, min(5, level + sum(changes)))


class Attrition(Inputs):
    by: By
    area: MaybeArea = None
    terrain: Annotated[list[str], Choice("Terrain", tuple(TERRAIN), "terrain", many=True)] = []
    level: Annotated[
        int,
        Number(
            "The hex's level",
            1,
            5,
            stop=True,
            fill=hex_level,
            help="The area's, +1 forest or jungle, +2 rough, -1 by water",
        ),
    ]
    die: Die = None
    pathfinder: Annotated[bool, YesNo("Pathfinder", help="-1, north of the Aztec Empire")] = False
    loses: Loses = {}


@procedure("Land attrition", odds=LOSS_ODDS)
def attrition(table: Table, given: Attrition) -> Outcome:
    """One die for a hex. A kind of unit that is not there is ignored."""
    total = roll(table, given.die, given.by, (-given.pathfinder, "pathfinder"))
    result = str(common.look_up(table, "attrition", total, given.level))
    times = 2 if result.startswith("2") else 1
    soldiers = times if table.option("two-cs") == "two-each" else 1
    usual = {"colonist": times * ("C" in result), "soldier": soldiers * ("S" in result)}
    if given.area in areas.occupied(table, given.by):
        usual = {
            k: min(n, areas.has(table, given.by, f"{k}s", given.area)) for k, n in usual.items()
        }
    lost = areas.apply_losses(table, given.by, given.area, usual, given.loses, result != "none")
    if result == "All" and not given.loses:
        table.warn("Everything in the hex is lost: take it off the counts.")
        lost = "all in the hex"
    if "*" in result:
        table.show("The asterisk may kill a leader there: see your rules.")
    table.say(f"Attrition, {result}: {table.name(given.by)} loses {lost}")
    return {"result": result}


class NavalAttrition(Reading):
    by: By
    bounds: Annotated[int, Number("Bounds sailed", 1, 99, help="9 if beyond those bought")]
    die: Die = None
    loses: Loses = {}


@procedure("Naval attrition", odds=LOSS_ODDS)
def naval_attrition(table: Table, given: NavalAttrition) -> Outcome:
    """One die for an expedition. Beyond its bounds it rolls on 9+, twice if over 9."""
    column = common.column_for(table, "naval-attrition", given.bounds)
    place = common.locate(table, "naval-attrition", roll(table, given.die, given.by), column)
    result = None if given.loses else printed_tables.wish(table, *place)
    usual = {"C": {"colonist": 1}, "S": {"soldier": 1}}.get(str(result), {})
    lost = areas.apply_losses(table, given.by, None, usual, given.loses, result != "none")
    table.say(f"Naval attrition, {result or '?'}: {table.name(given.by)} loses {lost}")
    return {"result": result}


class Cape(Inputs):
    by: By
    explorer: Annotated[bool, flag("With an explorer", "15 VP, once, for all but England")] = False
    die: Die = None


@procedure("Round the South Cape", odds=ODDS)
def cape(table: Table, given: Cape) -> Outcome:
    """It is passed on 1 or 2, which gives a rutter. With a rutter no roll is needed."""
    by = given.by
    has_rutter = table.value(by, "rutter") == "yes" and not table.standalone
    passes = has_rutter or roll(table, given.die, by) <= CAPE_ON
    table.say(f"{table.name(by)} {'rounds' if passes else 'fails to round'} the South Cape")
    if passes:
        table.set(by, "rutter", "yes")
    if passes and given.explorer and by != "england" and not table.get(ROUNDED + by):
        table.put(ROUNDED + by, True)
        table.add(by, "vp", CAPE_VP)
    return {"result": "passes" if passes else "fails"}


def undiscovered(table: Table, given: Given) -> dict[str, str]:
    return {
        k: x for k, x in table.row_names("discoveries").items() if not table.get(DISCOVERED + k)
    }


class Discovery(Reading):
    by: By
    what: Annotated[str, Choice("Discovers", undiscovered, "undiscovered place")]


@procedure("Score a discovery", offered=lambda table: bool(undiscovered(table, {})))
def discover(table: Table, given: Discovery) -> None:
    """Hudson's Bay, the Mississippi and the Great Lakes are left, for the first to find each."""
    vp = int(printed_tables.need(table, "discoveries", given.what, "VP"))
    table.say(f"{table.name(given.by)} discovers {undiscovered(table, {})[given.what]}: {vp} VP")
    table.put(DISCOVERED + given.what, given.by)
    table.add(given.by, "vp", vp)
