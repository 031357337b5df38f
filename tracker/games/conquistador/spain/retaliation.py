"""Spanish attacks (27.5): how many, on which stacks, and what follows each battle."""

from dataclasses import replace
from typing import Annotated

from tracker.games.conquistador import common
from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.areas.areas import BRAZIL_PORTUGUESE_FROM
from tracker.games.conquistador.combat import prizes
from tracker.games.conquistador.common import ODDS, By, Die, look_up, modifier_if, roll
from tracker.games.conquistador.expeditions import units
from tracker.games.conquistador.expeditions.ships import fleet
from tracker.games.conquistador.spain import gazetteer, holding, treasure, war
from tracker.games.conquistador.state import TARGET, Target
from tracker.rules.fields import Choice, Force, Given, Number, answer_is
from tracker.rules.procedure import EveryRoll, Inputs, Outcome, procedure
from tracker.state.table import Table

NAVAL_COLUMNS = ("1-2", "1-1", "2-1", "3-1", "4-1")

is_on_land = answer_is("on", "stack")


def towns_at_risk(table: Table, nation: str) -> list[str]:
    """Return the nation's Spanish towns, most colonists first (27.5.3 A), not Brazil's (27.9)."""
    colonists = {}
    for town in holding.held_by(table, nation):
        if war.owner(table, town) == "spain":
            force = holding.force_in(table, town) or {}
            colonists[town] = force.get("colonist", 0)
    return sorted(colonists, key=lambda town: -colonists[town])


def spanish_areas_entered(table: Table, nation: str) -> list[str]:
    """Return the areas of the Spanish Empire with the nation's colonists or troops (27.5.2)."""
    found = [area for area in areas.occupied(table, nation) if areas.is_spanish(table, area)]
    for town in towns_at_risk(table, nation):
        if area := gazetteer.area_of(table, town):
            found.append(area)
    if table.turn >= BRAZIL_PORTUGUESE_FROM:
        found = [area for area in found if area != "brazil"]
    return list(dict.fromkeys(found))


def outside_towns(table: Table, nation: str, area: str) -> Force:
    """Return the nation's units in an area, less those that hold towns there."""
    force = holding.land_units(units.at(table, nation, area))
    for town in holding.held_by(table, nation):
        if gazetteer.area_of(table, town) == area:
            force = holding.survivors(force, holding.force_in(table, town) or force)
    return force


def known_targets(table: Table, nation: str) -> list[Target]:
    """List Spain's targets in order: the nation's towns, then a stack in each Spanish area."""
    targets = [
        Target(town, gazetteer.area_of(table, town)) for town in towns_at_risk(table, nation)
    ]
    spanish = [
        area for area in spanish_areas_entered(table, nation) if areas.is_spanish(table, area)
    ]
    stacks = {area: outside_towns(table, nation, area) for area in spanish}
    by_colonists = sorted(stacks, key=lambda area: -stacks[area].get("colonist", 0))  # 27.5.3 B
    return targets + [Target(area=area) for area in by_colonists if stacks[area]]


def place_phrase(table: Table, target: Target) -> str:
    """Name the target's place, as in " in Lima", or return "" if it is not known."""
    if target.town:
        return f" in {gazetteer.name(table, target.town)}"
    return f" in {areas.name(table, target.area)}" if target.area else ""


def as_inputs(target: Target) -> dict[str, str]:
    if target.town:
        return {"town": target.town}
    return {"area": target.area} if target.area else {}


def has_no_sheets(table: Table, given: Given) -> bool:
    return "by" not in given or not units.keeps_sheets(table, given["by"])


class Retaliation(Inputs):
    by: Annotated[str, common.next_nation_field("retaliation", war.at_war)]
    areas: Annotated[
        int,
        Number(
            "Spanish areas",
            high=30,
            stop_if=has_no_sheets,
            fill=common.from_campaign(
                lambda table, nation: len(spanish_areas_entered(table, nation))
            ),
            help="That hold its colonists or soldiers",
        ),
    ] = 0
    die: Die = None


