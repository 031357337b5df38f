"""Purchases, charters, missionaries and buccaneers."""

from collections import Counter
from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.conquistador import areas, common, upkeep
from tracker.games.conquistador.books import book, made_profit
from tracker.games.conquistador.common import ODDS, By, Die, flag, has_event, modifier_if
from tracker.games.conquistador.state import COLONISTS_ROLLED, MISSIONARIES, OUTLAWED
from tracker.rules import printed_tables
from tracker.rules.fields import Choice, Faction, Force, Given, Number, Units, YesNo
from tracker.rules.procedure import Inputs, Outcome, Reading, procedure
from tracker.state.table import Table
from tracker.words import listed

WARES = (
    *("caravel", "carrack", "galleon", "soldier", "colonist", "bound", "trading-post"),
    *("missionary", "buccaneer-caravel", "buccaneer-carrack"),
)
INVESTMENT = 5  # ducats, for a better chance of charters, 16.2.1 B
FIRST_CHARTERS = 5  # the turn, 16.2.1
FIRST_BUCCANEERS = 8  # the turn, 26.7
MISSIONARY_POOL = Counter({3: 2, 2: 2, 1: 3, 0: 2, -1: 3, -2: 2, -3: 2})  # by rating, 16.4.8


def charge(table: Table, nation: str, units: Force, field: str) -> int:
    """Pays for units and bounds, and returns the cost (SPI 6.61, 6.62)."""
    graft = upkeep.graft(table, nation)
    costs = {}
    for kind, count in units.items():
        price = graft * table.figure("units", upkeep.regular(kind), "Price")
        costs[kind] = count * price
        if costs[kind]:
            table.show(f"{count} {kind} at {price}: {costs[kind]}")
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
        table.warn(f"Only {words.count(available, 'colonist')} may be sent this turn.")
    table.drop(nation, "available", count)


def check_purchase(table: Table, nation: str, units: Force) -> None:
    """Warns of what the rules forbid. The units have been counted in already."""
    if units.get("galleon") and table.count(nation, "galleon") > 1:  # SPI 7.13
        table.warn("A nation may have only one galleon fleet.")
    if units.get("soldier") and has_event(table, nation, "civil-war"):  # SPI 6.41
        table.warn("No soldiers may be bought in a civil war.")
    if units.get("missionary") and nation != "france":  # 16.4
        table.warn("Only France has missionaries.")
    if any(kind.startswith("buccaneer") for kind in units):
        check_buccaneering(table, nation)


class Buy(Reading):
    by: Annotated[str, common.next_for("buy")]
    units: Annotated[
        Force, Units("Buys", WARES, most=200, letters=(*areas.LETTERS, ("b", "bound")))
    ]


# SPI 6.6
@procedure("Buy")
def buy(table: Table, given: Buy) -> Outcome:
    """Caravel 4, carrack 8, galleon fleet 40, soldier 4, bound 2. Colonists are free."""
    cost = charge(table, given.by, given.units, "units")
    for kind, count in given.units.items():
        track = "bounds" if kind == "bound" else kind
        table.add(given.by, track, count)
    send_colonists(table, given.by, given.units.get("colonist", 0))
    check_purchase(table, given.by, given.units)
    if given.units.get("soldier"):
        printed_tables.wish(table, "units", "soldier", "Upkeep")
    common.mark_done(table, "buy", given.by)
    table.say(f"{table.name(given.by)} buys {listed(given.units)} for {cost}")
    return {"cost": cost}


def has_seas(table: Table) -> bool:
    """The Command of the Seas is in play whenever Holland is (28.1)."""
    return "holland" in table.factions


def ships(label: str, help: str) -> Units:
    return Units(label, ("carrack", "caravel"), letters=areas.SHIP_LETTERS, stop=True, help=help)


class Seas(Inputs):
    by: By
    build: Annotated[Force, ships("Builds there", "At the usual price")] = {}
    move: Annotated[Force, ships("Moves there", "From Europe, free and for good")] = {}


# 28.4 to 28.6
@procedure("Ships to the Command of the Seas", offered=has_seas)
def seas(table: Table, given: Seas) -> None:
    """No upkeep, and no way back. Holland's first 7 carracks each bring a free one."""
    cost = charge(table, given.by, given.build, "build")
    free = min(given.build.get("carrack", 0), table.count(given.by, "matches"))
    if free:
        table.add(given.by, "matches", -free)
    areas.hand_over(table, given.by, given.move)
    sent = Counter(given.build) + Counter(given.move) + Counter(carrack=free)
    for kind, count in sent.items():
        table.add(given.by, f"seas-{kind}", count)
    gift = f", {free} of them free" if free else ""
    table.say(f"{table.name(given.by)} sends {listed(sent)} to the Seas for {cost}{gift}")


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
    if given.fate == "lost":
        if given.rating not in on_map:
            raise Refusal(f"No missionary rated {given.rating:+} is out.", "rating")
        on_map.remove(given.rating)
        table.drop("france", "missionary", 1)
    else:
        draw_missionary(table, MISSIONARY_POOL - Counter(on_map), given.rating)
        on_map.append(given.rating)
        table.add("france", "missionary", 1)
    MISSIONARIES.set(table, to=tuple(sorted(on_map)) or None)
    table.say(f"A missionary rated {given.rating:+} is {given.fate}")


Island = Annotated[
    str | None, Choice("Island", areas.CARIBBEAN, "island", stop=True, help="For the sheet")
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
    areas.hand_over(table, given.by, {"colonist": given.count}, given.area)
    table.add(given.by, "buccaneer", given.count)
    if given.area:
        table.add(given.by, f"area-buccaneers:{given.area}", given.count)
    table.say(f"{table.name(given.by)} raises {words.count(given.count, 'buccaneer')}")


def abroad(table: Table, nation: str) -> int:
    """Its buccaneers outside the Caribbean, by the sheet."""
    placed = areas.sheet_of(table, nation, "buccaneers")
    return sum(count for area, count in placed.items() if area not in areas.CARIBBEAN)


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
            outside = min(abroad(table, nation), table.count(nation, "buccaneer"))
            ban(table, nation, outside)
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
