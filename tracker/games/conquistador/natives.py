"""The record of natives: their level and allegiance, alliances, and attacks on them."""

from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.conquistador import areas, common
from tracker.games.conquistador.areas import Area, MaybeArea, has, on_sheet
from tracker.games.conquistador.common import ODDS, TURN, By, Die, column_for, roll
from tracker.rules import printed_tables
from tracker.rules.fields import Choice, Faction, Number, Numbers
from tracker.rules.procedure import EveryRoll, Inputs, Outcome, Reading, procedure
from tracker.state.table import Table

LEVEL = "natives/"  # natives/AREA: its level, once that has changed
RIGHT = "may-attack/"  # may-attack/NATION/AREA: the turns in which it may
APPROACH = TURN + "approach/"  # turn/approach/NATION/AREA: "ally" or "attack"
MOST_POINTS = 6

Rival = Annotated[
    str | None, Faction("First from", common.rivals, help="If not in initiative order")
]


def known_level(table: Table, area: str) -> int | None:
    found: int | None = table.get(
        LEVEL + area, printed_tables.known(table, "areas", area, "Natives")
    )
    return found


def level(table: Table, area: str) -> int:
    found = known_level(table, area)
    return int(printed_tables.need(table, "areas", area, "Natives")) if found is None else found


def allies(table: Table, area: str) -> dict[str, int]:
    return {n: points for n in table.order if (points := has(table, n, "allies", area))}


def take_points(table: Table, area: str, count: int, holders: list[str | None]) -> int:
    """From each holder in turn, where None is the unallied. Returns how many there were."""
    left = count
    for nation in dict.fromkeys(holders):
        held = allies(table, area)
        free = max(0, level(table, area) - sum(held.values()))
        taken = min(left, held.get(nation, 0) if nation else free)
        if nation:
            table.add(nation, f"area-allies:{area}", -taken)
        left -= taken
    return count - left


def others(table: Table, nation: str, first: str | None) -> list[str | None]:
    return [n for n in (first, *table.order) if n and n != nation]


def spread_disease(table: Table, nation: str) -> None:
    settled = {area for each in table.factions for area in areas.occupied(table, each)}
    for area in sorted(settled - {"newfoundland"}):
        if (now := known_level(table, area)) is None:
            table.warn(f"Lower the native level of {areas.name(table, area)} by hand: natives")
        elif now > 1:
            take_points(table, area, 1, [nation, *others(table, nation, None), None])
            table.put(LEVEL + area, now - 1)
            table.show(f"{areas.name(table, area)}: native level {now} → {now - 1}")


def grant_right(table: Table, nation: str, area: str, turn: int) -> None:
    path = f"{RIGHT}{nation}/{area}"
    table.put(path, sorted({*(t for t in table.get(path, []) if t >= table.turn), turn}))


def rights(table: Table, nation: str) -> list[str]:
    """Where it may attack this turn."""
    return [area for area, turns in table.under(f"{RIGHT}{nation}/").items() if table.turn in turns]


def approach(table: Table, nation: str, area: str, how: str) -> None:
    path = f"{APPROACH}{nation}/{area}"
    if table.get(path, how) != how:
        table.warn("A nation may not both attack natives and seek their alliance in one turn.")
    table.put(path, how)


class Natives(Inputs):
    area: Area
    level: Annotated[int, Number("Level now", high=9)]


@procedure("Set a native level")
def natives(table: Table, given: Natives) -> None:
    """Corrects an area's present level. Allegiance is the Allies sheet of the Tracks page."""
    if sum(allies(table, given.area).values()) > given.level:
        table.warn("More points are allied than that. Lower them on the Allies sheet.")
    table.put(LEVEL + given.area, given.level)
    table.say(f"{areas.name(table, given.area)} has a native level of {given.level}")


def counted(label: str, column: str) -> Number:
    return Number(label, high=99, stop=True, fill=on_sheet(column))


