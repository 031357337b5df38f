"""Purchases, charters, missionaries and buccaneers."""

from collections import Counter
from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.conquistador import areas, common, upkeep
from tracker.games.conquistador.books import book, made_profit
from tracker.games.conquistador.common import ODDS, By, Die, flag, has_event
from tracker.rules import printed_tables
from tracker.rules.fields import Choice, Faction, Force, Number, Units, YesNo
from tracker.rules.procedure import Inputs, Outcome, Reading, procedure
from tracker.state.table import Table
from tracker.words import listed

WARES = (
    *("caravel", "carrack", "galleon", "soldier", "colonist", "bound", "trading-post"),
    *("missionary", "buccaneer-caravel", "buccaneer-carrack"),
)
INVESTMENT, FIRST_CHARTERS, FIRST_BUCCANEERS = 5, 5, 8
OUTLAWED = "outlawed/"
MISSIONS = "missionaries"  # the ratings of those on the map
MISSION_POOL = Counter({3: 2, 2: 2, 1: 3, 0: 2, -1: 3, -2: 2, -3: 2})


def charge(table: Table, nation: str, units: Force, field: str) -> int:
    """Bounds are booked apart. Graft doubles it all."""
    graft = upkeep.graft(table, nation)
    prices = {k: graft * table.figure("units", upkeep.regular(k), "Price") for k in units}
    costs = {kind: count * prices[kind] for kind, count in units.items()}
    table.show(*(f"{units[k]} {k} at {prices[k]}: {cost}" for k, cost in costs.items() if cost))
    table.show(*["Graft doubles every price."] * (graft - 1))
    book(table, nation, "purchases", -sum(costs.values()), field)
    book(table, nation, "purchases", costs.get("bound", 0))
    book(table, nation, "bounds", -costs.get("bound", 0))
    return sum(costs.values())


def check_buccaneering(table: Table, nation: str) -> None:
    if table.turn < FIRST_BUCCANEERS or table.get(OUTLAWED + nation):
        table.warn(f"Buccaneering is allowed from turn {FIRST_BUCCANEERS} until it is outlawed.")


class Buy(Reading):
    by: Annotated[str, common.next_for("buy")]
    units: Annotated[
        Force, Units("Buys", WARES, most=200, letters=(*areas.LETTERS, ("b", "bound")))
    ]


@procedure("Buy")
def buy(table: Table, given: Buy) -> Outcome:
    """Caravel 4, carrack 8, galleon fleet 40, soldier 4, bound 2. Colonists are free."""
    by, units = given.by, given.units
    cost = charge(table, by, units, "units")
    for kind, count in units.items():
        table.add(by, "bounds" if kind == "bound" else kind, count)
    sent, available = units.get("colonist", 0), table.count(by, "available")
    if sent > available and table.get(common.ROLLED + by) is not None:
        table.warn(f"Only {words.count(available, 'colonist')} may be sent this turn.")
    table.drop(by, "available", sent)
    if units.get("galleon") and table.count(by, "galleon") > 1:
        table.warn("A nation may have only one galleon fleet.")
    if units.get("soldier") and has_event(table, by, "civil-war"):
        table.warn("No soldiers may be bought in a civil war.")
    if units.get("missionary") and by != "france":
        table.warn("Only France has missionaries.")
    if any(kind.startswith("buccaneer") for kind in units):
        check_buccaneering(table, by)
    if units.get("soldier"):
        printed_tables.wish(table, "units", "soldier", "Upkeep")
    common.mark_done(table, "buy", by)
    table.say(f"{table.name(by)} buys {listed(units)} for {cost}")
    return {"cost": cost}


def has_seas(table: Table) -> bool:
    return "holland" in table.factions


def ships(label: str, help: str) -> Units:
    return Units(label, ("carrack", "caravel"), letters=areas.LETTERS[:2], stop=True, help=help)


class Seas(Inputs):
    by: By
    build: Annotated[Force, ships("Builds there", "At the usual price")] = {}
    move: Annotated[Force, ships("Moves there", "From Europe, free and for good")] = {}


