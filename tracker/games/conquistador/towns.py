"""Taking a Spanish or Portuguese town: its garrison, capture and loot, and holding it."""

from dataclasses import replace
from typing import Annotated

from tracker import words
from tracker.games.conquistador import areas, forces, gazetteer, holding, spain, units
from tracker.games.conquistador.common import (
    ODDS,
    By,
    Die,
    Modifier,
    look_up,
    modifier_if,
    roll,
)
from tracker.games.conquistador.gazetteer import name as name
from tracker.games.conquistador.gold import add_loot
from tracker.games.conquistador.state import ASSAULT, LOOTED_BY, TOWN, Assault, CapturedTown
from tracker.rules import printed_tables
from tracker.rules.fields import Choice, Force, Given, YesNo, write_force
from tracker.rules.procedure import Inputs, Outcome, Reading, procedure
from tracker.state.table import Table


class AtTown(Inputs):
    by: By
    town: Annotated[str, Choice("Town", gazetteer.names, "town")]


def known_mine(table: Table, given: Given) -> bool | None:
    if table.standalone or "town" not in given:
        return None
    return gazetteer.has_mine(table, given["town"])


def may_have_mine(table: Table, given: Given) -> bool:
    """One that was working may have run out since. At a great port it adds nothing to the die."""
    return given.get("town") not in gazetteer.GREAT_PORTS and known_mine(table, given) is not False


class TownRoll(AtTown):
    mine: Annotated[bool, YesNo("Working mine", stop_if=may_have_mine, fill=known_mine)] = False


def wealth_bonus(table: Table, given: TownRoll) -> Modifier:
    """For the garrison (27.3.2) and for loot (27.10.1). The campaign remembers the mine."""
    gazetteer.note_mine(table, given.town, given.mine)
    if given.town in gazetteer.GREAT_PORTS:
        return 1, "great port"
    return modifier_if(given.mine, 1, "mine")


class Garrison(TownRoll):
    die: Die = None


def check_attack(table: Table, nation: str, town: str) -> None:
    if captured := TOWN.get(table, town):  # 27.3.6, 27.3.8
        table.warn(f"It has no garrison while it is {table.name(captured.holder)}'s.")
    elif ASSAULT.get(table, nation, town):  # 27.3.9
        table.warn(f"{table.name(nation)} has tried it this turn, and may not again.")


# 27.3.2, 27.3.3
@procedure("A town's garrison", odds=ODDS)
def garrison(table: Table, given: Garrison) -> Outcome:
    """Roll before attacking a town, then attack at once or leave."""
    check_attack(table, given.by, given.town)
    colonists = gazetteer.size(table, given.town)
    total = roll(table, given.die, given.by, wealth_bonus(table, given))
    soldiers = int(look_up(table, "garrison", total, colonists))
    defender = {"soldier": soldiers, "colonist": colonists}
    table.show(f"It defends with {holding.strength(defender)}: {units.in_words(defender)}.")
    table.say(f"{name(table, given.town)} has {words.count(soldiers, 'detachment')}")
    ASSAULT.set(table, given.by, given.town, to=Assault({}))
    follow_with_attack(table, given.by, given.town, defender)
    return {"result": soldiers}


def storming_prefix(nation: str) -> str:
    """Of the key that an attack on a town is owed under. The town follows."""
    return f"storm-{nation}-"


def town_attacked(table: Table, nation: str) -> str | None:
    """The one whose garrison it has just rolled."""
    prefix = storming_prefix(nation)
    return next((key.removeprefix(prefix) for key in spain.owed_keys(table, prefix)), None)


def drop_attack(table: Table, nation: str) -> None:
    for key in spain.owed_keys(table, storming_prefix(nation)):
        table.settle(key)


def follow_with_attack(table: Table, nation: str, town: str, defender: Force) -> None:
    """The attack is made at once or not at all (27.3.3), so any earlier one is off."""
    drop_attack(table, nation)
    inputs = {"by": nation, "against": "spain", "defender": write_force(defender)}
    if forces.may_invade(table):
        inputs["invasion"] = "yes"
    elif area := gazetteer.area_of(table, town):
        inputs["area"] = area
    text = f"{table.name(nation)} attacks {name(table, town)} now, or leaves its hex"
    table.follow_up(storming_prefix(nation) + town, text, "land", "step", **inputs)


def after_assault(table: Table, nation: str, party: Force, by_sea: bool, won: bool) -> None:
    """After a battle against Spain, with the attackers who are left. A win captures (27.3.5)."""
    town = town_attacked(table, nation)
    drop_attack(table, nation)
    if town and won and holding.strength(party):
        ASSAULT.set(table, nation, town, to=Assault(party, by_sea))
        text = f"{table.name(nation)} captures {name(table, town)}"
        table.follow_up(f"capture-{town}", text, "capture", by=nation, town=town)