class Alliance(Reading):
    by: By
    area: MaybeArea = None
    pathfinders: Annotated[int, Number("Pathfinders", high=10, stop=True)] = 0
    missionaries: Annotated[
        list[int], Numbers("Missionaries", -3, 3, stop=True, help="Their ratings, as in -2 1")
    ] = []
    soldiers: Annotated[int, counted("Soldiers", "troops")] = 0
    colonists: Annotated[int, counted("Colonists", "colonists")] = 0
    die: Die = None
    from_: Rival = None
    loses: Annotated[
        str, Choice("K takes a", ("soldier", "missionary", "pathfinder"), asked=True)
    ] = "soldier"


@procedure("Ally with natives", odds=EveryRoll(apart=True, ignore=("area",)))
def alliance(table: Table, given: Alliance) -> Outcome:
    """Needs a missionary or pathfinder. It wins unallied points first, then a rival's."""
    if not (given.pathfinders or given.missionaries):
        raise Refusal("That is no alliance point: it needs a missionary or a pathfinder.")
    terms = given.pathfinders, -sum(given.missionaries), given.soldiers // 2, -given.colonists
    points = min(MOST_POINTS, sum(terms))
    table.show(
        "Points: {} pathfinders {:+} missionaries {:+} soldiers {:+} colonists".format(*terms)
    )
    if points < 1:
        raise Refusal(f"That makes {points} alliance points, and the table begins at 1.")
    total = roll(table, given.die, given.by)
    result = common.look_up(table, "alliance", total, column_for(table, "alliance", points))
    area, who = given.area, table.name(given.by)
    if area:
        approach(table, given.by, area, "ally")
        if any(has(table, n, "troops", area) for n in table.factions if n != given.by):
            table.warn("An alliance needs the area clear of enemy soldiers.")
    if isinstance(result, str):
        table.offer("loses", "K: which is lost?", "soldier" if given.soldiers else "")
        lost = given.loses
        if lost == "soldier" and not given.soldiers:
            lost = "missionary" if given.missionaries else "pathfinder"
        areas.lose(table, given.by, {lost: 1}, area)
        table.say(f"The alliance fails, and {who} loses a {lost}")
        if lost == "pathfinder" and not table.standalone:
            table.owe(
                f"killed-{given.by}", f"Which of {who}'s pathfinders died?", "leader", fate="dead"
            )
    elif area:
        won = take_points(table, area, result, [None, *others(table, given.by, given.from_)])
        table.add(given.by, f"area-allies:{area}", won)
        table.say(f"{who} allies {words.count(won, 'native point')} in {areas.name(table, area)}")
    else:
        table.say(f"{who} allies {words.count(result, 'native point')}")
    return {"result": result, "points": points}


class Attack(Reading):
    by: By
    area: Area
    soldiers: Annotated[int, Number("Soldiers", 1, 99, stop=True, fill=on_sheet("troops"))]
    die: Die = None
    from_: Annotated[
        str | None, Faction("First from", common.rivals, help="If not the unallied first")
    ] = None


@procedure("Attack natives", odds=ODDS)
def native_combat(table: Table, given: Attack) -> Outcome:
    """Only in the turn after an uprising there. It never touches the nation's own allies."""
    by, area = given.by, given.area
    if area not in rights(table, by) and not table.standalone:
        table.warn("The natives there have not provoked this nation, so it may not attack.")
    approach(table, by, area, "attack")
    total = roll(table, given.die, by)
    column = column_for(table, "native-combat", given.soldiers)
    result = common.look_up(table, "native-combat", total, column)
    where = f"{table.name(by)} attacks the natives of {areas.name(table, area)}"
    if isinstance(result, str):
        areas.lose(table, by, {"soldier": 1}, area)
        table.say(f"{where}, and loses a soldier")
    elif table.standalone:
        table.say(f"{where}: their level falls by {result}")
    else:
        before, first = level(table, area), [given.from_] * bool(given.from_)
        fallen = take_points(table, area, result, [*first, None, *others(table, by, None)])
        table.put(LEVEL + area, before - fallen)
        table.say(f"{where}: level {before} → {before - fallen}")
    return {"result": result}
