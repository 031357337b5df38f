"""Troops outside battle: army sheets, supply, recruiting and generals off the map."""

from dataclasses import replace
from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.maria import cards, powers
from tracker.games.maria.cards import CardsPaid
from tracker.games.maria.powers import AWAY, FACE_DOWN, General, generals, own_generals
from tracker.games.maria.saxony import Shift, offer_shift
from tracker.rules.fields import (
    UNCOUNTED,
    Choice,
    Faction,
    Force,
    Given,
    Number,
    Options,
    Units,
    YesNo,
)
from tracker.rules.general import own_faction
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

RECRUITED = "recruited"  # who has done so in this winter
MOST_TROOPS = 8
EXPEDITION_TROOPS = 2


def officers(table: Table, power: str) -> list[General]:
    return [general for general in generals(table).values() if general.power == power]


def sheet_total(table: Table, power: str) -> int | None:
    """The troops on a power's sheet, if all its generals in play are on it."""
    present = [each for each in officers(table, power) if table.get(AWAY + each.id) != "removed"]
    if not all(table.keeps(power, each.id) for each in present):
        return None
    return sum(table.count(power, each.id) for each in present)


def set_general(table: Table, power: str, general: str, troops: int) -> None:
    """The public total follows a change by hand only if it agreed with the sheet before."""
    agreed = sheet_total(table, power) == table.count(power, "troops")
    gain = troops - table.count(power, general)
    table.set(power, general, troops)
    if agreed:
        table.drop(power, "troops", -gain)
    if troops and table.get(AWAY + general) == "removed":
        table.put(AWAY + general, None)


def counted(force: Force, key: str) -> Force:
    for general, troops in force.items():
        if troops == UNCOUNTED:
            raise Refusal(f"Give each general a number, as in {general}:4.", key)
    return force


def secret_troops(label: str, text: str) -> Units:
    return Units(label, own_generals, "general", MOST_TROOPS, UNCOUNTED, secret=True, help=text)


class Sheet(Inputs):
    by: Annotated[str, Faction("Power", fill=own_faction, stop=True)]
    troops: Annotated[
        Force, secret_troops("Troops", "The start of each general's name, then his troops")
    ]


@procedure("Army sheet")
def army(table: Table, given: Sheet) -> None:
    """Writes generals' secret troops, at set-up or when a stack shares them out anew. Optional."""
    known = generals(table)
    for key, troops in counted(given.troops, "troops").items():
        if not troops and not table.get(AWAY + key):
            raise Refusal(f"{known[key].name} needs at least 1 troop.", "troops")
        table.set(given.by, key, troops)
        if troops and table.get(AWAY + key) == "removed":
            table.put(AWAY + key, None)
        at_set_up = table.turn == 1 and table.step == next(iter(table.setup.steps.values()))
        if at_set_up and 0 < troops < known[key].minimum:
            table.warn("A general is below his set-up minimum: see Generals in the reference.")
    table.say(f"{table.name(given.by)} writes its army sheet")
    table.whisper(given.by, ", ".join(f"{known[k].name} {n}" for k, n in given.troops.items()))
    total = table.count(given.by, "troops")
    if sheet_total(table, given.by) not in (None, total):
        table.warn(f"The sheet does not add up to {table.name(given.by)}'s {total} troops.")


def hunger(table: Table, given: Given) -> int:
    return 2 if table.get(f"{FACE_DOWN}{given.get('general')}") else 1


def is_unsupplied(table: Table, given: Given) -> bool:
    return not given.get("supplied")


def partners(table: Table, given: Given) -> Options:
    general = generals(table).get(given.get("general", ""))
    others = officers(table, general.power) if general else []
    return {each.id: each.name for each in others if each != general}


class Supply(Inputs):
    general: Annotated[str, Choice("General", powers.all_generals, "general")]
    supplied: Annotated[bool, YesNo("Supplied again", help="He turns face up")] = False
    loses: Annotated[
        int, Number("Loses", 1, 2, fill=hunger, when=is_unsupplied, help="2 if already face down")
    ] = 1
    troops: Annotated[
        int | None,
        Number("His troops", 1, 8, when=is_unsupplied, help="Give it if this takes his last troop"),
    ] = None
    partner: Annotated[
        str | None,
        Choice("Stacked with", partners, "general", when=is_unsupplied, help="Who spares him one"),
    ] = None
    saxony: Shift = None


@procedure("Out of supply")
def supply(table: Table, given: Supply) -> Outcome:
    """Takes a general's losses for lack of supply, or turns him face up again."""
    general = generals(table)[given.general]
    if table.get(AWAY + general.id):
        table.warn(f"{general.name} is not on the board, by the tracker's record.")
    table.settle(f"supply-{general.power}")
    table.put(FACE_DOWN + general.id, None if given.supplied else True)
    if given.supplied:
        table.say(f"{general.name} is supplied again")
        return {"loses": 0, "removed": False}
    troops = given.troops or table.count(general.power, general.id) or None
    lost = min(given.loses, troops or given.loses)
    table.drop(general.power, "troops", lost)
    table.say(f"{general.name} is out of supply and loses {lost}")
    removed = troops == lost and not given.partner
    if troops == lost and given.partner:
        spare_a_troop(table, generals(table)[given.partner], general)
    elif removed:
        starve(table, general, given.saxony)
    elif troops:
        powers.write_sheet(table, general, troops - lost)
    return {"loses": lost, "removed": removed}


