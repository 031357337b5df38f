"""The resource segment: resources, furs, fisheries, tribute and smuggling."""

from collections import Counter
from typing import Annotated

from tracker.games.conquistador import areas, books, common, furs
from tracker.games.conquistador.areas import CARIBBEAN, has
from tracker.games.conquistador.books import book
from tracker.games.conquistador.common import ODDS, Die, Turn, per_nation
from tracker.games.conquistador.planning import has_seas
from tracker.rules import printed_tables
from tracker.rules.fields import Each, Faction, Given, Number
from tracker.rules.procedure import Inputs, Outcome, Reading, procedure
from tracker.state.table import Table
from tracker.words import listed

MOST_IN_AREA = 20
BANKS = "fisheries-closed"
OPEN_BANKS, CLOSED_BANKS, TRIBUTE = 1, 3, 2  # times the resource level
FULL_TRADE_TURN = 7


def mines(table: Table, nation: str, area: str) -> int:
    at_potosi = (
        table.count(nation, "potosi")
        and printed_tables.need(table, "potosi", "potosi", "Area") == area
    )
    return has(table, nation, "mines", area) + bool(at_potosi)


def resources(table: Table, nation: str, level: int) -> int:
    total, room = 0, Counter[str]()
    for area in areas.sheet_of(table, nation, "colonists") | areas.sheet_of(
        table, nation, "slaves"
    ):
        where = f"{table.name(nation)} in {areas.name(table, area)}"
        if areas.has_free_town(table, area):
            table.show(f"{where}: nothing, while a Spanish town is free")
            continue
        whole = "caribbean" if area in CARIBBEAN else "maritime" if area == "newfoundland" else area
        count = sum(has(table, nation, column, area) for column in ("colonists", "slaves"))
        count -= mines(table, nation, area) + has(table, nation, "idle", area)
        count = max(0, min(count, MOST_IN_AREA - room[whole]))
        room[whole] += count
        mined = any(mines(table, each, area) for each in table.factions)
        each = 1 if mined else level
        double = 2 if count and printed_tables.need(table, "areas", area, "Double") == "yes" else 1
        table.show(f"{where}: {count} × {each}{' (a mine)' * mined}{' × 2' * (double - 1)}")
        total += count * each * double
    return total


def closer(table: Table) -> str | None:
    """Who has closed the banks. They open by themselves when a rival lands."""
    nation: str | None = table.get(BANKS)
    there = {each for each in table.factions if "newfoundland" in areas.occupied(table, each)}
    keeps_sheet = bool(nation and areas.occupied(table, nation))
    return None if there - {nation} or (keeps_sheet and not there) else nation


def master(table: Table) -> str | None:
    """Who has the most ships in the Command of the Seas."""
    ships = {
        n: table.count(n, "seas-caravel") + table.count(n, "seas-carrack") for n in table.order
    }
    most = [nation for nation in ships if ships[nation] == max(ships.values())]
    return most[0] if len(most) == 1 and has_seas(table) else None


def take_tribute(table: Table, level: int) -> None:
    if lord := master(table):
        for nation in table.order:
            if nation != lord and areas.in_caribbean(table, nation):
                paid = min(TRIBUTE * level, table.count(nation, "treasury"))
                books.transfer(table, nation, lord, paid)
                table.say(f"{table.name(nation)} pays {table.name(lord)} {paid} in tribute")


class Income(Reading):
    totals: Annotated[
        dict[str, int], Each(Number("", high=9999, help="A total, in place of the nation's sheet"))
    ]
    turn: Turn


@procedure("Bank income", instant=True)
def income(table: Table, given: Income) -> Outcome:
    """Resources, furs and fisheries for every nation from its sheet, and then any tribute."""
    level = int(printed_tables.need(table, "resources", given.turn, "Level"))
    common.do_once(table, "income", given.turn)
    pelts = Counter[str]()
    for area in table.printed("furs").rows:
        pelts.update(furs.shares(table, area, level))
    closed, totals = closer(table), {}
    for nation in table.order:
        if nation in given.totals:
            lines = {"resources": given.totals[nation]}
        else:
            banks = CLOSED_BANKS * (nation == closed) if closed else OPEN_BANKS
            lines = {"resources": resources(table, nation, level), "furs": pelts[nation]}
            lines["fisheries"] = banks * level
        for category, ducats in lines.items():
            book(table, nation, category, ducats, turn=given.turn)
        totals[nation] = sum(lines.values())
        table.show(f"{table.name(nation)}: {listed(lines)}")
    table.say(f"Income: {per_nation(table, table.order, totals.get)}")
    take_tribute(table, level)
    return {"income": totals}


class Fisheries(Inputs):
    closed: Annotated[str, Faction("Closed by", lambda table, given: [*table.factions, "none"])]


@procedure("Close or open the fisheries")
def fisheries(table: Table, given: Fisheries) -> None:
    """A nation alone on Newfoundland may take three times the level, and the others nothing."""
    table.put(BANKS, None if given.closed == "none" else given.closed)
    if given.closed == "none":
        table.say("The fisheries are open")
        return
    table.say(f"{table.name(given.closed)} closes the fisheries")
    if closer(table) is None:
        table.warn("By the sheets it is not alone on Newfoundland, so they stay open for now.")


def fleet_bonus(table: Table, nation: str) -> int:
    strength = {
        n: 2 * table.count(n, "seas-caravel") + 8 * table.count(n, "seas-carrack")
        for n in table.order
    }
    own = strength.pop(nation)
    if len(table.factions) == 4 and own > sum(strength.values()):
        return 2
    richest = sorted(strength, key=lambda rival: -table.count(rival, "treasury"))[:2]
    return int(own > sum(strength[rival] for rival in richest))


def smuggler(table: Table, given: Given) -> str | None:
    return master(table)


class Smuggling(Inputs):
    by: Annotated[str, Faction("Nation", fill=smuggler)]
    turn: Turn
    bonus: Annotated[int, Number("Fleet bonus", high=2, fill=common.from_campaign(fleet_bonus))] = 0
    die: Die = None


@procedure("Smuggling", odds=ODDS, offered=has_seas)
def smuggling(table: Table, given: Smuggling) -> Outcome:
    """For the nation with the most ships in the Command of the Seas."""
    if not table.standalone and given.by != master(table):
        table.warn(f"{table.name(given.by)} does not have the most ships there.")
    early = min(0, given.turn - FULL_TRADE_TURN)
    total = common.roll(table, given.die, given.by, (early, "early"), (given.bonus, "fleet"))
    result = int(common.look_up(table, "smuggling", total))
    book(table, given.by, "smuggling", result, turn=given.turn)
    common.do_once(table, "smuggling", given.turn, by_sheets=False)
    table.say(f"{table.name(given.by)} makes {result} by smuggling")
    return {"result": result}
