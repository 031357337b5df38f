"""Purchases, charters, missionaries and buccaneers."""

from collections import Counter
from typing import Annotated

from tracker import words
from tracker.errors import Question, Refusal
from tracker.games.conquistador import areas, common, ships, units, upkeep
from tracker.games.conquistador.books import book, made_profit
from tracker.games.conquistador.common import ODDS, By, Die, flag, has_event, modifier_if
from tracker.games.conquistador.state import (
    COLONISTS_ROLLED,
    MISSIONARIES,
    OUTLAWED,
    RETURNED,
    SENT_UNBOUGHT,
    SHIPS_BUILT,
)
from tracker.rules import printed_tables
from tracker.rules.fields import Choice, Each, Faction, Force, Given, Number, Units, YesNo
from tracker.rules.procedure import Inputs, Outcome, Reading, procedure
from tracker.state.table import Table

WARES = (
    *("caravel", "carrack", "galleon", "soldier", "colonist", "bound", "trading-post"),
    *("missionary", "buccaneer-caravel", "buccaneer-carrack"),
)
INVESTMENT = 5  # ducats, for a better chance of charters, 16.2.1 B
FIRST_CHARTERS = 5  # the turn, 16.2.1
FIRST_BUCCANEERS = 8  # the turn, 26.7
SHIPWRIGHTS = 3  # the colonists that a port needs to build a ship, SPI 7.17
MISSIONARY_POOL = Counter({3: 2, 2: 2, 1: 3, 0: 2, -1: 3, -2: 2, -3: 2})  # by rating, 16.4.8


def charge(table: Table, nation: str, force: Force, field: str) -> int:
    """Pays for units and bounds, and returns the cost (SPI 6.61, 6.62)."""
    graft = upkeep.graft(table, nation)
    costs = {}
    for kind, count in force.items():
        price = graft * table.figure("units", upkeep.regular(kind), "Price")
        costs[kind] = count * price
        if costs[kind]:
            table.show(f"{units.in_words({kind: count})} at {price}: {costs[kind]}")
    if graft > 1:
        table.show("Graft doubles every price.")
    total = sum(costs.values())
    # It is taken as one sum, so that a refusal names all of it. Bounds then get their own line.
    book(table, nation, "purchases", -total, field)
    for_bounds = costs.get("bound", 0)
    book(table, nation, "purchases", for_bounds)
    book(table, nation, "bounds", -for_bounds)
    return total


def check_buccaneering(table: Table, nation: str) -> None:
    if table.turn < FIRST_BUCCANEERS or OUTLAWED.get(table, nation):
        table.warn(f"Buccaneering is allowed from turn {FIRST_BUCCANEERS} until it is outlawed.")


def send_colonists(table: Table, nation: str, count: int) -> None:
    available = table.count(nation, "available")
    has_rolled = COLONISTS_ROLLED.get(table, nation) is not None
    if has_rolled and count > available:  # SPI 6.32
        allowed = words.count(available, "colonist")
        table.warn(f"Only {allowed} may be sent this turn by {table.name(nation)}.")
    table.drop(nation, "available", count)


def check_shipyard(table: Table, nation: str, built: int) -> None:
    """Buccaneer ships are built in a Caribbean port, one a turn (22, 26.2, 26.5, SPI 7.17)."""
    SHIPS_BUILT.add(table, nation, amount=built)
    if SHIPS_BUILT.get(table, nation) > 1:
        table.warn("Only one ship a turn may be built in the New World.")
    settlers = [areas.has(table, nation, "colonists", island) for island in areas.CARIBBEAN]
    has_no_port = units.keeps_sheets(table, nation) and not areas.in_caribbean(table, nation)
    if has_no_port or 0 < max(settlers) < SHIPWRIGHTS:
        table.warn(f"A buccaneer ship needs a Caribbean port with {SHIPWRIGHTS} colonists.")