@procedure("Ships to the Command of the Seas", offered=has_seas)
def seas(table: Table, given: Seas) -> None:
    """No upkeep, and no way back. Holland's first 7 carracks each bring a free one."""
    by = given.by
    cost = charge(table, by, given.build, "build")
    free = min(given.build.get("carrack", 0), table.count(by, "matches"))
    if free:
        table.add(by, "matches", -free)
    areas.hand_over(table, by, given.move)
    sent = Counter(given.build) + Counter(given.move) + Counter(carrack=free)
    for kind, count in sent.items():
        table.add(by, f"seas-{kind}", count)
    gift = f", {free} of them free" * bool(free)
    table.say(f"{table.name(by)} sends {listed(sent)} to the Seas for {cost}{gift}")


class Charter(Inputs):
    by: Annotated[str, common.next_for("charter")]
    profit: Annotated[bool, YesNo("Profit last turn", fill=common.from_campaign(made_profit))] = (
        False
    )
    invest: Annotated[bool, flag("Invest 5 ducats", "+1")] = False
    die: Die = None


@procedure("Roll for charters", odds=ODDS)
def charter(table: Table, given: Charter) -> Outcome:
    """From turn 5. The books know whether last turn made a profit."""
    by = given.by
    if not table.standalone and (
        table.turn < FIRST_CHARTERS or by not in common.waiting(table, "charter")
    ):
        table.warn(f"A nation rolls for charters once a turn, from turn {FIRST_CHARTERS}.")
    book(table, by, "purchases", -INVESTMENT * given.invest, "invest")
    total = common.roll(table, given.die, by, (given.profit, "profit"), (given.invest, "invested"))
    result = int(common.look_up(table, "charter", total))
    table.add(by, "charters", result)
    common.mark_done(table, "charter", by)
    table.say(f"{table.name(by)} is granted {words.count(result, 'charter')}")
    return {"result": result}


class Missionary(Inputs):
    rating: Annotated[int, Number("Rating", -3, 3)]
    fate: Annotated[str, Choice("He is", ("sent", "lost"), stop=True)] = "sent"


@procedure("A missionary")
def missionary(table: Table, given: Missionary) -> None:
    """Sends one from France's pool, or returns one to it. With all out, a new 0 may be made."""
    out = Counter[int](table.get(MISSIONS, []))
    left = MISSION_POOL - out
    if given.fate == "lost":
        if not out[given.rating]:
            raise Refusal(f"No missionary rated {given.rating:+} is out.", "rating")
        out[given.rating] -= 1
    else:
        if not left[given.rating]:
            if left or given.rating:
                ratings = " ".join(f"{n:+}" for n in left.elements()) or "only a new 0"
                raise Refusal(
                    f"The pool has none rated {given.rating:+}. It has {ratings}.", "rating"
                )
            if "france" not in common.waiting(table, "new-missionary"):
                table.warn("Only one new missionary may be made in a turn.")
            common.mark_done(table, "new-missionary", "france")
        out[given.rating] += 1
    table.put(MISSIONS, sorted(out.elements()) or None)
    table.drop("france", "missionary", 1 if given.fate == "lost" else -1)
    table.say(f"A missionary rated {given.rating:+} is {given.fate}")


Island = Annotated[
    str | None, Choice("Island", areas.CARIBBEAN, "island", stop=True, help="For the sheet")
]


class Buccaneers(Inputs):
    by: By
    count: Annotated[int, Number("Colonists who turn", 1, 99)]
    area: Island = None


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
    settlers = table.count(nation, "buccaneer") - outside
    if settlers < 0:
        raise Refusal(f"It has only {settlers + outside} buccaneers.", "outside")
    table.put(OUTLAWED + nation, True)
    table.set(nation, "buccaneer", 0)
    table.add(nation, "colonist", settlers)
    left = settlers
    for area, count in areas.sheet_of(table, nation, "buccaneers").items():
        table.set(nation, f"area-buccaneers:{area}", 0)
        if area in areas.CARIBBEAN:
            table.add(nation, f"area-colonists:{area}", min(count, left))
            left -= min(count, left)
    for kind in ("caravel", "carrack"):
        table.add(nation, kind, table.count(nation, f"buccaneer-{kind}"))
        table.set(nation, f"buccaneer-{kind}", 0)
    table.say(f"{table.name(nation)} outlaws buccaneering, and {settlers} settle as colonists")


class Outlaw(Inputs):
    by: Annotated[
        str, Faction("Nation", lambda t, g: [n for n in t.order if not t.get(OUTLAWED + n)])
    ]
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


@procedure("Outlaw buccaneering")
def outlaw(table: Table, given: Outlaw) -> None:
    """Its leaders leave, its ships become ordinary, and its men in the Caribbean colonists."""
    ban(table, given.by, given.outside)
