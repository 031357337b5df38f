"""Land attrition, the South Cape and discoveries."""

from typing import Annotated

from tracker.games.conquistador import areas, common
from tracker.games.conquistador.areas import MaybeArea
from tracker.games.conquistador.common import ODDS, By, Die, flag, modifier_if, roll
from tracker.games.conquistador.state import DISCOVERED_BY, SCORED_FOR_CAPE
from tracker.rules import printed_tables
from tracker.rules.fields import Choice, Force, Given, Number, YesNo
from tracker.rules.procedure import EveryRoll, Inputs, Outcome, Reading, procedure
from tracker.state.table import Table

# What terrain adds to the attrition level. SPI 12.21 to 12.23
TERRAIN = {"forest": 1, "jungle": 1, "rough": 2, "coast": -1, "island": -1, "river": -1, "lake": -1}
CAPE_PASSED_UP_TO = 2  # on a die, SPI 7.52
CAPE_VP = 15  # 19

Loses = Annotated[Force, areas.losses("Loses")]
LOSS_ODDS = EveryRoll(apart=True, ignore=("loses",))


def hex_level(table: Table, given: Given) -> int | None:
    """The area's attrition level as terrain changes it, from 1 to 5 (SPI 12.2)."""
    if "area" not in given:
        return None
    level = printed_tables.known(table, "areas", given["area"], "Attrition")
    if level is None:
        return None
    # A set, since each change counts once: a river on the coast is still -1.
    changes = {TERRAIN[kind] for kind in given.get("terrain", [])}
    return max(1, min(5, level + sum(changes)))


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


def usual_losses(table: Table, given: Attrition, result: str) -> Force:
    """C is a colonist and S a soldier. An option says whether the 2 of 2CS is for both."""
    colonists = 1 if "C" in result else 0
    soldiers = 1 if "S" in result else 0
    if result.startswith("2"):
        colonists *= 2
        if table.option("two-cs") == "two-each":
            soldiers *= 2
    if given.area in areas.occupied(table, given.by):  # SPI 12.4
        colonists = min(colonists, areas.has(table, given.by, "colonists", given.area))
        soldiers = min(soldiers, areas.has(table, given.by, "soldiers", given.area))
    return {"colonist": colonists, "soldier": soldiers}


# SPI 12.4, on the variant's table in 12
@procedure("Land attrition", odds=LOSS_ODDS)
def attrition(table: Table, given: Attrition) -> Outcome:
    """One die for a hex. A kind of unit that is not there is ignored."""
    pathfinder = modifier_if(given.pathfinder, -1, "pathfinder")  # 16.5.5
    total = roll(table, given.die, given.by, pathfinder)
    result = str(common.look_up(table, "attrition", total, given.level))
    usual = usual_losses(table, given, result)
    lost = areas.apply_losses(table, given.by, given.area, usual, given.loses, ask=result != "none")
    if result == "All" and not given.loses:
        table.warn("Everything in the hex is lost: take it off the counts.")
        lost = "all in the hex"
    if "*" in result:
        table.show("The asterisk may kill a leader there: see your rules.")
    table.say(f"Attrition, {result}: {table.name(given.by)} loses {lost}")
    return {"result": result}


class Cape(Inputs):
    by: By
    explorer: Annotated[bool, flag("With an explorer", "15 VP, once, for all but England")] = False
    die: Die = None


# SPI 7.52, 7.53
@procedure("Round the South Cape", odds=ODDS)
def cape(table: Table, given: Cape) -> Outcome:
    """It is passed on 1 or 2, which gives a rutter. With a rutter no roll is needed."""
    by = given.by
    has_rutter = table.value(by, "rutter") == "yes" and not table.standalone
    passes = has_rutter or roll(table, given.die, by) <= CAPE_PASSED_UP_TO
    if not passes:
        table.say(f"{table.name(by)} fails to round the South Cape")
        return {"result": "fails"}
    table.say(f"{table.name(by)} rounds the South Cape")
    table.set(by, "rutter", "yes")
    if given.explorer and by != "england" and not SCORED_FOR_CAPE.get(table, by):  # 19
        SCORED_FOR_CAPE.set(table, by, to=True)
        table.add(by, "vp", CAPE_VP)
    return {"result": "passes"}


def undiscovered(table: Table, given: Given) -> dict[str, str]:
    places = table.row_names("discoveries")
    return {place: name for place, name in places.items() if not DISCOVERED_BY.get(table, place)}


class Discovery(Reading):
    by: By
    what: Annotated[str, Choice("Discovers", undiscovered, "undiscovered place")]


# SPI 18.1, and 19
@procedure("Score a discovery", offered=lambda table: bool(undiscovered(table, {})))
def discover(table: Table, given: Discovery) -> None:
    """Hudson's Bay, the Mississippi and the Great Lakes are left, for the first to find each."""
    vp = int(printed_tables.need(table, "discoveries", given.what, "VP"))
    table.say(f"{table.name(given.by)} discovers {undiscovered(table, {})[given.what]}: {vp} VP")
    DISCOVERED_BY.set(table, given.what, to=given.by)
    table.add(given.by, "vp", vp)
