"""Land attrition, for one hex or for every stack on the sheets."""

from dataclasses import replace
from itertools import zip_longest
from typing import Annotated, NamedTuple

from tracker import words
from tracker.errors import Question, Refusal
from tracker.games.conquistador import common
from tracker.games.conquistador.areas import areas, settlements
from tracker.games.conquistador.areas.areas import MaybeArea
from tracker.games.conquistador.common import By, Die, modifier_if
from tracker.games.conquistador.expeditions import guides, losses, units
from tracker.games.conquistador.state import STACKS, Stack
from tracker.rules import dice, printed_tables
from tracker.rules.battles.losses import in_order
from tracker.rules.fields import Choice, Force, Given, Number, Roster, Row, YesNo
from tracker.rules.procedure import EveryRoll, Inputs, OneOrAll, Outcome, procedure
from tracker.rules.row_rolls import LevelAndDie, RowRoll
from tracker.state.table import Table

# What terrain adds to the attrition level. SPI 12.21 to 12.23
TERRAIN = {"forest": 1, "jungle": 1, "rough": 2, "coast": -1, "island": -1, "river": -1, "lake": -1}
LEVEL_HELP = "the area's, +1 forest or jungle, +2 rough, -1 by water"


def people(table: Table, nation: str, area: str) -> Force:
    """Return the nation's units in the area, leaving out any trading post."""
    there = units.at(table, nation, area)
    return {kind: count for kind, count in there.items() if kind != "trading-post"}


def has_rolled(table: Table, nation: str, area: str) -> bool:
    return nation not in common.waiting(table, f"attrition/{area}")


def stacks(table: Table, nation: str, area: str) -> list[Stack]:
    """Return the area's stacks as they were at the last roll, adjusted for who has left.

    There are never more stacks than units, and a pathfinder counts only while he is in the area.
    """
    remembered = STACKS.get(table, nation, area) or ()
    found = list(remembered[: sum(people(table, nation, area).values())])
    is_north = area not in guides.NOT_NORTH_OF_THE_AZTECS
    if not is_north or not guides.count_pathfinders(table, nation, area):
        return [replace(stack, has_pathfinder=False) for stack in found]
    if len(found) == 1:
        return [replace(found[0], has_pathfinder=True)]
    return found


def pathfinder_helps(table: Table, area: str | None) -> bool:
    if area in guides.NOT_NORTH_OF_THE_AZTECS:  # 16.5.5
        table.warn("A pathfinder helps only north of the Aztec Empire, so he is not counted.")
        return False
    return True


def usual_losses(table: Table, nation: str, area: str | None, result: str) -> Force:
    """Turn a result into units: C is a colonist or slave, S a soldier or buccaneer.

    See 29.9 and 26.1. The option `two-cs` says whether the 2 of 2CS applies to both.
    """
    colonists = 1 if "C" in result else 0
    soldiers = 1 if "S" in result else 0
    if result.startswith("2"):
        colonists *= 2
        if table.option("two-cs") == "two-each":
            soldiers *= 2
    there = people(table, nation, area) if area else {}
    if not there:
        has_soldiers = table.count(nation, "soldier") > 0
        kind = "buccaneer" if table.count(nation, "buccaneer") and not has_soldiers else "soldier"
        return {"colonist": colonists, kind: soldiers}
    if result == "All":
        return there
    settlers = in_order(there, ("colonist", "slave"), colonists)  # SPI 12.4
    return settlers | in_order(there, units.TROOPS, soldiers)


def strike_leaders(table: Table, nation: str, area: str | None, result: str, marked: bool) -> None:
    if result == "All" and marked and not table.standalone:
        guides.lose_pathfinder(table, nation, area)
    elif "*" in result and marked:  # 16.5.10
        table.warn("The asterisk may kill the pathfinder. If your chart says so, record his death.")
    elif "*" in result:
        table.show("The asterisk may kill a leader in that hex. Your chart's key says whether.")


# One hex


def known_stack(table: Table, given: Given) -> Stack | None:
    """Return the nation's stack in the area, if it has only one and has not yet rolled."""
    if "by" not in given or "area" not in given:
        return None
    if has_rolled(table, given["by"], given["area"]):
        return None
    found = stacks(table, given["by"], given["area"])
    return found[0] if len(found) == 1 else None


def hex_level(table: Table, given: Given) -> int | None:
    """Suggest last turn's level, or else the area's level changed by terrain (SPI 12.2)."""
    if "area" not in given:
        return None
    stack = known_stack(table, given)
    if stack and not given.get("terrain"):
        return stack.level
    level = printed_tables.known(table, "areas", given["area"], "Attrition")
    if level is None:
        return None
    # A set, since each change counts once: a river on the coast is still -1.
    changes = {TERRAIN[kind] for kind in given.get("terrain", [])}
    return max(1, min(5, level + sum(changes)))


