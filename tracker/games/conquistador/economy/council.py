"""Random events and taxes."""

from typing import Annotated

from tracker.errors import Refusal
from tracker.games.conquistador import common
from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.common import By, Turn, has_event, per_nation, waiting
from tracker.games.conquistador.economy.books import book, rebook, take_up_to
from tracker.games.conquistador.map_cells import EventChoice, event_names
from tracker.games.conquistador.natives import disasters, relations
from tracker.games.conquistador.spain import war
from tracker.games.conquistador.state import COLONISTS_ROLLED, EVENTS, WAR
from tracker.rules import dice, printed_tables
from tracker.rules.battles.pools import TYPE_THEM
from tracker.rules.fields import Choice, Dice, Each, Given, Number, Roster, Row
from tracker.rules.procedure import Inputs, InputsWithCells, OneOrAll, Outcome, procedure
from tracker.rules.sealed import is_shared_screen
from tracker.state.table import Table

MIDDLE_CLASS_GIFT = 20  # SPI 6.41
SPANISH_WAR_UP_TO = 3  # on a die, 27.4 A


def colonists_allowed(table: Table, nation: str) -> int:
    """Count the colonists that the nation may send in all, from its roll and this turn's events."""
    count = COLONISTS_ROLLED.get(table, nation) or 0
    if has_event(table, nation, "many-colonists"):  # SPI 6.41
        count *= 2
    if has_event(table, nation, "no-colonists"):
        count = 0
    if nation != "england":  # 6.3.2, 22.3.4
        count = max(0, count - 1)
    return count


def brings_war(table: Table, given: Given) -> bool:
    """Check whether the named event, or the one that the typed dice give, is a costly war."""
    event = given.get("name") or given.get("event")
    thrown = given.get("dice", ())
    if event is None and len(thrown) == 2:
        event = table.cell("event-grid", *thrown)
    return event == "costly-war"


class EventAnswers(InputsWithCells):
    war_die: Annotated[
        list[int] | None, Dice("War die", asked=True, stop_if=brings_war, help=TYPE_THEM)
    ] = None
    where: Annotated[list[str], Choice("Areas", areas.names, "area", many=True, asked=True)] = []


def wage_costly_war(table: Table, nation: str, war_die: list[int] | None) -> None:
    take_up_to(table, nation, "event", war.WAR_COST)
    if war_die is None:
        table.offer("war-die", "On 1 to 3, the war is with Spain.")
    if dice.pips(table, "war-die", war_die, 1, nation) <= SPANISH_WAR_UP_TO:
        WAR.set(table, nation, "spain", to=True)
        table.say("It is with Spain")


def apply_event(table: Table, nation: str, event: str, given: EventAnswers) -> None:
    """Apply a political event (SPI 6.41). Some are only recorded, for later in the turn."""
    allowed_before = colonists_allowed(table, nation)
    EVENTS.set(table, nation, to=(*common.events_of(table, nation), event))
    table.nudge(nation, "available", colonists_allowed(table, nation) - allowed_before)
    table.say(event_names(table, {})[event])
    table.show(str(table.cell("events", event, "Effect")))
    if event.startswith("monarch-"):
        table.set(nation, "monarch", event.removeprefix("monarch-").upper())
    elif event == "middle-class":
        book(table, nation, "event", MIDDLE_CLASS_GIFT)
    elif event == "rutter":
        table.set(nation, "rutter", "yes")
    elif event == "native-disease":
        relations.spread_disease(table, nation)
    elif event == "costly-war":
        wage_costly_war(table, nation, given.war_die)
    elif event in disasters.ENDS_ALLIANCES:
        disasters.anger_natives(table, nation, event, given.where)
    elif event == "plague":
        disasters.spread_plague(table, nation)


def record_taxes(table: Table, nation: str) -> None:
    common.do_once(table, "taxes", f"{table.name(nation)}'s council of turn {table.turn}", nation)


class CouncilRoll(Inputs):
    by: Annotated[str, common.next_nation_field("taxes")]
    dice: Annotated[list[int] | None, Dice("Two dice", stop=True, help=TYPE_THEM)] = None
    taxes: Annotated[int | None, Number("Or the taxes", high=999)] = None
    colonists: Annotated[int | None, Number("Or the colonists", high=40, help="As printed")] = None
    event: Annotated[str | None, EventChoice("Or the event", noun="event")] = None


class OneCouncil(EventAnswers, CouncilRoll):
    pass