# 27.5.1 to 27.5.3
@procedure("Spanish retaliation", odds=ODDS)
def retaliation(table: Table, given: Retaliation) -> Outcome:
    """Targets are stacks in captured towns, then in Spanish areas, then the nearest to them."""
    common.do_once(table, "retaliation", f"Spain's roll against {table.name(given.by)}", given.by)
    table.settle(f"spain-roll-{given.by}-{table.turn}")
    if not table.standalone and given.by not in war.at_war(table):
        table.warn(f"{table.name(given.by)} is not at war with Spain.")
    total = roll(table, given.die, given.by, (given.areas, "areas"))
    result = int(look_up(table, "retaliation", total))
    table.say(f"Spain attacks {result or 'none'} of {table.name(given.by)}'s stacks")
    known = known_targets(table, given.by)
    if result > len(known):
        table.show("Pick stacks in Spanish areas first, then the settlements nearest to them.")
    unknown = [Target()] * (result - len(known))
    targets = known[:result] + unknown
    for number, target in enumerate(targets, 1):  # 27.5.4
        text = f"Spain's attack on {table.name(given.by)}'s stack {number} of {result}"
        owe_roll(table, given.by, target, text + place_phrase(table, target))
    return {"result": result}


def add_skipped_rolls(table: Table) -> None:
    """Add a to-do for each nation at war that has not rolled, as it must (27.5.1)."""
    for nation in war.at_war(table):
        if nation in common.waiting(table, "retaliation"):
            text = f"Spain's retaliation against {table.name(nation)} in turn {table.turn}"
            table.owe(f"spain-roll-{nation}-{table.turn}", text, "retaliation", by=nation)


def owe_roll(table: Table, nation: str, target: Target, text: str, **inputs: str) -> None:
    key = common.new_owed_key(table, f"retaliation-{nation}-")
    table.follow_up_later(key, text, "spanish-land", by=nation, **as_inputs(target), **inputs)


def settle_roll(table: Table, nation: str, target: Target) -> None:
    """Settle one attack's to-do: that for this target, or else one with no target, or any."""
    owed = table.owed()

    def named(key: str) -> dict[str, str]:
        return {name: text for name, text in owed[key].inputs.items() if name in ("town", "area")}

    keys = table.owed_keys(f"retaliation-{nation}-")
    keys.sort(key=lambda key: (named(key) != as_inputs(target), bool(named(key))))
    if keys:
        table.settle(keys[0])


def own_towns(table: Table, given: Given) -> dict[str, str]:
    held = holding.held_by(table, given["by"]) if "by" in given else []
    return {town: gazetteer.name(table, town) for town in held}


def area_of_town(table: Table, given: Given) -> str | None:
    return gazetteer.area_of(table, given["town"]) if "town" in given else None


def needs_area(table: Table, given: Given) -> bool:
    return "by" in given and "town" not in given and units.keeps_sheets(table, given["by"])


def known_stack(table: Table, given: Given) -> Force | None:
    if "town" in given:
        return holding.force_in(table, given["town"]) or None
    if "by" in given and "area" in given:
        return outside_towns(table, given["by"], given["area"]) or None
    return None


def may_have_ships(table: Table, given: Given) -> bool:
    return not is_on_land(table, given) or ("by" in given and bool(fleet(table, given["by"])))


def is_by_sea(table: Table, given: Given) -> bool:
    return not is_on_land(table, given) or "ships" in given


class SpanishAttack(Inputs):
    on: Annotated[str, Choice("Spain attacks", ("stack", "ships"))]
    by: By
    town: Annotated[
        str | None,
        Choice(
            "Captured town",
            own_towns,
            "town of that nation",
            when=is_on_land,
            help="If the stack holds one",
        ),
    ] = None
    area: Annotated[
        str | None,
        Choice("Area", areas.names, "area", when=is_on_land, stop_if=needs_area, fill=area_of_town),
    ] = None
    stack: Annotated[
        Force, replace(war.stack_field("Stack", known_stack, "Only one hex"), when=is_on_land)
    ] = {}
    ships: Annotated[
        Force,
        prizes.ships_field("Ships there", stop_if=may_have_ships, help="They are attacked first"),
    ] = {}
    leader: Annotated[bool, war.leader_field(None, war.may_be_led)] = False
    die: Die = None
    column: Annotated[
        str | None, Choice("Or the naval column", NAVAL_COLUMNS, "column", when=is_by_sea)
    ] = None


def attack_column(table: Table, given: SpanishAttack, defenders: Force) -> str:
    led = prizes.is_led(table, given.leader, defenders)
    leader = modifier_if(led, 1, "leader")  # as 16.6.4 has it; 16.6.6 says -1
    total = roll(table, given.die, given.by, leader)
    return str(look_up(table, "spanish-land", total))


def battle_key_prefix(kind: str, nation: str, column: str) -> str:
    """Return the start of the key of a battle's to-do. A number follows."""
    return f"spanish-{kind}-{nation}-{column}-"


