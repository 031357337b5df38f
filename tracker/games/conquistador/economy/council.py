"""Random events and taxes."""

from collections.abc import Sequence
from typing import Annotated, Any

from tracker import words
from tracker.errors import Question, Refusal
from tracker.games.conquistador import common
from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.common import has_event, per_nation, waiting
from tracker.games.conquistador.economy.books import book, rebook, take_up_to
from tracker.games.conquistador.map_cells import EventChoice, event_names
from tracker.games.conquistador.natives import disasters, relations
from tracker.games.conquistador.spain import war
from tracker.games.conquistador.state import COLONISTS_ROLLED, EVENTS, WAR
from tracker.rules import dice, printed_tables
from tracker.rules.battles.pools import TYPE_THEM
from tracker.rules.fields import (
    Choice,
    Dice,
    Each,
    Faction,
    Given,
    Lookup,
    Number,
    Roster,
    Row,
    Text,
)
from tracker.rules.procedure import InputsWithCells, OneOrAll, Outcome, procedure
from tracker.rules.sealed import is_shared_screen
from tracker.state.table import Table

MIDDLE_CLASS_GIFT = 20  # SPI 6.41
SPANISH_WAR_UP_TO = 3  # on a die, 27.4 A
NEW_SUPPLY = "colonist-supply"  # Avalon Hill's event 1, whose rule the sources lack
PROPER_NAMES = ("carib-rampage", "cibola", "el-dorado")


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


def is_whole_council(table: Table, given: Given) -> bool:
    return "only" not in given


def is_only(part: str) -> Lookup[bool]:
    return lambda table, given: given.get("only") == part


def brings(event: str) -> Lookup[bool]:
    """Make a check that the named event, or the one that the typed dice give, is this one."""

    def check(table: Table, given: Given) -> bool:
        found = given.get("name") or given.get("event")
        thrown = given.get("dice", ())
        if found is None and len(thrown) == 2:
            found = table.cell("event-grid", *thrown)
        return found == event

    return check


def typed_tax_rows(table: Table, given: Given) -> Sequence[str]:
    return table.factions if given.get("only") == "taxes" else []


def next_nation(table: Table, given: Given) -> str | None:
    due = waiting(table, "taxes") if is_whole_council(table, given) else []
    return due[0] if due else common.default_nation(table, given)


class Part(Text):
    """The part of a council that is entered alone. It is no choice that a to-do can fill in."""

    def parse(self, text: str, table: Table, given: Given) -> str:
        return words.pick(text, ("taxes", "event"), "part of a council")


def occupied_areas(table: Table, given: Given) -> dict[str, str]:
    occupied = areas.occupied(table, given["by"]) if "by" in given else []
    return {area: areas.name(table, area) for area in occupied} or areas.names(table, given)


class OwnAreas(Choice):
    """Lists the nation's areas, but takes any other too, since the ledger may be behind."""

    def parse(self, text: str, table: Table, given: Given) -> Any:
        try:
            return super().parse(text, table, given)
        except Refusal:
            return Choice(self.label, areas.names, self.noun, many=True).parse(text, table, given)


class OneCouncil(InputsWithCells):
    only: Annotated[
        str | None,
        Part("Only the", asked=True, help="taxes, as read from the map, or event, by its name"),
    ] = None
    by: Annotated[
        str,
        Faction("Nation", fill=next_nation, when=lambda table, given: given.get("only") != "taxes"),
    ]
    dice: Annotated[
        list[int] | None, Dice("Two dice", stop=True, help=TYPE_THEM, when=is_whole_council)
    ] = None
    taxes: Annotated[int | None, Number("Or the taxes", high=999, when=is_whole_council)] = None
    colonists: Annotated[
        int | None, Number("Or the colonists", high=40, help="As printed", when=is_whole_council)
    ] = None
    event: Annotated[
        str | None, EventChoice("Or the event", noun="event", when=is_whole_council)
    ] = None
    name: Annotated[str, EventChoice("Event", noun="event", when=is_only("event"))]
    ducats: Annotated[dict[str, int], Each(Number("", high=999, stop=True), typed_tax_rows)]
    turn: Annotated[
        int, Number("For turn", 1, 21, asked=True, fill=common.this_turn, when=is_only("taxes"))
    ]
    war_die: Annotated[
        list[int] | None, Dice("War die", asked=True, stop_if=brings("costly-war"), help=TYPE_THEM)
    ] = None
    supply: Annotated[
        int | None,
        Number(
            "Colonists after it",
            high=40,
            asked=True,
            stop_if=brings(NEW_SUPPLY),
            help="As the event leaves them. The tracker then takes 1 off for all but England",
        ),
    ] = None
    where: Annotated[
        list[str], OwnAreas("Areas", occupied_areas, "area", many=True, asked=True)
    ] = []


def nation_rows(table: Table, given: Given) -> list[Row]:
    return [
        Row(nation, table.name(nation), f"monarch {table.value(nation, 'monarch')}")
        for nation in waiting(table, "taxes")
    ]


class Council(OneCouncil):
    rolls: Annotated[
        dict[str, list[int]],
        Roster(Dice("Two dice", help=TYPE_THEM), nation_rows, Table.names_by_id, dice=2),
    ]