def spare_a_troop(table: Table, partner: General, general: General) -> None:
    if table.keeps(partner.power, partner.id):
        if table.count(partner.power, partner.id) < 2:
            raise Refusal(f"{partner.name} has no troop to spare.", "partner")
        table.add(partner.power, partner.id, -1)
    powers.write_sheet(table, general, 1)


def starve(table: Table, general: General, saxony: str | None) -> None:
    powers.remove(table, general)
    table.say("He is removed")
    if powers.advanced(table):
        power = powers.major_of(table, general.power)
        table.drop(power, "battle", 1)
        offer_shift(table, power, 1, saxony)


def removed_generals(table: Table, given: Given) -> dict[str, str]:
    mine = officers(table, given.get("by", ""))
    return {each.id: each.name for each in mine if table.get(AWAY + each.id) == "removed"}


def keeps_sheet(table: Table, given: Given) -> bool:
    power = given.get("by", "")
    return any(table.keeps(power, each.id) for each in officers(table, power))


def next_to_recruit(table: Table, given: Given) -> str | None:
    waiting = [power for power in table.active if power not in table.get(RECRUITED, [])]
    return next((power for power in waiting if power in table.own), None)


class Gain(Inputs):
    by: Annotated[str, Faction("Power", fill=next_to_recruit)]
    troops: Annotated[int, Number("Troops", high=48)]
    back: Annotated[
        list[str],
        Choice(
            "Generals back",
            removed_generals,
            "removed general",
            many=True,
            stop=True,
            when=lambda table, given: bool(removed_generals(table, given)),
            help="Each needs at least 1 of the new troops",
        ),
    ] = []
    to: Annotated[
        Force,
        replace(
            secret_troops("To whom (secret)", "Optional: the start of each name, then his share"),
            stop=True,
            when=keeps_sheet,
        ),
    ] = {}


class Recruit(Gain):
    cards: CardsPaid = 0


def reinforce(table: Table, given: Gain) -> None:
    known, removed = generals(table), removed_generals(table, {"by": given.by})
    back = [key for key in removed if key in given.back or given.to.get(key)]
    if len(back) > given.troops or (given.to and not all(map(given.to.get, back))):
        raise Refusal("Each returning general needs at least 1 new troop.", "troops")
    if given.to and sum(counted(given.to, "to").values()) != given.troops:
        raise Refusal(f"The shares must add up to the {given.troops} new troops.", "to")
    table.add(given.by, "troops", given.troops)
    room = MOST_TROOPS * (len(officers(table, given.by)) - len(removed) + len(back))
    if given.troops and table.count(given.by, "troops") > room:
        name = table.name(given.by)
        absent = [removed[key] for key in removed if key not in back]
        remedy = f" Bring back {words.series(absent, 'or')} for more." if absent else ""
        raise Refusal(f"{name}'s generals can hold only {room} troops in all.{remedy}", "troops")
    if given.troops and not given.to and keeps_sheet(table, {"by": given.by}):
        table.warn("The new troops are not on the army sheet yet.")
    for key in back:
        table.put(AWAY + key, None)
        table.say(f"{known[key].name} returns")
    for key, troops in given.to.items():
        if key in removed or table.keeps(given.by, key):
            table.add(given.by, key, troops)
        table.whisper(given.by, f"{known[key].name} +{troops}")


@procedure("Recruit")
def recruit(table: Table, given: Recruit) -> Outcome:
    """Buys troops in winter. The number is public, and who gets them is secret."""
    cost = given.troops * table.figure("costs", "troop", "Points")
    troops = words.count(given.troops, "troop")
    table.say(f"{table.name(given.by)} recruits {troops} for {cost} points")
    reinforce(table, given)
    cards.pay(table, given.by, cost, given.cards)
    if table.step.stage == "winter":
        table.put(RECRUITED, [*table.get(RECRUITED, []), given.by])
    elif given.by != "saxony" and not table.standalone:
        table.warn("Troops are usually bought only in winter.")
    return {"cost": cost}


@procedure("Troops from a Political Card", offered=powers.advanced)
def gain(table: Table, given: Gain) -> None:
    """Adds free troops, which may bring a removed general back outside winter."""
    table.say(f"{table.name(given.by)} gains {words.count(given.troops, 'troop')}")
    reinforce(table, given)


class OffMap(Inputs):
    general: Annotated[str, Choice("General", powers.all_generals, "general")]
    cards: Annotated[
        int,
        Number(
            "Cards paid",
            high=60,
            stop=True,
            when=lambda table, given: table.get(f"{AWAY}{given.get('general')}") == "removed",
        ),
    ] = 0


@procedure("General off the map, or back", offered=powers.advanced)
def off_map(table: Table, given: OffMap) -> None:
    """Sends a general to the off-map box as an expeditionary corps, or releases one from it."""
    general, was = generals(table)[given.general], table.get(AWAY + given.general)
    table.put(AWAY + general.id, None if was == "off-map" else "off-map")
    table.say(f"{general.name} {'is back on' if was == 'off-map' else 'goes off'} the map")
    if was == "removed":
        cost = table.figure("costs", "expedition", "Points")
        cards.pay(table, general.power, cost, given.cards)
        table.add(general.power, "troops", EXPEDITION_TROOPS)
        powers.write_sheet(table, general, EXPEDITION_TROOPS)
        table.say(f"He gets {EXPEDITION_TROOPS} troops for {cost} points")
