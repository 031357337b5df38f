"""Charters, the South Cape and discoveries."""

from typing import Annotated

from tracker import words
from tracker.games.conquistador import common
from tracker.games.conquistador.common import ODDS, By, Die, modifier_if, roll
from tracker.games.conquistador.economy.books import book, made_profit
from tracker.games.conquistador.state import DISCOVERED_BY, SCORED_FOR_CAPE
from tracker.rules import printed_tables
from tracker.rules.fields import Choice, Given, YesNo
from tracker.rules.procedure import Inputs, InputsWithCells, Outcome, procedure
from tracker.state.table import Table

INVESTMENT = 5  # ducats, for a better chance of charters, 16.2.1 B
FIRST_CHARTERS = 5  # the turn, 16.2.1
CAPE_PASSED_UP_TO = 2  # on a die, SPI 7.52
CAPE_VP = 15  # 19


Profit = Annotated[bool, YesNo("Profit last turn", fill=common.from_campaign(made_profit))]


class Charter(Inputs):
    by: Annotated[str, common.next_nation_field("charter")]
    profit: Profit = False
    invest: Annotated[bool, YesNo("Invest 5 ducats", stop=True, help="+1")] = False
    die: Die = None


# 16.2.1
@procedure("Roll for charters", odds=ODDS, queue=common.yet_to("charter"))
def charter(table: Table, given: Charter) -> Outcome:
    """From turn 5. The books know whether last turn made a profit."""
    common.do_once(table, "charter", f"{table.name(given.by)}'s roll for charters", given.by)
    if table.turn < FIRST_CHARTERS and not table.standalone:
        table.warn(f"Charters are rolled for from turn {FIRST_CHARTERS}.")
    if given.invest:
        book(table, given.by, "purchases", -INVESTMENT, "invest")
    profit = modifier_if(given.profit, 1, "profit")
    investment = modifier_if(given.invest, 1, "invested")
    total = common.roll(table, given.die, given.by, profit, investment)
    result = int(common.look_up(table, "charter", total))
    table.add(given.by, "charters", result)
    table.say(f"{table.name(given.by)} is granted {words.count(result, 'charter')}")
    return {"result": result}


class Cape(Inputs):
    by: By
    explorer: Annotated[
        bool, YesNo("With an explorer", stop=True, help="15 VP, once, for all but England")
    ] = False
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


class Discovery(InputsWithCells):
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