def wage_costly_war(table: Table, nation: str, war_die: list[int] | None) -> None:
    take_up_to(table, nation, "event", war.WAR_COST)
    if war_die is None:
        table.offer("war-die", "On 1 to 3, the war is with Spain.")
    if dice.pips(table, "war-die", war_die, 1, nation) <= SPANISH_WAR_UP_TO:
        WAR.set(table, nation, "spain", to=True)
        table.say(f"{table.name(nation)} is at war with Spain")


def describe_event(table: Table, nation: str, event: str) -> str:
    """Name an event for the log, with any ducats that it brings or costs."""
    title = event_names(table, {})[event]
    name = title[0].lower() + title[1:] if event not in PROPER_NAMES else title
    if event == "middle-class":
        return f"+{MIDDLE_CLASS_GIFT} ducats ({name})"
    if event == "costly-war":
        return f"-{min(war.WAR_COST, table.count(nation, 'treasury'))} ducats ({name})"
    return f"new {name}" if event.startswith("monarch-") else name


def apply_event(table: Table, event: str, given: OneCouncil) -> None:
    """Apply a political event (SPI 6.41). Some are only recorded, for later in the turn."""
    nation = given.by
    allowed_before = colonists_allowed(table, nation)
    EVENTS.set(table, nation, to=(*common.events_of(table, nation), event))
    if event == NEW_SUPPLY:
        if given.supply is None:
            raise Question("How many colonists does Avalon Hill's event 1 leave?", "supply")
        COLONISTS_ROLLED.set(table, nation, to=given.supply)
    table.nudge(nation, "available", colonists_allowed(table, nation) - allowed_before)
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


def roll_random_events(table: Table, given: OneCouncil, dice_key: str) -> tuple[int, int, str]:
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


def hold_council(table: Table, given: OneCouncil, is_row: bool = False) -> dict[str, object]:
    """Roll and apply one nation's council. In a row, an event that asks more becomes a to-do."""
    nation = given.by
    record_taxes(table, nation)
    taxes, colonists, event = roll_random_events(table, given, nation if is_row else "dice")
    book(table, nation, "taxes", taxes)
    COLONISTS_ROLLED.set(table, nation, to=colonists)
    table.set(nation, "available", colonists_allowed(table, nation))
    taxed = f"{table.name(nation)}: +{words.count(taxes, 'ducat')} (taxes)"
    asks_more = event in ("costly-war", NEW_SUPPLY) or disasters.needs_areas(table, nation, event)
    if is_row and asks_more:
        title = event_names(table, {})[event]
        table.say(f"{taxed}, with an event still to do ({title})")
        key = common.key_for_this_turn(table, f"event-{nation}")
        text = f"{table.name(nation)}'s event: {title}"
        table.follow_up(key, text, "event", by=nation, name=event)
    else:
        table.say(f"{taxed}, {describe_event(table, nation, event)}")
        apply_event(table, event, given)
    cut = "" if nation == "england" else ", -1 for all but England"  # 6.3.2
    table.show(f"Colonists: {colonists} rolled{cut}, {table.count(nation, 'available')} to send")
    return {"taxes": taxes, "colonists": table.count(nation, "available"), "event": event}


def enter_event(table: Table, given: OneCouncil) -> None:
    table.say(f"{table.name(given.by)}: {describe_event(table, given.by, given.name)}")
    apply_event(table, given.name, given)
    key = f"event-{given.by}-{table.turn}"  # it comes before a like event of an earlier turn
    if table.is_owed(key) and table.owed()[key].inputs["name"] == given.name:
        table.settle(key)


def enter_taxes(table: Table, given: OneCouncil) -> None:
    """Book the taxes that the players read from the map, in place of any booked already."""
    common.require_turn(table, given.turn)
    for nation, ducats in given.ducats.items():
        if nation in waiting(table, "taxes"):
            record_taxes(table, nation)
            book(table, nation, "taxes", ducats)
        else:
            rebook(table, nation, {"taxes": ducats})
    table.say(f"Taxes: {per_nation(table, given.ducats) or 'none'}")


# SPI 6.3, 6.4
@procedure(
    "Taxes, colonists and event",
    synonyms=("councils", "taxes", "event"),
    implies={"taxes": {"only": "taxes"}, "event": {"only": "event"}},
    titles={"taxes": "Type the taxes", "event": "An event, by name"},
    rows=OneOrAll(OneCouncil, is_shared_screen),
)
def council(table: Table, given: Council) -> Outcome:
    """Two dice for each nation that has not rolled, or for one. The command taxes takes each
    nation's ducats as you read them from the map, and event applies one event by name."""
    if given.only == "taxes":
        enter_taxes(table, given)
        return None
    if given.only == "event":
        enter_event(table, given)
        return None
    if given.by:
        return hold_council(table, given)
    outcome = {}
    for nation in waiting(table, "taxes"):
        table.show(f"{table.name(nation)}:")
        row = OneCouncil(by=nation, dice=given.rolls.get(nation))
        outcome[nation] = hold_council(table, row, is_row=True)
    if not outcome:
        raise Refusal("Every nation has had this turn's taxes.")
    return outcome
