"""Rule 29, the slave trade. It is off unless a campaign is made with the option on."""

from typing import Annotated

from tracker.errors import Refusal
from tracker.games.conquistador import common
from tracker.games.conquistador.common import By, Die, look_up, modifier_if, roll
from tracker.games.conquistador.economy import books, upkeep
from tracker.games.conquistador.expeditions import ships, units
from tracker.rules.battles.pools import TYPE_THEM
from tracker.rules.fields import Choice, Dice, Faction, Given, Number, YesNo
from tracker.rules.procedure import EveryRoll, Inputs, Outcome, procedure
from tracker.state.table import Table

FORT_COST = 10  # 29.11


def is_on(table: Table) -> bool:
    return table.option("slave-trade") == "on"


def has_fort(table: Table, nation: str) -> str:
    return "yes" if table.count(nation, "fort") else "no"


def is_buying(table: Table, given: Given) -> bool:
    return given.get("fort") != "build"


class Purchase(Inputs):
    by: By
    fort: Annotated[
        str,
        Choice(
            "Fort",
            ("yes", "no", "build"),
            fill=common.from_campaign(has_fort),
            help=f"Type build to build one for {FORT_COST} ducats",
        ),
    ] = "no"
    rivals: Annotated[int, Number("Rival buyers", high=3, stop=True, when=is_buying)] = 0
    die: Annotated[list[int] | None, Dice("Die", stop=True, when=is_buying, help=TYPE_THEM)] = None
    count: Annotated[int, Number("Units bought", high=7, asked=True, when=is_buying)] = 0


def build_fort(table: Table, nation: str) -> None:
    """Build a nation's one fort in Guinea (29.11)."""
    if table.count(nation, "fort"):
        raise Refusal(f"{table.name(nation)} has a fort in Guinea already.", "by")
    cost = FORT_COST * upkeep.graft_multiplier(table, nation)
    table.add(nation, "fort", 1)
    books.book(table, nation, "purchases", -cost, "by")
    table.say(f"{table.name(nation)} pays {cost} ducats to build a fort in Guinea")


# 29.4, 29.5
@procedure(
    "Slave purchase or fort",
    offered=is_on,
    odds=EveryRoll(apart=True, ignore=("count",), applies=lambda given: given.fort != "build"),
    synonyms=("fort",),
    implies={"fort": {"fort": "build"}},
    titles={"fort": "Build a fort in Guinea"},
)
def slave_purchase(table: Table, given: Purchase) -> Outcome:
    """The roll gives the most that may be bought in Guinea, and a fort adds 1 to it."""
    if given.fort == "build":
        build_fort(table, given.by)
        return None
    fort = modifier_if(given.fort == "yes", 1, "fort")
    total = roll(table, given.die, given.by, (-given.rivals, "rivals"), fort)
    result = int(look_up(table, "slave-purchase", total))
    count = given.count
    if count > result:
        raise Refusal(f"Only {result} are for sale.", "count")
    if result:
        table.offer("count", f"Up to {result}, as ship space allows.")
    price = count + given.rivals if count else 0  # 29.4.1
    cost = price * upkeep.graft_multiplier(table, given.by)
    books.book(table, given.by, "purchases", -cost, "count")
    units.gain(table, given.by, {"slave": count}, units.SHIPS)
    if count:
        ships.check_room(table, given.by, units.at(table, given.by, units.SHIPS))
    table.say(f"{table.name(given.by)} buys {count} of {result} slave units for {cost}")
    return {"result": result, "cost": cost}


class Sale(Inputs):
    by: By
    count: Annotated[int, Number("Units offered", 1, 99)]
    to: Annotated[str | None, Faction("Or to a nation", common.rivals)] = None
    ducats: Annotated[
        int, Number("For ducats", stop=True, when=lambda table, given: "to" in given)
    ] = 0
    die: Die = None
    accept: Annotated[bool, YesNo("Accept", asked=True)] = True


def sell_to_nation(table: Table, given: Sale, buyer: str) -> Outcome:
    """Sell slaves to another nation at the price that the two agree (29.12.3)."""
    books.transfer(table, buyer, given.by, given.ducats)
    units.lose_or_warn(table, given.by, {"slave": given.count}, units.SHIPS)
    units.gain(table, buyer, {"slave": given.count})
    sale = f"{given.count} slave units to {table.name(buyer)} for {given.ducats}"
    table.say(f"{table.name(given.by)} sells {sale}")
    return {"result": given.ducats}


def offer_at_port(table: Table, given: Sale) -> Outcome:
    """Roll for a port's price, which the seller may turn down (29.12.1)."""
    who = table.name(given.by)
    price = look_up(table, "slave-sale", roll(table, given.die, given.by))
    if isinstance(price, str):  # an N, 29.12.2
        table.say(f"No price is offered, and the Spanish navy attacks {who}")
        text = f"A Spanish naval attack on {who}"
        table.follow_up_later(f"navy-{given.by}", text, "spanish-naval", by=given.by)
        return {"result": price}
    table.offer("accept", f"The price is {price} each.", "yes")
    if given.accept:
        books.book(table, given.by, "smuggling", price * given.count)
        units.lose_or_warn(table, given.by, {"slave": given.count}, units.SHIPS)
    verb = "sells" if given.accept else "keeps"
    table.say(f"{who} {verb} {given.count} slave units at {price} each")
    return {"result": price}


# 29.12
@procedure("Slave sale", offered=is_on, odds=EveryRoll(apart=True, ignore=("to",)))
def slave_sale(table: Table, given: Sale) -> Outcome:
    """At a Spanish or Portuguese port, three times a turn at most, or to another nation."""
    if given.to:
        return sell_to_nation(table, given, given.to)
    return offer_at_port(table, given)
