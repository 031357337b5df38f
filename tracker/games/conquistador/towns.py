"""The 29 Spanish and Portuguese towns (2.4): garrisons, capture and loot."""

from dataclasses import replace
from typing import Annotated

from tracker import words
from tracker.games.conquistador import areas
from tracker.games.conquistador.battle import SOLDIER
from tracker.games.conquistador.common import (
    ODDS,
    By,
    Die,
    Modifier,
    flag,
    look_up,
    modifier_if,
    roll,
)
from tracker.games.conquistador.gold import add_loot
from tracker.games.conquistador.spain import (
    Leader,
    check_war,
    leader_bonus,
    owed_attacks,
    storming_prefix,
)
from tracker.games.conquistador.state import LOOTED_BY, TOWN, CapturedTown
from tracker.rules.fields import Choice, Given, YesNo
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

GREAT_PORTS = ("veracruz", "panama", "lima", "cartagena")


def names(table: Table, given: Given) -> dict[str, str]:
    return table.row_names("towns")


def name(table: Table, town: str) -> str:
    return str(table.cell("towns", town, "Name"))


def size(table: Table, town: str) -> int:
    """Its number of Spanish colonists."""
    return table.figure("towns", town, "Size")


def is_potosi(table: Table, given: Given) -> bool:
    return not table.standalone and given.get("town") == "potosi"


class AtTown(Inputs):
    by: By
    town: Annotated[str, Choice("Town", names, "town")]


class TownRoll(AtTown):
    mine: Annotated[bool, YesNo("Working mine", stop=True, fill=is_potosi)]


def wealth_bonus(given: TownRoll) -> Modifier:
    """For the garrison (27.3.2) and for loot (27.10.1)."""
    return modifier_if(given.mine or given.town in GREAT_PORTS, 1, "a mine or great port")


class Garrison(TownRoll):
    die: Die = None


# 27.3.2, 27.3.3
@procedure("A town's garrison", odds=ODDS)
def garrison(table: Table, given: Garrison) -> Outcome:
    """Roll before attacking a town, then attack at once or leave."""
    colonists = size(table, given.town)
    total = roll(table, given.die, given.by, wealth_bonus(given))
    soldiers = int(look_up(table, "garrison", total, colonists))
    strength = SOLDIER * soldiers + colonists
    defender = f"soldier:{soldiers}+colonist:{colonists}"
    table.show(f"It defends with {strength}: {defender}")
    table.say(f"{name(table, given.town)} has {words.count(soldiers, 'detachment')}")
    follow_with_attack(table, given.by, given.town, defender)
    return {"result": soldiers}


def drop_attack(table: Table, nation: str) -> None:
    for key in owed_attacks(table, storming_prefix(nation)):
        table.settle(key)


def follow_with_attack(table: Table, nation: str, town: str, defender: str) -> None:
    """The attack is made at once or not at all (27.3.3), so any earlier one is off."""
    drop_attack(table, nation)
    key = storming_prefix(nation) + town
    text = f"{table.name(nation)} attacks {name(table, town)} now, or leaves its hex"
    table.follow_up(key, text, "land", "step", by=nation, against="spain", defender=defender)


def spanish_areas(table: Table, given: Given) -> dict[str, str]:
    every = areas.names(table, {})
    return {area: title for area, title in every.items() if areas.is_spanish(table, area)}


def cuba_for_havana(table: Table, given: Given) -> str | None:
    return "cuba" if given.get("town") == "havana" else None


class Capture(AtTown):
    frees: Annotated[
        str | None,
        Choice(
            "Last free town of",
            spanish_areas,
            "Spanish area",
            stop=True,
            fill=cuba_for_havana,
            help="The area, if none is left there. It then yields resources",
        ),
    ] = None


