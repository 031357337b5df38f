"""Random events, taxes and initiative."""

from typing import Annotated

from tracker.games.conquistador import areas, common, natives, spain, uprisings
from tracker.games.conquistador.books import book, take_up_to
from tracker.games.conquistador.common import (
    EVENTS,
    ROLLED,
    By,
    Turn,
    has_event,
    per_nation,
    waiting,
)
from tracker.rules import dice, printed_tables
from tracker.rules.fields import Choice, Dice, Each, Given, Number, YesNo
from tracker.rules.pools import TYPE_THEM
from tracker.rules.procedure import Inputs, Outcome, Reading, procedure
from tracker.state import paths
from tracker.state.table import Table

MULTIPLIERS = {"A": 4, "B": 3, "C": 2, "D": 1}
MIDDLE_CLASS, SPANISH_WAR_DIE = 20, 3
ESTRANGING = ("resentful-natives", "oppressive-policy", "carib-rampage")


def event_names(table: Table, given: Given) -> dict[str, str]:
    return table.row_names("events")


def update_colonists(table: Table, nation: str) -> None:
    if (count := table.get(ROLLED + nation)) is not None:
        count *= 2 if has_event(table, nation, "many-colonists") else 1
        count *= not has_event(table, nation, "no-colonists")
        table.set(nation, "available", max(0, count - (nation != "england")))


class Aftermath(Reading):
    war_die: Annotated[list[int] | None, Dice("War die", asked=True, help=TYPE_THEM)] = None
    where: Annotated[list[str], Choice("Areas", areas.names, "area", many=True, asked=True)] = []


def happen(table: Table, nation: str, event: str, given: Aftermath) -> None:
    table.put(EVENTS + nation, [*table.get(EVENTS + nation, []), event])
    table.say(f"{event_names(table, {})[event]}")
    table.show(str(table.cell("events", event, "Effect")))
    if event.startswith("monarch"):
        table.set(nation, "monarch", event[-1].upper())
    elif event == "middle-class":
        book(table, nation, "event", MIDDLE_CLASS)
    elif event == "rutter":
        table.set(nation, "rutter", "yes")
    elif event == "native-disease":
        natives.spread_disease(table, nation)
    elif event == "costly-war":
        take_up_to(table, nation, "event", spain.WAR_COST)
        table.offer("war-die", "On 1 to 3, the war is with Spain.")
        if dice.pips(table, "war-die", given.war_die, 1, nation) <= SPANISH_WAR_DIE:
            table.put(f"{spain.WAR}{nation}/spain", True)
            table.say("It is with Spain")
    elif event in ESTRANGING:
        table.offer("where", "In which areas? The natives there stop being its allies.")
        for area in given.where:
            table.set(nation, f"area-allies:{area}", 0)
            if event != "resentful-natives":
                natives.grant_right(table, nation, area, table.turn)
            if event == "oppressive-policy":
                uprisings.owe_losses(table, nation, area, areas.has(table, nation, "troops", area))
    update_colonists(table, nation)


Redo = Annotated[bool, YesNo("Redo initiative", asked=True)]


def tax(table: Table, amounts: dict[str, int], turn: int) -> None:
    for nation, ducats in amounts.items():
        if nation not in waiting(table, "taxes", turn):
            table.warn(f"{table.name(nation)} has had its taxes of turn {turn}.")
        book(table, nation, "taxes", ducats, turn=turn)
    common.mark_done(table, "taxes", *amounts, turn=turn)
    if table.settle(f"taxes-{turn}") and (left := waiting(table, "taxes", turn)):
        table.owe(
            f"taxes-{turn}", f"Turn {turn}'s taxes of {table.names(left)}", "taxes", turn=turn
        )


def offer_initiative(table: Table, redo: bool) -> None:
    if not waiting(table, "initiative") and not table.finished:
        table.offer("initiative", "Initiative was set without this. Work it out again?", "yes")
        if redo:
            set_initiative(table, {})


class Rolled(Inputs):
    by: Annotated[str, common.next_for("taxes")]
    dice: Annotated[list[int] | None, Dice("Two dice", stop=True, help=TYPE_THEM)] = None
    taxes: Annotated[int | None, Number("Or the taxes", high=999)] = None
    colonists: Annotated[int | None, Number("Or the colonists", high=40, help="As printed")] = None
    event: Annotated[str | None, Choice("Or the event", event_names, "event")] = None


