"""Rule 29, the slave trade. It is off unless a campaign is made with the option on."""

from typing import Annotated

from tracker.errors import Refusal
from tracker.games.conquistador import areas, books, common, upkeep
from tracker.games.conquistador.common import By, Die, look_up, roll
from tracker.rules.fields import Faction, Number, YesNo
from tracker.rules.procedure import EveryRoll, Inputs, Outcome, procedure
from tracker.state.table import Table

FORT_COST = 10


def is_on(table: Table) -> bool:
    return table.option("slave-trade") == "on"


class Purchase(Inputs):
    by: By
    rivals: Annotated[int, Number("Rival buyers", high=3, stop=True)] = 0
    fort: Annotated[
        bool, YesNo("Fort", fill=common.from_campaign(lambda t, by: bool(t.count(by, "fort"))))
    ] = False
    die: Die = None
    count: Annotated[int, Number("Units bought", high=7, asked=True)] = 0


@procedure("Slave purchase", offered=is_on, odds=EveryRoll(apart=True, ignore=("count",)))
def slave_purchase(table: Table, given: Purchase) -> Outcome:
    """The roll gives the most that may be bought, at 1 each and 1 more for each rival buyer."""
    total = roll(table, given.die, given.by, (-given.rivals, "rivals"), (given.fort, "fort"))
    result, count = int(look_up(table, "slave-purchase", total)), given.count or 0
    if count > result:
        raise Refusal(f"Only {result} are for sale.", "count")
    if result:
        table.offer("count", f"Up to {result}, as ship space allows.")
    cost = (count + given.rivals) * upkeep.graft(table, given.by) if count else 0
    books.book(table, given.by, "purchases", -cost, "count")
    table.add(given.by, "slave", count)
    table.say(f"{table.name(given.by)} buys {count} of {result} slave units for {cost}")
    return {"result": result, "cost": cost}


class Fort(Inputs):
    by: By


@procedure("Build a fort in Guinea", offered=is_on)
def fort(table: Table, given: Fort) -> None:
    """It takes a ship there and 10 ducats. Each nation may have one."""
    table.add(given.by, "fort", 1)
    books.book(table, given.by, "purchases", -FORT_COST * upkeep.graft(table, given.by), "by")
    table.say(f"{table.name(given.by)} builds a fort in Guinea")


class Sale(Inputs):
    by: By
    count: Annotated[int, Number("Units offered", 1, 99)]
    to: Annotated[str | None, Faction("Or to a nation", common.rivals)] = None
    ducats: Annotated[int, Number("For ducats", stop=True, when=lambda _, g: "to" in g)] = 0
    die: Die = None
    accept: Annotated[bool, YesNo("Accept", asked=True)] = True


@procedure("Slave sale", offered=is_on, odds=EveryRoll(apart=True, ignore=("to",)))
def slave_sale(table: Table, given: Sale) -> Outcome:
    """At a Spanish or Portuguese port, three times a turn at most, or to another nation."""
    who = table.name(given.by)
    if given.to:
        books.transfer(table, given.to, given.by, given.ducats)
        areas.hand_over(table, given.by, {"slave": given.count})
        table.add(given.to, "slave", given.count)
        table.say(
            f"{who} sells {given.count} slave units to {table.name(given.to)} for {given.ducats}"
        )
        return {"result": given.ducats}
    price = look_up(table, "slave-sale", roll(table, given.die, given.by))
    if isinstance(price, str):
        table.say(f"No price is offered, and the Spanish navy attacks {who}")
        table.owe(
            f"navy-{given.by}",
            f"A Spanish naval attack on {who}",
            "spanish-naval",
            by=given.by,
        )
        return {"result": price}
    table.offer("accept", f"The price is {price} each.", "yes")
    if given.accept:
        books.book(table, given.by, "smuggling", price * given.count)
        areas.hand_over(table, given.by, {"slave": given.count})
    table.say(
        f"{who} {'sells' if given.accept else 'keeps'} {given.count} slave units at {price} each"
    )
    return {"result": price}