# 27.3.5
@procedure("Capture a town")
def capture(table: Table, given: Capture) -> None:
    """It is held while the strength in it exceeds its size."""
    before = TOWN.get(table, given.town)
    if before:
        town = CapturedTown(given.by, table.turn, before.holder, given.frees or before.frees)
    else:
        town = CapturedTown(given.by, table.turn, taken_from=None, frees=given.frees)
    TOWN.set(table, given.town, to=town)
    table.say(f"{table.name(given.by)} captures {name(table, given.town)}")
    drop_attack(table, given.by)
    if town.taken_from is None and not LOOTED_BY.get(table, given.town):  # 27.10.4, 27.10.6
        text = f"{table.name(given.by)} may loot {name(table, given.town)} this turn"
        table.follow_up(f"loot-{given.town}", text, "loot", "turn", by=given.by, town=given.town)
    else:
        table.settle(f"loot-{given.town}")
    if given.town == "jamaica":  # 27.6
        table.show("Its Spanish units are removed, and it leaves the empire for good.")
    if given.town == "potosi":  # 6.4.10
        table.warn("If its mine still works, set the Potosi mine track to 1.")


def captured(table: Table, given: Given) -> dict[str, str]:
    """Those that can become Spanish again, which Jamaica cannot (27.6)."""
    return {town: name(table, town) for town in TOWN.all(table) if town != "jamaica"}


def area_freed(table: Table, given: Given) -> str | None:
    town = TOWN.get(table, given["town"]) if "town" in given else None
    return town.frees if town else None


class Abandon(Inputs):
    town: Annotated[str, Choice("Town", captured, "captured town")]
    area: Annotated[
        str | None,
        Choice(
            "It is in",
            spanish_areas,
            "Spanish area",
            stop=True,
            fill=area_freed,
            help="That area then yields no resources",
        ),
    ] = None


# 27.3.8
@procedure("Give up a town", offered=lambda table: bool(captured(table, {})))
def abandon(table: Table, given: Abandon) -> None:
    """It is an ordinary Spanish town again at the end of the turn."""
    town = TOWN.all(table)[given.town]
    TOWN.set(table, given.town, to=replace(town, abandoned=True, area=given.area))
    table.say(f"{name(table, given.town)} is given up")


def revert_towns(table: Table) -> None:
    """Each abandoned town is Spanish again, and so its area has a free town (27.3.8)."""
    abandoned = {key: town for key, town in TOWN.all(table).items() if town.abandoned}
    for key, town in abandoned.items():
        TOWN.set(table, key, to=None)
        if key == "potosi":
            table.set(town.holder, "potosi", 0)
    lost_areas = {town.area for town in abandoned.values()}
    for key, town in TOWN.all(table).items():
        if town.frees in lost_areas:
            TOWN.set(table, key, to=replace(town, frees=None))


class Loot(TownRoll):
    leader: Leader = False
    regulars: Annotated[bool, flag("Regular soldiers", "At war, they double it")] = False
    die: Die = None


def check_looting(table: Table, given: Loot) -> None:
    if town := TOWN.get(table, given.town):
        just_taken = town.holder == given.by and town.turn == table.turn  # 27.10.1
        if not just_taken or town.taken_from:  # 27.10.6
            table.warn("Only a town that it took from Spain or Portugal this turn may be looted.")
    looter = LOOTED_BY.get(table, given.town)
    if looter and looter != given.by:  # 27.10.4
        table.warn("Another nation has looted it this turn.")
    if given.regulars:
        check_war(table, given.by, given.town)


# 27.10
@procedure("Loot a town", odds=ODDS)
def loot(table: Table, given: Loot) -> Outcome:
    """In the resource segment of the turn that it fell. The gold stays in the New World."""
    check_looting(table, given)
    total = roll(table, given.die, given.by, wealth_bonus(given), leader_bonus(table, given.leader))
    gold = int(look_up(table, "loot", total, size(table, given.town)))
    doubled = ""
    if given.regulars:  # 27.10.2
        gold *= 2
        doubled = ", doubled by regulars"
    LOOTED_BY.set(table, given.town, to=given.by)
    add_loot(table, given.by, gold)
    table.say(f"{table.name(given.by)} loots {name(table, given.town)} for {gold} gold{doubled}")
    return {"result": gold}