def known_pathfinder(table: Table, given: Given) -> bool | None:
    stack = known_stack(table, given)
    return True if stack and stack.has_pathfinder else None


class OneHex(Inputs):
    by: By
    area: MaybeArea = None
    terrain: Annotated[list[str], Choice("Terrain", tuple(TERRAIN), "terrain", many=True)] = []
    level: Annotated[
        int,
        Number("The hex's level", 1, 5, stop=True, fill=hex_level, help=LEVEL_HELP.capitalize()),
    ]
    die: Die = None
    pathfinder: Annotated[
        bool, YesNo("Pathfinder", fill=known_pathfinder, help="-1, north of the Aztec Empire")
    ] = False
    loses: Annotated[Force, areas.losses_field("Loses")] = {}


def remember_hex(table: Table, nation: str, area: str, stack: Stack) -> None:
    """Record a stack. The turn's first roll in an area replaces last turn's stacks."""
    earlier = STACKS.get(table, nation, area) if has_rolled(table, nation, area) else None
    STACKS.set(table, nation, area, to=(*(earlier or ()), stack))
    settlements.note_roll(table, nation, area)
    common.mark_done(table, f"attrition/{area}", nation)
    if stack.has_pathfinder and not guides.count_pathfinders(table, nation, area):
        guides.record_pathfinders(table, nation, area, 1)


def roll_one_hex(table: Table, given: OneHex) -> Outcome:
    helps = given.pathfinder and pathfinder_helps(table, given.area)
    total = common.roll(table, given.die, given.by, modifier_if(helps, -1, "pathfinder"))
    result = str(common.look_up(table, "attrition", total, given.level))
    table.show(f"The result is {result}.")
    if given.area:
        remember_hex(table, given.by, given.area, Stack(given.level, helps))
    usual = usual_losses(table, given.by, given.area, result)
    is_all_unnamed = result == "All" and not given.loses
    if is_all_unnamed and not table.standalone:  # the area may have other hexes
        table.offer("loses", "Which units were in the hex?", areas.write_units(usual))
        usual = {}
    lost = areas.apply_losses(
        table, given.by, given.area, usual, given.loses, result != common.NO_EFFECT
    )
    if is_all_unnamed:
        table.warn("Take every unit in the hex off the board, and record them with: losses")
        lost = "all in the hex"
    strike_leaders(table, given.by, given.area, result, given.pathfinder)
    where = f" in {areas.name(table, given.area)}" if given.area else ""
    table.say(f"{table.name(given.by)} loses {lost} to attrition{where}")
    return {"result": result}


# Every stack


class Hex(NamedTuple):
    nation: str
    area: str
    number: int  # counts the nation's hexes in that area, from 1
    last_turn: Stack | None

    @property
    def key(self) -> str:
        group = f"{self.nation}-{self.area}"
        return group if self.number == 1 else f"{group}-{self.number}"


def yet_to_roll(table: Table) -> list[tuple[str, str]]:
    """Return each nation and area that still needs an attrition roll, in initiative order."""
    return [
        (nation, area)
        for nation in table.order
        for area in areas.occupied(table, nation)
        if not has_rolled(table, nation, area)
    ]


def hexes(table: Table, nation: str, area: str) -> list[Hex]:
    """List the most hexes that the nation could occupy in the area, which is one a unit."""
    known = stacks(table, nation, area)
    most = sum(people(table, nation, area).values())
    numbers = range(1, most + 1)
    return [Hex(nation, area, number, stack) for number, stack in zip_longest(numbers, known)]


def is_spare(one: Hex) -> bool:
    """Check whether the hex is an extra row, which counts only if the players fill it in."""
    return one.number > 1 and one.last_turn is None


def label(table: Table, one: Hex) -> str:
    place = f"{table.name(one.nation)}, {areas.name(table, one.area)}"
    return place if one.number == 1 else f"{place} {one.number}"


def row_of(table: Table, one: Hex, note: str) -> Row:
    stack = one.last_turn
    is_settlement = one.number <= settlements.count(table, one.nation, one.area).least
    known = RowRoll(stack.level, stack.has_pathfinder) if stack else None
    return Row(
        one.key,
        label(table, one),
        note if one.number == 1 else "another hex there",
        fill=lambda table, given: known,
        needs_level=True,
        group=f"{one.nation}-{one.area}",
        is_spare=is_spare(one) and not is_settlement,
    )


def hex_rows(table: Table, given: Given) -> list[Row]:
    rows = []
    for nation, area in yet_to_roll(table):
        note = units.in_words(people(table, nation, area))
        printed = printed_tables.known(table, "areas", area, "Attrition")
        if printed and not stacks(table, nation, area):
            note = f"area {printed}; {note}"
        rows += [row_of(table, one, note) for one in hexes(table, nation, area)]
    return rows


