"""The expeditionary corps: generals in the off-map boxes (RB 17.5)."""

from dataclasses import replace
from typing import Annotated

from tracker.games.maria import on_the_board, powers
from tracker.games.maria.combat.hands import PACK, PAID
from tracker.games.maria.politics import boxes
from tracker.rules.armies import sightings
from tracker.rules.armies.generals import (
    AWAY,
    General,
    all_generals,
    generals,
    generals_of,
    is_off_map,
    is_removed,
    own_generals,
    write_sheet,
)
from tracker.rules.asking import ask
from tracker.rules.duel import payments
from tracker.rules.duel.cards import Card
from tracker.rules.fields import Choice, Faction, Given, Options
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

EXPEDITION_TROOPS = 2  # given to a removed general who is sent off the map


def owed_key(power: str) -> str:
    return f"corps-{power}"


def needs_troops(table: Table, given: Given) -> bool:
    return is_removed(table, given.get("general", ""))


def candidates(table: Table, given: Given) -> Options:
    if not given.get("by"):
        return all_generals(table, given)
    return own_generals(table, given)


class OffMap(Inputs):
    by: Annotated[str, Faction("Power", help="Optional: it shortens the list")] = ""
    general: Annotated[str, Choice("General", candidates, "general")]
    values: Annotated[list[Card], replace(PAID, when=needs_troops)] = []
    cards: Annotated[int, replace(payments.COUNT, when=needs_troops)] = 0


@procedure("General off the map, or back", offered=powers.advanced)
def off_map(table: Table, given: OffMap) -> None:
    """Sends a general to the off-map box as an expeditionary corps, or releases one from it."""
    general = generals(table)[given.general]
    was = AWAY.get(table, general.id)
    if was == "off-map":
        come_back(table, general)
        return
    AWAY.set(table, general.id, to="off-map")
    table.settle(owed_key(general.power))
    table.say(f"{general.name} goes off the map")
    text = f"Put {general.name} in {table.name(general.power)}'s off-map box."
    on_the_board.remind(table, owed_key(general.power), text)
    if was == "removed":
        cost = table.figure("costs", "expedition", "Points")
        payments.pay(table, PACK, general.power, cost, given.values, given.cards)
        table.add(general.power, "troops", EXPEDITION_TROOPS)
        write_sheet(table, general, EXPEDITION_TROOPS)
        sightings.note_troops(table, general, EXPEDITION_TROOPS)
        table.say(f"{general.name} gets {EXPEDITION_TROOPS} troops for {cost} points")


def follow_markers(table: Table, power: str) -> None:
    """Keep one general off the map for each political marker in a box with a corps icon."""
    wanted = sum(power in box.powers_with("corps") for box in boxes.marked_boxes(table).values())
    away = [general for general in generals_of(table, power) if is_off_map(table, general.id)]
    key = owed_key(power)
    table.settle(key)
    if len(away) < wanted:
        text = f"{table.name(power)} sends a general to its off-map box"
        ask(table, power, key, text, "off-map", by=power)
    for general in away[wanted:]:
        come_back(table, general)


def come_back(table: Table, general: General) -> None:
    AWAY.set(table, general.id, to=None)
    table.say(f"{general.name} is back on the map")
    text = f"Put {general.name} on the city at his box's arrow. A piece there steps aside."
    on_the_board.remind(table, owed_key(general.power), text)
