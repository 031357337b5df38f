"""The resource segment: resources, furs, fisheries, tribute and smuggling."""

from collections import Counter
from typing import Annotated

from tracker.games.conquistador import areas, books, common, furs
from tracker.games.conquistador.areas import has
from tracker.games.conquistador.battle import CARAVEL_ATTACK, CARRACK
from tracker.games.conquistador.books import book
from tracker.games.conquistador.common import NOBODY, ODDS, Die, Turn, per_nation
from tracker.games.conquistador.planning import has_seas
from tracker.games.conquistador.state import FISHERIES_CLOSED_BY, FISHERIES_LEFT_OPEN
from tracker.rules import printed_tables
from tracker.rules.fields import Each, Faction, Given, Number
from tracker.rules.procedure import Inputs, Outcome, Reading, procedure
from tracker.state.table import Table
from tracker.words import listed

MOST_IN_AREA = 20  # colonists of one nation who draw resources, SPI 14.21
FULL_TRADE_TURN = 7  # smuggling is 1 lower for each turn before it, 28.3 B

# Times the resource level
OPEN_FISHERIES = 1  # 25.3
CLOSED_FISHERIES = 3  # 25.4
TRIBUTE = 2  # 28.3 A


def mines(table: Table, nation: str, area: str) -> int:
    """Those that it works in an area, with Potosi."""
    count = has(table, nation, "mines", area)
    works_potosi = table.count(nation, "potosi") > 0
    if works_potosi and printed_tables.need(table, "potosi", "potosi", "Area") == area:
        count += 1
    return count


def producers(table: Table, nation: str, area: str) -> int:
    """Its colonists and slaves who are neither at a mine (SPI 13.16) nor idle."""
    people = has(table, nation, "colonists", area) + has(table, nation, "slaves", area)
    return max(0, people - mines(table, nation, area) - has(table, nation, "idle", area))


def resources(table: Table, nation: str, level: int) -> int:
    """The ducats that its colonists draw (SPI 14.2)."""
    settled = areas.sheet_of(table, nation, "colonists") | areas.sheet_of(table, nation, "slaves")
    counted = Counter[str]()  # by whole area, towards its limit
    total = 0
    for area in settled:
        where = f"{table.name(nation)} in {areas.name(table, area)}"
        if areas.has_free_town(table, area):  # 27.3.10
            table.show(f"{where}: nothing, while a Spanish town is free")
            continue
        whole = areas.whole_area(area)
        count = min(producers(table, nation, area), MOST_IN_AREA - counted[whole])
        counted[whole] += count
        if any(mines(table, each, area) for each in table.factions):  # SPI 13.16
            ducats = count
            working = f"{count} × 1 (a mine)"
        else:
            ducats = count * level
            working = f"{count} × {level}"
        if count and printed_tables.need(table, "areas", area, "Double") == "yes":  # SPI 14.1
            ducats *= 2
            working += " × 2"
        table.show(f"{where}: {working}")
        total += ducats
    return total


def fisheries_closed_by(table: Table) -> str | None:
    """They open by themselves when a rival lands (25.5), or the nation leaves (25.3)."""
    nation = FISHERIES_CLOSED_BY.get(table)
    if nation is None:
        return None
    present = {each for each in table.factions if "newfoundland" in areas.occupied(table, each)}
    if present - {nation}:
        return None
    keeps_a_sheet = bool(areas.occupied(table, nation))
    if keeps_a_sheet and nation not in present:
        return None
    return nation


def alone_on_newfoundland(table: Table) -> str | None:
    present = [each for each in table.factions if "newfoundland" in areas.occupied(table, each)]
    return present[0] if len(present) == 1 else None


def may_close_fisheries(table: Table) -> str | None:
    """A nation that could (25.4), and has not yet said."""
    nation = alone_on_newfoundland(table)
    if nation is None or fisheries_closed_by(table) or FISHERIES_LEFT_OPEN.get(table, nation):
        return None
    return nation


def undecided(table: Table, given: Given) -> list[str]:
    return [each for each in (alone_on_newfoundland(table), NOBODY) if each]


def ask_about_fisheries(table: Table, closed: str | None) -> None:
    """Before they are paid. A command that does not say leaves them as they are."""
    if nation := may_close_fisheries(table):
        text = f"{table.name(nation)} is alone on Newfoundland. Does it close the fisheries?"
        table.offer("newfoundland", f"{text} If not, type none.", nation)
        if closed is None:
            table.warn(f"{table.name(nation)} could have closed the fisheries.")
    if closed:
        declare(table, closed)