def winning_party(table: Table, given: Given) -> Force:
    """Those who took the town this turn, if its battle was entered."""
    if "by" not in given or "town" not in given:
        return {}
    assault = ASSAULT.get(table, given["by"], given["town"])
    return dict(assault.party) if assault else {}


def spanish_areas(table: Table, given: Given) -> dict[str, str]:
    every = areas.names(table, {})
    return {area: title for area, title in every.items() if areas.is_spanish(table, area)}


def area_freed(table: Table, given: Given) -> str | None:
    if "town" in given and gazetteer.is_last(table, given["town"]):
        return gazetteer.area_of(table, given["town"])
    return None


def may_free_an_area(table: Table, given: Given) -> bool:
    town = given.get("town")
    if town is None:
        return False
    return gazetteer.may_be_last(table, town) and not gazetteer.is_last(table, town)


def victors(table: Table, given: Given) -> Force | None:
    return holding.land_units(winning_party(table, given)) or None


class Capture(Reading, AtTown):
    holds: Annotated[
        Force,
        spain.stack("Left to hold it", victors, "0 if all leave. It can be looted all the same"),
    ] = {}
    frees: Annotated[
        str | None,
        Choice(
            "Last free town of",
            spanish_areas,
            "Spanish area",
            stop_if=may_free_an_area,
            fill=area_freed,
            help="The area, if none is left there. It then yields resources",
        ),
    ] = None


def come_ashore(table: Table, nation: str, town: str, force: Force) -> None:
    """Invaders who stay leave their ships (SPI 8.57)."""
    assault = ASSAULT.get(table, nation, town)
    area = gazetteer.area_of(table, town)
    if assault and assault.by_sea and area and units.keeps_sheets(table, nation):
        aboard = {kind: min(force[kind], units.in_no_area(table, nation, kind)) for kind in force}
        units.move(table, nation, holding.land_units(aboard), units.SHIPS, area)
        ASSAULT.set(table, nation, town, to=replace(assault, by_sea=False))


def follow_with_move(table: Table, nation: str, town: str, force: Force) -> None:
    """For holders whom the sheets still have in another area."""
    area = gazetteer.area_of(table, town)
    if area is None:
        return
    missing = holding.survivors(holding.land_units(force), units.at(table, nation, area))
    elsewhere = {
        kind: count
        for kind, count in missing.items()
        if units.placed(table, nation, kind) - units.count_at(table, nation, kind, area) >= count
    }
    if elsewhere:
        text = f"Where {table.name(nation)}'s units in {name(table, town)} came from"
        inputs = {"by": nation, "to": area, "units": write_force(elsewhere)}
        table.follow_up(f"holders-{town}", text, "move", "turn", **inputs)


def follow_with_loot(table: Table, nation: str, town: str) -> None:
    inputs = {"by": nation, "town": town}
    if gazetteer.has_mine(table, town):
        inputs["mine"] = "yes"
    text = f"{table.name(nation)} may loot {name(table, town)} this turn"
    table.follow_up(f"loot-{town}", text, "loot", "turn", **inputs)


# 27.3.5
@procedure("Capture a town")
def capture(table: Table, given: Capture) -> None:
    """It is held while the strength in it exceeds its size: 4 a detachment, and 1 a colonist."""
    title = name(table, given.town)
    needs = gazetteer.size(table, given.town) + 1
    table.show(f"Holding {title} takes a strength of {needs}.")
    printed_tables.wish(table, *gazetteer.area_cell(given.town))
    frees = given.frees or area_freed(table, given.as_dict())
    holding.release(table, given.town)
    if before := TOWN.get(table, given.town):
        town = CapturedTown(given.by, table.turn, before.holder, frees or before.frees)
    else:
        town = CapturedTown(given.by, table.turn, taken_from=None, frees=frees)
    TOWN.set(table, given.town, to=town)
    table.say(f"{table.name(given.by)} captures {title}")
    drop_attack(table, given.by)

    if given.holds:
        come_ashore(table, given.by, given.town, given.holds)
        holding.station(table, given.town, given.holds)
        follow_with_move(table, given.by, given.town, given.holds)
    elif gazetteer.has_mine(table, given.town):
        table.warn("Its mine is counted once you say that a colonist holds the town.")
    if town.taken_from is None and not LOOTED_BY.get(table, given.town):  # 27.10.4, 27.10.6
        follow_with_loot(table, given.by, given.town)
    else:
        table.settle(f"loot-{given.town}")
    if given.town == "jamaica":  # 27.6
        table.show("Its Spanish units are removed, and it leaves the empire for good.")


def captured(table: Table, given: Given) -> dict[str, str]:
    """Those that can become Spanish again, which Jamaica cannot (27.6)."""
    return {town: name(table, town) for town in TOWN.all(table) if town != "jamaica"}


