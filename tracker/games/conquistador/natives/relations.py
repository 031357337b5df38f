"""The record of natives: their level and allegiance, alliances, and attacks on them."""

from collections.abc import Sequence
from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.conquistador import common
from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.areas.areas import Area, MaybeArea, from_sheet, has, if_any
from tracker.games.conquistador.common import ODDS, By, Die, all_but, column_for, roll
from tracker.games.conquistador.expeditions import guides, units
from tracker.games.conquistador.state import APPROACH, MAY_ATTACK, NATIVE_LEVEL, Approach
from tracker.rules import printed_tables
from tracker.rules.fields import Choice, Faction, Given, Number, Numbers
from tracker.rules.procedure import EveryRoll, Inputs, InputsWithCells, Outcome, procedure
from tracker.state.table import Table

MOST_ALLIANCE_POINTS = 6  # 23.3
UNALLIED = None  # in a list of nations, the natives who are friendly to none


def known_level(table: Table, area: str) -> int | None:
    changed = NATIVE_LEVEL.get(table, area)
    if changed is not None:
        return changed
    return printed_tables.known(table, "areas", area, "Natives")


def level(table: Table, area: str) -> int:
    """Return the area's native level, asking for the printed one if it is not known."""
    known = known_level(table, area)
    if known is not None:
        return known
    return int(printed_tables.need(table, "areas", area, "Natives"))


def allies(table: Table, area: str) -> dict[str, int]:
    """Return each nation's allied native points in the area, in initiative order."""
    points = {nation: has(table, nation, "allies", area) for nation in table.order}
    return {nation: count for nation, count in points.items() if count}


def take_points(table: Table, area: str, count: int, holders: Sequence[str | None]) -> int:
    """Take up to `count` native points from the holders in turn. Return how many were taken."""
    wanted = count
    for holder in dict.fromkeys(holders):
        allied = allies(table, area)
        unallied = max(0, level(table, area) - sum(allied.values()))
        if holder is UNALLIED:
            taken = min(wanted, unallied)
        else:
            taken = min(wanted, allied.get(holder, 0))
            table.add(holder, f"area-allies:{area}", -taken)
        wanted -= taken
    return count - wanted


def spread_disease(table: Table, nation: str) -> None:
    """Lower the native level by 1, but not below 1, in each area with Europeans (SPI 6.41)."""
    settled = {area for each in table.factions for area in areas.occupied(table, each)}
    for area in sorted(settled - {"newfoundland"}):  # 25.1
        if known_level(table, area) is None:
            printed_tables.wish(table, "areas", area, "Natives")
        before = known_level(table, area)
        if before is None:
            table.warn(f"Lower the native level of {areas.name(table, area)} by hand: natives")
        elif before > 1:
            take_points(table, area, 1, [nation, *all_but(table, nation), UNALLIED])  # 23.7
            NATIVE_LEVEL.set(table, area, to=before - 1)
            table.show(f"{areas.name(table, area)}: native level {before} → {before - 1}")


def allow_attack(table: Table, nation: str, area: str, turn: int) -> None:
    """Let a nation attack an area's natives in the given turn (18.3, 18.3.1)."""
    granted = MAY_ATTACK.get(table, nation, area) or ()
    still_to_come = {each for each in granted if each >= table.turn}
    MAY_ATTACK.set(table, nation, area, to=tuple(sorted(still_to_come | {turn})))


def areas_open_to_attack(table: Table, nation: str) -> list[str]:
    """Return the areas whose natives the nation may attack this turn."""
    return [area for area, turns in MAY_ATTACK.all(table, nation).items() if table.turn in turns]


def record_approach(table: Table, nation: str, area: str, how: Approach) -> None:
    earlier = APPROACH.get(table, nation, area)
    if earlier and earlier != how:  # 23.1
        table.warn("A nation may not both attack natives and seek their alliance in one turn.")
    APPROACH.set(table, nation, area, to=how)


class Natives(Inputs):
    area: Area
    level: Annotated[int, Number("Level now", high=9)]


# SPI 17.1
@procedure("Set a native level")
def natives(table: Table, given: Natives) -> None:
    """Corrects an area's present level. Each nation's Allies track holds their allegiance."""
    if sum(allies(table, given.area).values()) > given.level:
        table.warn("The nations have more allies there than that. Lower their Allies tracks.")
    NATIVE_LEVEL.set(table, given.area, to=given.level)
    table.say(f"{areas.name(table, given.area)} has a native level of {given.level}")


def sheet_count_field(label: str, column: str) -> Number:
    return Number(label, high=99, stop=True, fill=from_sheet(column))


def only_nation_with_guides(table: Table, given: Given) -> str | None:
    able = [
        nation
        for nation in table.order
        if guides.serving(table, nation) or table.count(nation, "missionary")
    ]
    return able[0] if len(able) == 1 else common.default_nation(table, given)


def lose_a_soldier(table: Table, nation: str, area: str | None) -> None:
    """Remove one soldier, or a buccaneer if the area's sheet has only buccaneers."""
    there = units.at(table, nation, area) if area else {}
    kind = "buccaneer" if "buccaneer" in there and "soldier" not in there else "soldier"
    units.lose(table, nation, {kind: 1}, area)