def fishing(table: Table, nation: str, level: int) -> int:
    closed_by = fisheries_closed_by(table)
    if closed_by is None:
        return OPEN_FISHERIES * level
    return CLOSED_FISHERIES * level if nation == closed_by else 0


def master(table: Table) -> str | None:
    """Who has the most ships in the Command of the Seas (28.3)."""
    ships = {
        nation: table.count(nation, "seas-caravel") + table.count(nation, "seas-carrack")
        for nation in table.order
    }
    most = [nation for nation in ships if ships[nation] == max(ships.values())]
    return most[0] if len(most) == 1 and has_seas(table) else None


def take_tribute(table: Table, level: int) -> None:
    """The master of the seas takes it from each rival in the Caribbean (28.3 A)."""
    payee = master(table)
    if payee is None:
        return
    for nation in table.order:
        if nation != payee and areas.in_caribbean(table, nation):
            paid = min(TRIBUTE * level, table.count(nation, "treasury"))
            books.transfer(table, nation, payee, paid)
            table.say(f"{table.name(nation)} pays {table.name(payee)} {paid} in tribute")


class Income(Reading):
    totals: Annotated[
        dict[str, int], Each(Number("", high=9999, help="A total, in place of the nation's sheet"))
    ]
    turn: Turn
    newfoundland: Annotated[str | None, Faction("Fisheries closed by", undecided, asked=True)] = (
        None
    )


# SPI 14.0, and 24, 25 and 28.3
@procedure("Bank income", instant=True)
def income(table: Table, given: Income) -> Outcome:
    """Resources, furs and fisheries for every nation from its sheet, and then any tribute."""
    level = int(printed_tables.need(table, "resources", given.turn, "Level"))
    common.do_once(table, "income", given.turn)
    ask_about_fisheries(table, given.newfoundland)
    from_furs = Counter[str]()
    for area in table.printed("furs").rows:
        from_furs.update(furs.shares(table, area, level))
    totals = {}
    for nation in table.order:
        if nation in given.totals:
            lines = {"resources": given.totals[nation]}
        else:
            lines = {
                "resources": resources(table, nation, level),
                "furs": from_furs[nation],
                "fisheries": fishing(table, nation, level),
            }
        for category, ducats in lines.items():
            book(table, nation, category, ducats, turn=given.turn)
        totals[nation] = sum(lines.values())
        table.show(f"{table.name(nation)}: {listed(lines)}")
    table.say(f"Income: {per_nation(table, totals)}")
    take_tribute(table, level)
    return {"income": totals}


class Fisheries(Inputs):
    closed: Annotated[str, Faction("Closed by", common.nations_or_nobody)]


# 25.4
@procedure("Close or open the fisheries")
def fisheries(table: Table, given: Fisheries) -> None:
    """A nation alone on Newfoundland may take three times the level, and the others nothing."""
    declare(table, given.closed)


def declare(table: Table, closed: str) -> None:
    FISHERIES_LEFT_OPEN.clear(table)
    if closed == NOBODY:
        FISHERIES_CLOSED_BY.set(table, to=None)
        if nation := alone_on_newfoundland(table):
            FISHERIES_LEFT_OPEN.set(table, nation, to=True)
        table.say("The fisheries are open")
        return
    FISHERIES_CLOSED_BY.set(table, to=closed)
    table.say(f"{table.name(closed)} closes the fisheries")
    if fisheries_closed_by(table) is None:
        table.warn("By the sheets it is not alone on Newfoundland, so they stay open for now.")


def strength_in_seas(table: Table, nation: str) -> int:
    caravels = table.count(nation, "seas-caravel")
    carracks = table.count(nation, "seas-carrack")
    return CARAVEL_ATTACK * caravels + CARRACK * carracks


def fleet_bonus(table: Table, nation: str) -> int:
    """1 for outweighing its two richest rivals together, or 2 for all three (28.7)."""
    rivals = [each for each in table.order if each != nation]
    rivals.sort(key=lambda rival: table.count(rival, "treasury"), reverse=True)
    theirs = [strength_in_seas(table, rival) for rival in rivals]
    own = strength_in_seas(table, nation)
    if len(rivals) == 3 and own > sum(theirs):
        return 2
    if own > sum(theirs[:2]):
        return 1
    return 0


class Smuggling(Inputs):
    by: Annotated[str, Faction("Nation", fill=lambda table, given: master(table))]
    turn: Turn
    bonus: Annotated[int, Number("Fleet bonus", high=2, fill=common.from_campaign(fleet_bonus))] = 0
    die: Die = None


# 28.3 B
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