def check_purchase(table: Table, nation: str, bought: Force) -> None:
    """Warns of what the rules forbid. The units have been counted in already."""
    if bought.get("galleon") and table.count(nation, "galleon") > 1:  # SPI 7.13
        table.warn("A nation may have only one galleon fleet.")
    if bought.get("soldier") and has_event(table, nation, "civil-war"):  # SPI 6.41
        table.warn("No soldiers may be bought in a civil war.")
    if bought.get("missionary") and nation != "france":  # 16.4
        table.warn("Only France has missionaries.")
    if built := sum(bought.get(kind, 0) for kind in ships.BUCCANEER_SHIPS):
        check_buccaneering(table, nation)
        check_shipyard(table, nation, built)
    # Soldiers may wait in Europe, and colonists may not (SPI 6.82).
    ships.check_room(table, nation, {"colonist": bought.get("colonist", 0)})


def purchase(table: Table, nation: str, bought: Force, field: str) -> int:
    """Returns the cost."""
    cost = charge(table, nation, bought, field)
    new = Counter(bought)
    table.add(nation, "bounds", new.pop("bound", 0))
    sent_already = min(new["missionary"], SENT_UNBOUGHT.get(table, nation))
    SENT_UNBOUGHT.add(table, nation, amount=-sent_already)
    units.gain(table, nation, new - Counter(missionary=sent_already))
    send_colonists(table, nation, new["colonist"])
    check_purchase(table, nation, bought)
    if new["soldier"]:
        printed_tables.wish(table, "units", "soldier", "Upkeep")
    common.mark_done(table, "buy", nation)
    table.say(f"{table.name(nation)} buys {units.in_words(bought)} for {cost}")
    return cost


def wares(label: str, stop: bool = False, help: str = "") -> Units:
    letters = (*areas.LETTERS, ("b", "bound"))
    return Units(label, WARES, most=200, letters=letters, stop=stop, help=help)


class Buy(Reading):
    by: Annotated[str, common.next_for("buy")]
    units: Annotated[Force, wares("Buys")]


# SPI 6.6
@procedure("Buy")
def buy(table: Table, given: Buy) -> Outcome:
    """Caravel 4, carrack 8, galleon fleet 40, soldier 4, bound 2. Colonists are free."""
    return {"cost": purchase(table, given.by, given.units, "units")}


def colonists_who_fit(table: Table, nation: str, bought: Force) -> int:
    """Of this turn's, as many as its ships can carry beside the new soldiers."""
    if not bought.get("bound") and not table.count(nation, "bounds"):
        return 0
    fleet = Counter(ships.fleet(table, nation)) + Counter(bought)
    room = ships.room(fleet) - bought.get("soldier", 0)
    return max(0, min(room, table.count(nation, "available")))


class Outfit(Reading):
    rows: Annotated[dict[str, Force], Each(wares("buys", True, "Add c0 to send no colonists"))]


# SPI 6.6
@procedure("Buy for all", later=True)
def outfit(table: Table, given: Outfit) -> Outcome:
    """A row for each nation. With bounds, this turn's colonists go too, as far as there is room."""
    if not given.rows:
        raise Question("Say what a nation buys.", table.order[0])
    costs = {}
    for nation, row in given.rows.items():
        colonists = row.get("colonist", colonists_who_fit(table, nation, row))
        costs[nation] = purchase(table, nation, row | {"colonist": colonists}, nation)
    return {"costs": costs}


def has_seas(table: Table) -> bool:
    """The Command of the Seas is in play whenever Holland is (28.1)."""
    return "holland" in table.factions


def merchantmen(label: str, help: str) -> Units:
    return Units(label, ("carrack", "caravel"), letters=areas.SHIP_LETTERS, stop=True, help=help)


class Seas(Inputs):
    by: By
    build: Annotated[Force, merchantmen("Builds there", "At the usual price")] = {}
    move: Annotated[Force, merchantmen("Moves there", "From Europe, free and for good")] = {}


