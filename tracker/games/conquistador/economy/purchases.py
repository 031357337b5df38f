"""Buying units and bounds."""

from collections import Counter
from typing import Annotated

from tracker import words
from tracker.errors import Question
from tracker.games.conquistador import common
from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.common import FRANCE, has_event
from tracker.games.conquistador.economy import upkeep
from tracker.games.conquistador.economy.books import book
from tracker.games.conquistador.expeditions import missionaries, ships, units
from tracker.games.conquistador.spain.buccaneers import check_buccaneering
from tracker.games.conquistador.state import COLONISTS_ROLLED, SHIPS_BUILT
from tracker.rules import printed_tables
from tracker.rules.fields import Each, Force, Units
from tracker.rules.procedure import InputsWithCells, OneOrAll, Outcome, procedure
from tracker.state.table import Table

WARES = (
    *("caravel", "carrack", "galleon", "soldier", "colonist", "bound", "trading-post"),
    *("missionary", "buccaneer-caravel", "buccaneer-carrack"),
)
SHIPWRIGHTS = 3  # the colonists that a port needs to build a ship, SPI 7.17


def price(table: Table, nation: str, force: Force) -> int:
    """Add up the price of units and bounds (SPI 6.61, 6.62)."""
    each = {kind: table.figure("units", upkeep.priced_as(kind), "Price") for kind in force}
    return upkeep.graft_multiplier(table, nation) * sum(each[kind] * force[kind] for kind in force)


def charge(table: Table, nation: str, force: Force, field: str) -> int:
    """Take the price of units and bounds from the treasury, and return it."""
    costs = {kind: price(table, nation, {kind: count}) for kind, count in force.items()}
    for kind, cost in units.present(costs).items():
        table.show(f"{units.in_words({kind: force[kind]})} at {cost // force[kind]}: {cost}")
    if upkeep.graft_multiplier(table, nation) > 1:
        table.show("Graft doubles every price.")
    total = sum(costs.values())
    # Take one sum, so that a refusal names the whole price. Then move bounds to their own line.
    book(table, nation, "purchases", -total, field)
    for_bounds = costs.get("bound", 0)
    book(table, nation, "purchases", for_bounds)
    book(table, nation, "bounds", -for_bounds)
    return total


def send_colonists(table: Table, nation: str, count: int) -> None:
    available = table.count(nation, "available")
    has_rolled = COLONISTS_ROLLED.get(table, nation) is not None
    if has_rolled and count > available:  # SPI 6.32
        allowed = words.count(available, "colonist")
        table.warn(f"Only {allowed} may be sent this turn by {table.name(nation)}.")
    table.drop(nation, "available", count)


def check_shipyard(table: Table, nation: str, built: int) -> None:
    """Warn unless this is the turn's one ship from a Caribbean port (26.2, 26.5, SPI 7.17)."""
    SHIPS_BUILT.add(table, nation, amount=built)
    if SHIPS_BUILT.get(table, nation) > 1:
        table.warn("Only one ship a turn may be built in the New World.")
    settlers = [areas.has(table, nation, "colonists", island) for island in areas.CARIBBEAN]
    has_no_port = units.keeps_sheets(table, nation) and not areas.in_caribbean(table, nation)
    if has_no_port or 0 < max(settlers) < SHIPWRIGHTS:
        table.warn(f"A buccaneer ship needs a Caribbean port with {SHIPWRIGHTS} colonists.")


def check_purchase(table: Table, nation: str, bought: Force) -> None:
    """Warn of a purchase that the rules forbid, after its units have been added."""
    if bought.get("galleon") and table.count(nation, "galleon") > 1:  # SPI 7.13
        table.warn("A nation may have only one galleon fleet.")
    if bought.get("soldier") and has_event(table, nation, "civil-war"):  # SPI 6.41
        table.warn("No soldiers may be bought in a civil war.")
    if bought.get("missionary") and nation != FRANCE:  # 16.4
        table.warn("Only France has missionaries.")
    if built := units.count_of(bought, *ships.BUCCANEER_SHIPS):
        check_buccaneering(table, nation)
        check_shipyard(table, nation, built)
    # Soldiers may wait in Europe, and colonists may not (SPI 6.82).
    ships.check_room(table, nation, {"colonist": bought.get("colonist", 0)})


def purchase(table: Table, nation: str, bought: Force, field: str) -> int:
    """Pay for the units, add them to the nation's counts, and return the cost."""
    if bought.get("missionary") and nation == FRANCE:
        missionaries.refuse_if_sent(table, field)
    cost = charge(table, nation, bought, field)
    new = Counter(bought)
    table.add(nation, "bounds", new.pop("bound", 0))
    units.gain(table, nation, units.present(new))
    send_colonists(table, nation, new["colonist"])
    check_purchase(table, nation, bought)
    if new["soldier"]:
        printed_tables.wish(table, "units", "soldier", "Upkeep")
    common.mark_done(table, "buy", nation)
    table.say(f"{table.name(nation)} buys {units.in_words(bought)} for {cost}")
    return cost


def purchase_field(label: str, help: str = "") -> Units:
    letters = (*areas.LETTERS, ("b", "bound"))
    return Units(label, WARES, most=200, letters=letters, help=help)


class OnePurchase(InputsWithCells):
    by: Annotated[str, common.next_nation_field("buy")]
    units: Annotated[Force, purchase_field("Buys")]


def colonists_who_fit(table: Table, nation: str, bought: Force) -> int:
    """Count this turn's colonists that the nation's ships can carry beside its new soldiers."""
    if not bought.get("bound") and not table.count(nation, "bounds"):
        return 0
    fleet = Counter(ships.fleet(table, nation)) + Counter(bought)
    are_for_buccaneers = units.count_of(fleet, *ships.BUCCANEER_SHIPS) > 0
    if are_for_buccaneers and not units.count_of(bought, "caravel", "carrack", "soldier"):
        table.hint(f"{table.name(nation)} has buccaneer ships: name any colonists, as in c2.")
        return 0
    room = ships.room(fleet) - bought.get("soldier", 0)
    return max(0, min(room, table.count(nation, "available")))


def yet_to_buy(table: Table, nation: str) -> bool:
    return nation in (common.waiting(table, "buy") or table.order)


ROW = purchase_field("buys", help="With bounds, colonists go too. Add c0 to send none")


class Buy(OnePurchase):
    rows: Annotated[dict[str, Force], Each(ROW, stops=yet_to_buy)]


# SPI 6.6
@procedure("Buy", synonyms=("outfit",), rows=OneOrAll(OnePurchase), queue=common.yet_to("buy"))
def buy(table: Table, given: Buy) -> Outcome:
    """Caravel 4, carrack 8, galleon fleet 40, soldier 4, bound 2. Colonists are free.
    In a nation's row with bounds, this turn's colonists go too, as far as there is room."""
    if given.by:
        return {"cost": purchase(table, given.by, given.units, "units")}
    if not given.rows:
        raise Question("Say what a nation buys.", table.order[0])
    costs = {}
    for nation, row in given.rows.items():
        colonists = row["colonist"] if "colonist" in row else colonists_who_fit(table, nation, row)
        costs[nation] = purchase(table, nation, row | {"colonist": colonists}, nation)
    return {"costs": costs}