def any_captured(table: Table) -> bool:
    return bool(captured(table, {}))


def first_weakly_held(table: Table, given: Given) -> str | None:
    return next(iter(holding.weakly_held(table)), None)


class Captured(Inputs):
    town: Annotated[
        str, Choice("Town", captured, "captured town", stop=True, fill=first_weakly_held)
    ]


def present_force(table: Table, given: Given) -> Force | None:
    return holding.force_in(table, given["town"]) or None if "town" in given else None


class Holders(Captured):
    holds: Annotated[Force, spain.stack("Held by", present_force, "All that are in its hex")]


# 27.3.5, 27.3.8
@procedure("What holds a town", offered=any_captured, later=True)
def hold(table: Table, given: Holders) -> None:
    """The units now in a captured town. If they are too weak for it, it is given up."""
    town = TOWN.all(table)[given.town]
    TOWN.set(table, given.town, to=replace(town, abandoned=False, area=""))
    force = units.in_words(given.holds)
    table.say(f"{table.name(town.holder)} has {force} in {name(table, given.town)}")
    holding.station(table, given.town, given.holds)


def own_area(table: Table, given: Given) -> str | None:
    town = TOWN.get(table, given["town"]) if "town" in given else None
    if town is None:
        return None
    return town.frees or gazetteer.area_of(table, given["town"])


class Abandon(Captured):
    area: Annotated[
        str | None,
        Choice(
            "It is in",
            spanish_areas,
            "Spanish area",
            stop_if=lambda table, given: own_area(table, given) is None,
            fill=own_area,
            help="That area then yields no resources",
        ),
    ] = None


# 27.3.8
@procedure("Give up a town", offered=any_captured)
def abandon(table: Table, given: Abandon) -> None:
    """It is an ordinary Spanish town again at the end of the turn."""
    if given.area and gazetteer.area_of(table, given.town) is None:
        printed_tables.learn(table, *gazetteer.area_cell(given.town), given.area)
    holding.give_up(table, given.town, given.area)


def was_led(table: Table, given: Given) -> bool | None:
    party = winning_party(table, given)
    return bool(party.get("leader") and party.get("buccaneer")) if party else None  # 16.6.5


def may_have_been_led(table: Table, given: Given) -> bool:
    return not winning_party(table, given) and spain.may_be_led(table, given)


def is_at_war_for_town(table: Table, given: Given) -> bool:
    if "by" not in given or "town" not in given:
        return False
    return spain.is_at_war(table, given["by"], given["town"])


def had_regulars(table: Table, given: Given) -> bool | None:
    party = winning_party(table, given)
    return "soldier" in party and is_at_war_for_town(table, given) if party else None  # 27.10.2


def may_have_had_regulars(table: Table, given: Given) -> bool:
    return table.standalone or (is_at_war_for_town(table, given) and not victors(table, given))


class Loot(TownRoll):
    leader: Annotated[bool, spain.leader_field(was_led, may_have_been_led)] = False
    regulars: Annotated[
        bool,
        YesNo(
            "Regular soldiers",
            stop_if=may_have_had_regulars,
            fill=had_regulars,
            help="At war, they double it",
        ),
    ] = False
    die: Die = None


def check_looting(table: Table, given: Loot) -> None:
    town = TOWN.get(table, given.town)
    just_taken = town and town.holder == given.by and town.turn == table.turn  # 27.10.1
    from_a_rival = town and town.taken_from  # 27.10.6
    looter = LOOTED_BY.get(table, given.town)
    if looter and looter != given.by:  # 27.10.4
        table.warn("Another nation has looted it this turn.")
    elif looter:
        table.warn(f"{table.name(looter)} has looted it already this turn.")
    if given.regulars:
        spain.check_war(table, given.by, given.town)
    if (from_a_rival or not just_taken) and not table.standalone:
        table.warn("Only a town that it took from Spain or Portugal this turn may be looted.")


# 27.10
@procedure("Loot a town", odds=ODDS)
def loot(table: Table, given: Loot) -> Outcome:
    """In the resource segment of the turn that it fell. The gold stays in the New World."""
    check_looting(table, given)
    modifiers = wealth_bonus(table, given), spain.leader_bonus(table, given.leader)
    total = roll(table, given.die, given.by, *modifiers)
    gold = int(look_up(table, "loot", total, gazetteer.size(table, given.town)))
    doubled = ""
    if given.regulars:  # 27.10.2
        gold *= 2
        doubled = ", doubled by regulars"
    LOOTED_BY.set(table, given.town, to=given.by)
    add_loot(table, given.by, gold)
    table.say(f"{table.name(given.by)} loots {name(table, given.town)} for {gold} gold{doubled}")
    return {"result": gold}