# 28.4 to 28.6
@procedure("Ships to the Command of the Seas", offered=has_seas)
def seas(table: Table, given: Seas) -> None:
    """No upkeep, and no way back. Holland's first 7 carracks each bring a free one."""
    cost = charge(table, given.by, given.build, "build")
    free = min(given.build.get("carrack", 0), table.count(given.by, "matches"))
    if free:
        table.add(given.by, "matches", -free)
    units.hand_over(table, given.by, given.move)
    sent = Counter(given.build) + Counter(given.move) + Counter(carrack=free)
    for kind, count in sent.items():
        table.add(given.by, f"seas-{kind}", count)
    gift = f", {free} of them free" if free else ""
    table.say(f"{table.name(given.by)} sends {units.in_words(sent)} to the Seas for {cost}{gift}")


Profit = Annotated[bool, YesNo("Profit last turn", fill=common.from_campaign(made_profit))]


class Charter(Inputs):
    by: Annotated[str, common.next_for("charter")]
    profit: Profit = False
    invest: Annotated[bool, flag("Invest 5 ducats", "+1")] = False
    die: Die = None


# 16.2.1
@procedure("Roll for charters", odds=ODDS)
def charter(table: Table, given: Charter) -> Outcome:
    """From turn 5. The books know whether last turn made a profit."""
    may_roll = table.turn >= FIRST_CHARTERS and given.by in common.waiting(table, "charter")
    if not may_roll and not table.standalone:
        table.warn(f"A nation rolls for charters once a turn, from turn {FIRST_CHARTERS}.")
    if given.invest:
        book(table, given.by, "purchases", -INVESTMENT, "invest")
    profit = modifier_if(given.profit, 1, "profit")
    investment = modifier_if(given.invest, 1, "invested")
    total = common.roll(table, given.die, given.by, profit, investment)
    result = int(common.look_up(table, "charter", total))
    table.add(given.by, "charters", result)
    common.mark_done(table, "charter", given.by)
    table.say(f"{table.name(given.by)} is granted {words.count(result, 'charter')}")
    return {"result": result}


class Missionary(Inputs):
    rating: Annotated[int, Number("Rating", -3, 3)]
    fate: Annotated[str, Choice("He is", ("sent", "lost"), stop=True)] = "sent"


def draw_missionary(table: Table, pool: Counter[int], rating: int) -> None:
    """Checks that he is in the pool. Once that is empty, one rated 0 may be made each turn."""
    if pool[rating]:
        return
    if pool or rating != 0:
        ratings = " ".join(f"{each:+}" for each in pool.elements()) or "only a new 0"
        raise Refusal(f"The pool has none rated {rating:+}. It has {ratings}.", "rating")
    if "france" not in common.waiting(table, "new-missionary"):
        table.warn("Only one new missionary may be made in a turn.")
    common.mark_done(table, "new-missionary", "france")


# 16.4.8, SPI 15.63
@procedure("A missionary")
def missionary(table: Table, given: Missionary) -> None:
    """Sends one from France's pool, or returns one to it. With all out, a new 0 may be made."""
    on_map = list(MISSIONARIES.get(table) or ())
    if given.fate == "lost" and RETURNED.get(table, given.rating):
        RETURNED.set(table, given.rating, to=False)
        table.warn("A result has returned him to the pool already. Enter it again for another.")
    elif given.fate == "lost":
        if given.rating not in on_map:
            raise Refusal(f"No missionary rated {given.rating:+} is out.", "rating")
        on_map.remove(given.rating)
        if units.lost_somewhere(table, "france", "missionary"):  # his death is counted already
            units.forget_losses(table, "france", "missionary", 1)
        else:
            table.drop("france", "missionary", 1)
    else:
        draw_missionary(table, MISSIONARY_POOL - Counter(on_map), given.rating)
        on_map.append(given.rating)
        if not units.in_no_area(table, "france", "missionary"):  # else he is one that was bought
            units.gain(table, "france", {"missionary": 1})
            SENT_UNBOUGHT.add(table, "france", amount=1)
    MISSIONARIES.set(table, to=tuple(sorted(on_map)) or None)
    table.say(f"A missionary rated {given.rating:+} is {given.fate}")