class Council(Aftermath, Rolled):
    initiative: Redo = False


@procedure("Taxes, colonists and event")
def council(table: Table, given: Council) -> Outcome:
    """One nation's two dice. It asks for each printed cell the first time that it comes up."""
    by, taxes, colonists, event = given.by, given.taxes, given.colonists, given.event
    if taxes is None or colonists is None or event is None:
        first, second = dice.take(table, "dice", given.dice, 2, dice.D6)
        dice.note_pips(table, by, (first, second), by_app=given.dice is None)
        table.show(f"Dice {first} and {second}, monarch {table.value(by, 'monarch')}")
        if taxes is None:
            taxes = int(printed_tables.need(table, "taxes", first, table.value(by, "monarch")))
        if colonists is None:
            colonists = int(printed_tables.need(table, "colonists", first, "Colonists"))
        event = event or str(printed_tables.need(table, "event-grid", first, second))
    tax(table, {by: taxes}, table.turn)
    table.put(ROLLED + by, colonists)
    table.say(f"{table.name(by)} takes {taxes} in taxes")
    happen(table, by, event, given)
    available = table.count(by, "available")
    table.show(f"Colonists: {colonists} rolled, {available} to send")
    offer_initiative(table, given.initiative)
    return {"taxes": taxes, "colonists": available, "event": event}


class Named(Inputs):
    by: By
    name: Annotated[str, Choice("Event", event_names, "event")]


class Event(Aftermath, Named):
    initiative: Redo = False


@procedure("An event, by name")
def event(table: Table, given: Event) -> None:
    """Applies one event to a nation's money and colonists for this turn."""
    table.say(f"An event for {table.name(given.by)}")
    happen(table, given.by, given.name, given)
    offer_initiative(table, given.initiative)


class Taxes(Inputs):
    ducats: Annotated[dict[str, int], Each(Number("", high=999, stop=True))]
    turn: Turn
    initiative: Redo = False


@procedure("Type the taxes")
def taxes(table: Table, given: Taxes) -> None:
    """A row for each nation, when you read the table yourselves."""
    tax(table, given.ducats, given.turn)
    table.say(f"Taxes: {per_nation(table, list(given.ducats), given.ducats.get) or 'none'}")
    offer_initiative(table, given.initiative)


def multiplier(table: Table, nation: str) -> int:
    change = has_event(table, nation, "more-interest") - has_event(table, nation, "less-interest")
    return max(1, MULTIPLIERS[str(table.value(nation, "monarch"))] + change)


def standing(table: Table, nation: str) -> tuple[int, int]:
    rating = MULTIPLIERS[str(table.value(nation, "monarch"))]
    return multiplier(table, nation) * table.count(nation, "treasury"), rating


def tied(table: Table, given: Given) -> list[str]:
    standings = [standing(table, nation) for nation in table.order]
    return [n for n, own in zip(table.order, standings, strict=True) if standings.count(own) > 1]


def set_initiative(table: Table, rolls: dict[str, int]) -> None:
    ranks = {nation: (*standing(table, nation), rolls.get(nation, 0)) for nation in table.order}
    order = sorted(ranks, key=lambda nation: ranks[nation], reverse=True)
    table.put(paths.ORDER, order)
    common.mark_done(table, "initiative", *order)
    for n in order:
        table.show(f"{table.name(n)}: {multiplier(table, n)} × {table.count(n, 'treasury')}")
    table.say(f"Initiative: {per_nation(table, order, lambda nation: ranks[nation][0])}")
    table.settle("initiative")
    if level := [n for n in order if list(ranks.values()).count(ranks[n]) > 1]:
        table.owe("initiative", f"{table.names(level)} roll off for initiative", "initiative")


class Initiative(Inputs):
    rolls: Annotated[dict[str, int], Each(Number("die", 1, 6, stop=True), tied)]


@procedure("Work out initiative")
def initiative(table: Table, given: Initiative) -> None:
    """The treasury times the monarch. A tie goes to the better monarch, then the higher die."""
    set_initiative(table, given.rolls)