def roll_random_events(table: Table, given: CouncilRoll, dice_key: str) -> tuple[int, int, str]:
    """Return the taxes, colonists and event. The dice give any that was not typed."""
    taxes = given.taxes
    colonists = given.colonists
    event = given.event
    if taxes is not None and colonists is not None and event is not None:
        return taxes, colonists, event
    first, second = dice.take(table, dice_key, given.dice, 2, dice.D6)
    dice.note_pips(table, given.by, (first, second), by_app=given.dice is None)
    monarch = table.value(given.by, "monarch")
    table.show(f"Dice {first} and {second}, monarch {monarch}")
    if taxes is None:  # SPI 6.31
        taxes = int(printed_tables.need(table, "taxes", first, monarch))
    if colonists is None:  # SPI 6.32
        colonists = int(printed_tables.need(table, "colonists", first, "Colonists"))
    if event is None:  # SPI 6.33
        event = str(printed_tables.need(table, "event-grid", first, second))
    return taxes, colonists, event


def hold_council(table: Table, given: CouncilRoll, dice_key: str) -> dict[str, object]:
    """Roll and apply one nation's council. In a row, an event that asks more becomes a to-do."""
    nation = given.by
    record_taxes(table, nation)
    taxes, colonists, event = roll_random_events(table, given, dice_key)
    book(table, nation, "taxes", taxes)
    COLONISTS_ROLLED.set(table, nation, to=colonists)
    table.set(nation, "available", colonists_allowed(table, nation))
    table.say(f"{table.name(nation)} takes {taxes} in taxes")
    if isinstance(given, EventAnswers):
        apply_event(table, nation, event, given)
        table.show(f"Colonists: {colonists} rolled, {table.count(nation, 'available')} to send")
    elif event == "costly-war" or disasters.needs_areas(table, nation, event):
        title = event_names(table, {})[event]
        table.say(f"{title} is to follow")
        key = common.key_for_this_turn(table, f"event-{nation}")
        text = f"{table.name(nation)}'s event: {title}"
        table.follow_up(key, text, "event", by=nation, name=event)
    else:
        apply_event(table, nation, event, EventAnswers())
    return {"taxes": taxes, "colonists": table.count(nation, "available"), "event": event}


def nation_rows(table: Table, given: Given) -> list[Row]:
    return [
        Row(nation, table.name(nation), f"monarch {table.value(nation, 'monarch')}")
        for nation in waiting(table, "taxes")
    ]


def nation_names(table: Table) -> dict[str, str]:
    return {nation: table.name(nation) for nation in table.factions}


class Council(OneCouncil):
    rolls: Annotated[
        dict[str, list[int]],
        Roster(Dice("Two dice", help=TYPE_THEM), nation_rows, nation_names, dice=2),
    ]


# SPI 6.3
@procedure(
    "Taxes, colonists and event",
    synonyms=("councils",),
    rows=OneOrAll(OneCouncil, is_shared_screen),
)
def council(table: Table, given: Council) -> Outcome:
    """Two dice for each nation that has not rolled, or for one. It asks for missing values."""
    if given.by:
        return hold_council(table, given, "dice")
    outcome = {}
    for nation in waiting(table, "taxes"):
        table.show(f"{table.name(nation)}:")
        row = CouncilRoll(by=nation, dice=given.rolls.get(nation))
        outcome[nation] = hold_council(table, row, nation)
    if not outcome:
        raise Refusal("Every nation has had this turn's taxes.")
    return outcome


class NamedEvent(Inputs):
    by: By
    name: Annotated[str, EventChoice("Event", noun="event")]


class Event(EventAnswers, NamedEvent):
    pass


# SPI 6.4
@procedure("An event, by name")
def event(table: Table, given: Event) -> None:
    """Applies one event to a nation's money and colonists for this turn."""
    table.say(f"An event for {table.name(given.by)}")
    apply_event(table, given.by, given.name, given)
    key = f"event-{given.by}-{table.turn}"  # it comes before a like event of an earlier turn
    if table.is_owed(key) and table.owed()[key].inputs["name"] == given.name:
        table.settle(key)


class Taxes(Inputs):
    ducats: Annotated[dict[str, int], Each(Number("", high=999, stop=True))]
    turn: Turn


# SPI 6.31
@procedure("Type the taxes", stands_for="council")
def taxes(table: Table, given: Taxes) -> None:
    """A row for each nation, when you read the table yourselves."""
    common.require_turn(table, given.turn)
    for nation, ducats in given.ducats.items():
        if nation in waiting(table, "taxes"):
            record_taxes(table, nation)
            book(table, nation, "taxes", ducats)
        else:
            rebook(table, nation, {"taxes": ducats})
    table.say(f"Taxes: {per_nation(table, given.ducats) or 'none'}")