def only_island(table: Table, given: Given) -> str | None:
    settled = units.by_area(table, given["by"], "colonist") if "by" in given else {}
    islands = [area for area in settled if area in areas.CARIBBEAN]
    return islands[0] if len(islands) == 1 else None


Island = Annotated[
    str | None,
    Choice("Island", areas.CARIBBEAN, "island", stop=True, fill=only_island, help="For the sheet"),
]


class Buccaneers(Inputs):
    by: By
    count: Annotated[int, Number("Colonists who turn", 1, 99)]
    area: Island = None


# 26.1
@procedure("Raise buccaneers")
def buccaneers(table: Table, given: Buccaneers) -> None:
    """From turn 8, Caribbean colonists become buccaneer soldiers. Their ships are bought."""
    check_buccaneering(table, given.by)
    units.hand_over(table, given.by, {"colonist": given.count}, given.area)
    units.gain(table, given.by, {"buccaneer": given.count}, given.area or units.EUROPE)
    table.say(f"{table.name(given.by)} raises {words.count(given.count, 'buccaneer')}")


def abroad(table: Table, nation: str) -> int:
    """Its buccaneers outside the Caribbean, by the sheet."""
    placed = areas.sheet_of(table, nation, "buccaneers")
    outside = sum(count for area, count in placed.items() if area not in areas.CARIBBEAN)
    return min(outside, table.count(nation, "buccaneer"))


def ban(table: Table, nation: str, outside: int) -> None:
    """Outlaws buccaneering. `outside` is how many are not in the Caribbean, and are lost (26.7)."""
    total = table.count(nation, "buccaneer")
    if outside > total:
        raise Refusal(f"It has only {total} buccaneers.", "outside")
    settlers = total - outside
    OUTLAWED.set(table, nation, to=True)
    table.set(nation, "buccaneer", 0)
    table.add(nation, "colonist", settlers)
    unplaced = settlers
    for area, count in areas.sheet_of(table, nation, "buccaneers").items():
        table.set(nation, f"area-buccaneers:{area}", 0)
        if area in areas.CARIBBEAN:
            settling = min(count, unplaced)
            table.add(nation, f"area-colonists:{area}", settling)
            unplaced -= settling
    for kind in ("caravel", "carrack"):
        table.add(nation, kind, table.count(nation, f"buccaneer-{kind}"))
        table.set(nation, f"buccaneer-{kind}", 0)
    table.say(f"{table.name(nation)} outlaws buccaneering, and {settlers} settle as colonists")


def ban_everywhere(table: Table) -> None:
    """In the last turn, every nation that still has buccaneers outlaws them (26.7)."""
    for nation in table.order:
        if any(kind.startswith("buccaneer") for kind in upkeep.kept(table, nation)):
            ban(table, nation, abroad(table, nation))
            table.warn(f"Any of {table.name(nation)}'s outside the Caribbean are lost.")


def yet_to_outlaw(table: Table, given: Given) -> list[str]:
    return [nation for nation in table.order if not OUTLAWED.get(table, nation)]


class Outlaw(Inputs):
    by: Annotated[str, Faction("Nation", yet_to_outlaw)]
    outside: Annotated[
        int,
        Number(
            "Outside the Caribbean",
            high=99,
            stop=True,
            fill=common.from_campaign(abroad),
            help="They are lost",
        ),
    ] = 0


# 26.7
@procedure("Outlaw buccaneering")
def outlaw(table: Table, given: Outlaw) -> None:
    """Its leaders leave, its ships become ordinary, and its men in the Caribbean colonists."""
    ban(table, given.by, given.outside)