class Alliance(InputsWithCells):
    by: Annotated[str, Faction("Nation", fill=only_nation_with_guides)]
    area: MaybeArea = None
    pathfinders: Annotated[
        int, Number("Pathfinders", high=10, stop=True, fill=if_any(guides.count_pathfinders))
    ] = 0
    missionaries: Annotated[
        list[int],
        Numbers(
            "Missionaries",
            -3,
            3,
            stop=True,
            fill=if_any(guides.missionaries),
            help="Their ratings, as in -2 1",
        ),
    ] = []
    soldiers: Annotated[int, sheet_count_field("Soldiers", "troops")] = 0
    colonists: Annotated[int, sheet_count_field("Colonists", "colonists")] = 0
    die: Die = None
    from_: Annotated[
        str | None, Faction("Takes first from", common.rivals, help="If not in initiative order")
    ] = None
    loses: Annotated[
        str, Choice("Loses a", ("soldier", "missionary", "pathfinder"), asked=True)
    ] = "soldier"


def alliance_points(table: Table, given: Alliance) -> int:
    """Add up alliance points. A missionary counts the opposite of his rating (23.3, 23.4)."""
    missionaries = -sum(given.missionaries)
    soldiers = given.soldiers // 2
    colonists = -given.colonists
    table.show(
        f"Points: {given.pathfinders} pathfinders {missionaries:+} missionaries "
        f"{soldiers:+} soldiers {colonists:+} colonists"
    )
    return min(MOST_ALLIANCE_POINTS, given.pathfinders + missionaries + soldiers + colonists)


def fail_alliance(table: Table, given: Alliance) -> None:
    """Apply a K, which eliminates a soldier, missionary or pathfinder (23.5a)."""
    who = table.name(given.by)
    table.offer(
        "loses",
        "The alliance fails, and one unit is killed. Which?",
        "soldier" if given.soldiers else "",
    )
    lost = given.loses
    if lost == "soldier" and not given.soldiers:
        lost = "missionary" if given.missionaries else "pathfinder"
    table.say(f"{who} fails to ally with the natives, and loses a {lost}")
    if lost == "soldier":
        lose_a_soldier(table, given.by, given.area)
    elif lost == "pathfinder" and not table.standalone:
        guides.lose_pathfinder(table, given.by, given.area)
    elif lost == "missionary" and len(set(given.missionaries)) == 1:
        guides.lose_missionary(table, given.by, given.area, given.missionaries[0])
    else:
        units.lose(table, given.by, {lost: 1}, given.area)


def win_allies(table: Table, given: Alliance, count: int) -> None:
    """Give the nation native points, taking unallied ones first and then a rival's (23.5)."""
    who = table.name(given.by)
    if not given.area:
        table.say(f"{who} wins {words.count(count, 'native point')} as allies")
        return
    rivals = all_but(table, given.by)
    if given.from_:
        rivals.insert(0, given.from_)
    won = take_points(table, given.area, count, [UNALLIED, *rivals])
    table.add(given.by, f"area-allies:{given.area}", won)
    points = words.count(won, "native point")
    table.say(f"{who} wins {points} as allies in {areas.name(table, given.area)}")


# 23
@procedure("Ally with natives", odds=EveryRoll(apart=True, ignore=("area",)))
def alliance(table: Table, given: Alliance) -> Outcome:
    """Needs a missionary or pathfinder. It wins unallied points first, then a rival's."""
    if not given.pathfinders and not given.missionaries:  # 23.1
        raise Refusal("An alliance needs a missionary or a pathfinder in the area.", "missionaries")
    points = alliance_points(table, given)
    if points < 1:
        raise Refusal(f"That makes {points} alliance points, and the table begins at 1.")
    total = roll(table, given.die, given.by)
    result = common.look_up(table, "alliance", total, column_for(table, "alliance", points))
    if given.area:
        record_approach(table, given.by, given.area, "ally")
        guides.record_pathfinders(table, given.by, given.area, given.pathfinders)
        guides.record_missionaries(table, given.by, given.area, given.missionaries)
        if any(has(table, rival, "troops", given.area) for rival in all_but(table, given.by)):
            table.warn("An alliance needs the area clear of enemy soldiers.")  # 23.2
    if isinstance(result, int):
        win_allies(table, given, result)
    else:
        fail_alliance(table, given)
    return {"result": result, "points": points}


class Attack(InputsWithCells):
    by: By
    area: Area
    soldiers: Annotated[int, Number("Soldiers", 1, 99, stop=True, fill=from_sheet("troops"))]
    die: Die = None
    from_: Annotated[
        str | None, Faction("Hits first", common.rivals, help="Whose allies, if not the unallied")
    ] = None


# SPI 17.2
@procedure("Attack natives", odds=ODDS)
def native_combat(table: Table, given: Attack) -> Outcome:
    """Only in the turn after an uprising there. It never touches the nation's own allies."""
    if given.area not in areas_open_to_attack(table, given.by) and not table.standalone:  # 18.3
        table.warn("The natives there have not provoked this nation, so it may not attack.")
    record_approach(table, given.by, given.area, "attack")
    total = roll(table, given.die, given.by)
    column = column_for(table, "native-combat", given.soldiers)
    result = common.look_up(table, "native-combat", total, column)
    attack = f"{table.name(given.by)} attacks the natives of {areas.name(table, given.area)}"
    if isinstance(result, str):  # an S, SPI 17.22
        lose_a_soldier(table, given.by, given.area)
        table.say(f"{attack}, and loses a soldier")
    elif table.standalone:
        table.say(f"{attack}: their level falls by {result}")
    else:
        holders = [UNALLIED, *all_but(table, given.by)]  # 23.7
        if given.from_:  # 23.8
            holders.insert(0, given.from_)
        before = level(table, given.area)
        after = before - take_points(table, given.area, result, holders)
        NATIVE_LEVEL.set(table, given.area, to=after)
        table.say(f"{attack}: their level falls, {before} → {after}")
    return {"result": result}
