"""Charters, the South Cape and discoveries."""

from typing import Annotated

from tracker import words
from tracker.games.conquistador import common
from tracker.games.conquistador.common import ODDS, By, Die, roll
from tracker.games.conquistador.economy.books import book, made_profit
from tracker.games.conquistador.state import DISCOVERED_BY, SCORED_FOR_CAPE
from tracker.rules import dice, printed_tables
from tracker.rules.fields import Choice, Dice, Faction, Given, Roster, Row, YesNo
from tracker.rules.procedure import Inputs, InputsWithCells, OneOrAll, Outcome, procedure
from tracker.rules.sealed import is_shared_screen
from tracker.state.table import Table

INVESTMENT = 5  # ducats, for a better chance of charters, 16.2.1 B
FIRST_CHARTERS = 5  # the turn, 16.2.1
CAPE_PASSED_UP_TO = 2  # on a die, SPI 7.52
CAPE_VP = 15  # 19


Profit = Annotated[bool, YesNo("Profit last turn", fill=common.from_campaign(made_profit))]


class OneCharterRoll(Inputs):
    by: Annotated[str, common.next_nation_field("charter")]
    profit: Profit = False
    invest: Annotated[bool, YesNo("Invest 5 ducats", stop=True, help="+1")] = False
    die: Die = None


def charter_rows(table: Table, given: Given) -> list[Row]:
    rows = []
    for nation in common.waiting(table, "charter") or table.order:
        notes = ["+1 profit"] if made_profit(table, nation) else []
        if nation in given.get("investors", ()):
            notes.append("+1 invested")
        rows.append(Row(nation, table.name(nation), ", ".join(notes)))
    return rows


class Charters(OneCharterRoll):
    investors: Annotated[
        list[str], Faction("Who invests", many=True, help="Each pays 5 ducats for +1")
    ] = []
    dice: Annotated[
        dict[str, list[int]],
        Roster(Dice("Die"), charter_rows, Table.names_by_id),
    ]


def grant(
    table: Table, nation: str, die: list[int] | None, key: str, profit: bool, invests: bool
) -> int:
    """Roll for one nation's charters, and return how many it gets."""
    who = table.name(nation)
    common.do_once(table, "charter", f"{who}'s roll for charters", nation)
    if invests:
        book(table, nation, "purchases", -INVESTMENT)
    bonuses = [why for why, applies in (("profit", profit), ("invested", invests)) if applies]
    natural = dice.pips(table, key, die, 1, nation)
    table.show(" +1 ".join([f"{who}: die {natural}", *bonuses]))
    result = int(common.look_up(table, "charter", natural + len(bonuses)))
    table.add(nation, "charters", result)
    table.say(f"{who} is granted {words.count(result, 'charter')}")
    return result


# 16.2.1
@procedure(
    "Roll for charters",
    synonyms=("charters",),
    rows=OneOrAll(OneCharterRoll, is_shared_screen),
    odds=ODDS,
    queue=common.yet_to("charter"),
)
def charter(table: Table, given: Charters) -> Outcome:
    """From turn 5, each nation rolls a die. The tracker adds 1 if last turn made a profit.
    To invest 5 ducats for another 1, go up to that line before you roll."""
    if table.turn < FIRST_CHARTERS and not table.standalone:
        table.warn(f"Charters are rolled for from turn {FIRST_CHARTERS}.")
    if given.by:
        return {"result": grant(table, given.by, given.die, "die", given.profit, given.invest)}
    results = {}
    for nation in [row.key for row in charter_rows(table, {})]:
        profit = made_profit(table, nation)
        die = given.dice.get(nation)
        results[nation] = grant(table, nation, die, nation, profit, nation in given.investors)
    return {"results": results}


class Cape(Inputs):
    by: By
    explorer: Annotated[
        bool, YesNo("With an explorer", stop=True, help="15 VP, once, for all but England")
    ] = False
    die: Die = None


# SPI 7.52, 7.53
@procedure("Round the South Cape", odds=ODDS)
def cape(table: Table, given: Cape) -> Outcome:
    """The Cape is passed on 1 or 2, which gives a rutter. With a rutter no roll is needed."""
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