def owe_battle(
    table: Table, kind: str, nation: str, column: str, target: Target, defenders: Force
) -> Outcome:
    """Add a to-do for Spain's attack. `kind` is its procedure: "land" or "naval"."""
    way = "sea" if kind == "naval" else "land"
    text = f"Spain attacks {table.name(nation)}{place_phrase(table, target)} by {way} at {column}"
    inputs = {"by": "", "attacker": "", "against": nation, "column": column}  # Spain has no force
    if any(defenders.values()):
        inputs["defender"] = areas.write_units(defenders)
    if target.area and kind == "land":
        inputs["area"] = target.area
    key = common.new_owed_key(table, battle_key_prefix(kind, nation, column))
    table.follow_up_later(key, text, kind, **inputs)
    TARGET.set(table, key, to=target)
    table.say(text)
    return {"result": column}


def attack_by_sea(table: Table, given: SpanishAttack, target: Target) -> Outcome:
    column = given.column
    if column is None:
        table.warn("House rule: Spain's naval table was never printed, so its land table is used.")
        rolled = attack_column(table, given, given.ships)
        column = {"5-1": "4-1", "1-3": "1-2"}.get(rolled, rolled)
    defenders = dict(given.ships)
    if defenders == fleet(table, given.by):  # the whole fleet has all its troops, SPI 8.31
        defenders |= units.troops_aboard(table, given.by)
    return owe_battle(table, "naval", given.by, column, target, defenders)


def reason_for_naval_attack(table: Table, nation: str) -> Target:
    """Settle the escort, slave sale (29.12.2) or retaliation that led to a naval attack."""
    if escorts := table.owed_keys(treasure.escort_prefix(nation)):
        return take_target(table, escorts[0])
    if table.settle(f"navy-{nation}"):
        return Target()
    if attacks := table.owed_keys(f"retaliation-{nation}-"):
        inputs = table.owed()[attacks[0]].inputs
        table.settle(attacks[0])
        return Target(inputs.get("town"), inputs.get("area"), is_settlement=True)
    return Target()


# 27.5.5, 27.5.6, 27.11.4
@procedure(
    "Spanish attack",
    odds=EveryRoll(apart=True, ignore=("column",)),
    synonyms=("spanish-naval",),
    implies={"spanish-land": {"on": "stack"}, "spanish-naval": {"on": "ships"}},
    titles={"spanish-naval": "Spanish naval attack"},
)
def spanish_land(table: Table, given: SpanishAttack) -> Outcome:
    """Gives the column, and the battle follows. Ships in port fight first: if one survives, the
    stack is spared."""
    if given.on == "ships":
        return attack_by_sea(table, given, reason_for_naval_attack(table, given.by))
    target = Target(given.town, given.area, dict(given.stack), is_settlement=True)
    settle_roll(table, given.by, target)
    if any(given.ships.values()):
        return attack_by_sea(table, given, target)
    column = attack_column(table, given, given.stack)
    return owe_battle(table, "land", given.by, column, target, given.stack)


def take_target(table: Table, key: str) -> Target:
    """Settle a to-do, and return the target of its attack."""
    target = TARGET.get(table, key) or Target()
    TARGET.set(table, key, to=None)
    table.settle(key)
    return target


def settle_battle(table: Table, kind: str, nation: str, column: str, area: str | None) -> Target:
    """Settle the to-do that best matches a Spanish attack, and return its target."""
    owed = table.owed()
    keys = table.owed_keys(f"spanish-{kind}-{nation}-")
    if not keys:
        return Target()

    def likeness(key: str) -> tuple[bool, bool]:
        inputs = owed[key].inputs
        return inputs.get("column") == column, inputs.get("area") == area

    return take_target(table, max(keys, key=likeness))


def after_naval_battle(
    table: Table, nation: str, target: Target, ships: Force, lost: Force
) -> None:
    is_sunk = not prizes.ships_in(holding.survivors(ships, lost))
    if target.treasure:
        ships_lost = sum(prizes.ships_in(lost).values())
        treasure.after_escort(table, nation, target.treasure, ships_lost, is_sunk)
    elif target.is_settlement and is_sunk:  # 27.5.5
        text = f"Spain lands, and attacks {table.name(nation)}{place_phrase(table, target)}"
        stack = {"stack": areas.write_units(dict(target.stack))} if target.stack else {}
        owe_roll(table, nation, target, text, ships="", **stack)
    elif target.is_settlement:
        table.say(f"{table.name(nation)} beats off Spain's attack{place_phrase(table, target)}")