class Attrition(OneHex):
    rolls: Annotated[
        dict[str, RowRoll],
        Roster(
            LevelAndDie("Hex", level=Number("Level", 1, 5, help=LEVEL_HELP), mark="pathfinder"),
            hex_rows,
            common.row_labels(hex_rows),
        ),
    ]


def occupied_hexes(
    table: Table, nation: str, area: str, rolls: dict[str, RowRoll]
) -> dict[Hex, Stack]:
    """Return the nation's stacks in the area, from the typed rows and last turn's levels."""
    found = {}
    for one in hexes(table, nation, area):
        roll = rolls.get(one.key, RowRoll())
        if roll.is_struck_out or (is_spare(one) and one.key not in rolls):
            continue
        if roll.level is not None:
            found[one] = Stack(roll.level, roll.is_marked)
        elif one.last_turn:
            found[one] = one.last_turn
        else:
            raise Question(f"The level is needed for {label(table, one)}.", one.key)
    if len(found) == 1 and not STACKS.is_set(table, nation, area):
        is_north = area not in guides.NOT_NORTH_OF_THE_AZTECS
        if is_north and guides.count_pathfinders(table, nation, area):
            return {one: replace(stack, has_pathfinder=True) for one, stack in found.items()}
    return found


def roll_hex(table: Table, one: Hex, stack: Stack, typed: list[int]) -> str:
    die = dice.pips(table, one.key, typed or None, 1, one.nation)
    helps = stack.has_pathfinder and pathfinder_helps(table, one.area)
    row = max(1, die - 1) if helps else die  # 16.5.5
    result = str(table.cell("attrition", row, stack.level))
    modifier = " -1 pathfinder" if helps else ""
    table.show(f"{label(table, one)}: level {stack.level}, die {die}{modifier}: {result}")
    return result


def take_losses(table: Table, one: Hex, result: str, is_only_hex: bool) -> bool:
    """Apply a hex's result, and return whether anything is or may be lost.

    The sheets do not say who is in which hex, so where that matters the loss becomes a to-do.
    """
    usual = usual_losses(table, one.nation, one.area, result)
    if not usual:
        return False
    has_one_kind = len(people(table, one.nation, one.area)) == 1
    if is_only_hex or (has_one_kind and sum(usual.values()) == 1):
        units.lose(table, one.nation, usual, one.area)
        where = areas.name(table, one.area)
        table.say(f"{table.name(one.nation)} loses {units.in_words(usual)} in {where}")
    else:
        loss = f"{units.in_words(usual)} ({result}), if in that hex"
        text = f"{label(table, one)}: attrition takes {loss}"
        losses.owe(table, f"{one.area}-{one.number}", text, one.nation, one.area, usual)
        table.say(f"{table.name(one.nation)} has losses to take in {areas.name(table, one.area)}")
    return True


def forget_empty_areas(table: Table) -> None:
    for nation, area in STACKS.all(table):
        if not people(table, nation, area):
            STACKS.set(table, nation, area, to=None)


# SPI 12.4, on the variant's table in 12
@procedure(
    "Land attrition",
    synonyms=("attritions",),
    rows=OneOrAll(OneHex, lambda table: bool(yet_to_roll(table))),
    odds=EveryRoll(apart=True, ignore=("loses",)),
)
def attrition(table: Table, given: Attrition) -> Outcome:
    """A level and a die for one hex, or for every stack: england-bahamas=2/5.
    The levels are remembered. 2p/5 has a pathfinder, and - is a hex that has been left."""
    if given.by:
        return roll_one_hex(table, given)
    by_area = {place: occupied_hexes(table, *place, given.rolls) for place in yet_to_roll(table)}
    if not by_area:
        raise Refusal("Every stack on record has rolled. For another hex, use: attrition")
    table.say(f"Attrition in {words.count(sum(map(len, by_area.values())), 'hex', 'hexes')}")
    forget_empty_areas(table)
    results = {}
    any_lost = False
    for (nation, area), found in by_area.items():
        STACKS.set(table, nation, area, to=None)
        common.mark_done(table, f"attrition/{area}", nation)
        for one, stack in found.items():
            remember_hex(table, nation, area, stack)
            result = roll_hex(table, one, stack, given.rolls.get(one.key, RowRoll()).dice)
            any_lost |= take_losses(table, one, result, is_only_hex=len(found) == 1)
            strike_leaders(table, nation, area, result, stack.has_pathfinder)
            results[one.key] = result
    if not any_lost:
        table.say("Nobody loses anything")
    return {"results": results}
