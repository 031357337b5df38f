"""Uprisings: of natives, and of the Portuguese in Brazil."""

from typing import Annotated

from tracker.games.conquistador import areas, common
from tracker.games.conquistador.areas import Area, has, on_sheet
from tracker.games.conquistador.common import ODDS, By, Die, column_for, roll
from tracker.games.conquistador.natives import grant_right, known_level, level
from tracker.rules import printed_tables
from tracker.rules.fields import Choice, Faction, Force, Given, Number
from tracker.rules.procedure import EveryRoll, Inputs, Outcome, Reading, procedure
from tracker.state.table import Table


def at_risk(table: Table, nation: str) -> list[str]:
    """The areas on its sheet where it has still to check for an uprising."""
    found = []
    for area in areas.occupied(table, nation):
        units = has(table, nation, "colonists", area) - has(table, nation, "troops", area)
        may_rise = known_level(table, area) is None or unrest(table, nation, area, units)
        found += [area] * bool(may_rise and nation in common.waiting(table, f"uprising/{area}"))
    return found


def next_to_check(table: Table, given: Given) -> str | None:
    return next((n for n in table.order if at_risk(table, n)), common.anyone(table, given))


def next_area(table: Table, given: Given) -> str | None:
    return next(iter(at_risk(table, given["by"])), None) if "by" in given else None


class Check(Reading):
    by: Annotated[str, Faction("Nation", fill=next_to_check)]
    area: Annotated[str, Choice("Area", areas.names, "area", fill=next_area)]
    colonists: Annotated[int, Number("Colonists", high=99, fill=on_sheet("colonists"))] = 0
    soldiers: Annotated[int, Number("Soldiers", high=99, fill=on_sheet("troops"))] = 0
    missionary: Annotated[int, Number("A missionary's rating", -3, 3)] = 0
    die: Die = None


def unrest(table: Table, nation: str, area: str, units: int) -> int:
    """`units` is colonists and a missionary's rating, less soldiers. 0 where none can rise."""
    hostile = level(table, area) - has(table, nation, "allies", area)
    total = hostile + units + has(table, nation, "slaves", area)
    is_plague = any(common.has_event(table, each, "native-disease") for each in table.factions)
    return total if hostile > 0 and total > 1 and not is_plague else 0


def owe_losses(table: Table, nation: str, area: str, soldiers: int) -> None:
    text = f"{table.name(nation)}'s losses to the uprising in {areas.name(table, area)}"
    inputs = {"by": nation, "area": area, "soldiers": soldiers}
    table.owe(f"uprising-{nation}-{area}", text, "uprising-losses", **inputs)


@procedure("Uprising check", odds=EveryRoll())
def uprising(table: Table, given: Check) -> Outcome:
    """The natives rise if their level, with colonists and less soldiers, is above the die."""
    by, area = given.by, given.area
    risk = unrest(table, by, area, given.colonists + given.missionary - given.soldiers)
    table.show(
        f"{level(table, area)} natives - {has(table, by, 'allies', area)} allied "
        f"+ {given.colonists} colonists {given.missionary:+} missionary - {given.soldiers} soldiers"
    )
    table.show(f"They rise on a die below {risk}." if risk else "They cannot rise.")
    rises = bool(risk) and roll(table, given.die, by) < risk
    common.mark_done(table, f"uprising/{area}", by)
    if rises:
        grant_right(table, by, area, table.turn + 1)
        owe_losses(table, by, area, given.soldiers)
    verb = "rise against" if rises else "keep the peace with"
    table.say(f"The natives of {areas.name(table, area)} {verb} {table.name(by)}")
    return {"result": "uprising" if rises else "peace"}


class Losses(Reading):
    by: By
    area: Area
    soldiers: Annotated[int, Number("Soldiers", high=99, fill=on_sheet("troops"))] = 0
    die: Die = None
    loses: Annotated[Force, areas.losses("Loses")] = {}


def usual_losses(table: Table, given: Losses, result: str) -> Force:
    """Colonists go first."""
    there = {
        unit: has(table, given.by, column, given.area) for column, unit in areas.COUNTED.items()
    }
    if result == "All":
        return there
    count = int(result.rstrip("*"))
    colonists = min(count, there["colonist"]) if any(there.values()) else count
    troops = min(count - colonists, given.soldiers)
    buccaneers = min(there["buccaneer"], max(0, troops - there["soldier"]))
    return {"colonist": colonists, "soldier": troops - buccaneers, "buccaneer": buccaneers}


@procedure("Losses to an uprising", odds=EveryRoll(apart=True, ignore=("loses",)))
def uprising_losses(table: Table, given: Losses) -> Outcome:
    """By the soldiers in the area. The owner picks the units, and a post counts as a colonist."""
    total = roll(table, given.die, given.by)
    place = common.locate(table, "uprising", total, column_for(table, "uprising", given.soldiers))
    result = None if given.loses else printed_tables.wish(table, *place)
    usual = usual_losses(table, given, str(result)) if result is not None else {}
    lost = areas.apply_losses(table, given.by, given.area, usual, given.loses, result != 0)
    if str(result).endswith("*"):
        table.warn("A missionary there dies too.")
    table.settle(f"uprising-{given.by}-{given.area}")
    table.say(f"{table.name(given.by)} loses {lost} in {areas.name(table, given.area)}")
    return {"result": result}


class Brazil(Inputs):
    by: By
    soldiers: Annotated[
        int,
        Number(
            "Soldiers there",
            high=99,
            stop=True,
            fill=common.from_campaign(lambda table, by: has(table, by, "troops", "brazil")),
        ),
    ] = 0
    die: Die = None


@procedure("Portuguese uprising", odds=ODDS)
def brazil(table: Table, given: Brazil) -> Outcome:
    """From turn 10, Brazil rises on 1 or more, less 1 a soldier. A natural 6 always does."""
    total = roll(table, given.die, given.by, (-given.soldiers, "soldiers"))
    rises = total >= 1 or total + given.soldiers == 6
    if rises:
        owe_losses(table, given.by, "brazil", given.soldiers)
    table.say(f"Brazil {'rises against' if rises else 'submits to'} {table.name(given.by)}")
    return {"result": "uprising" if rises else "peace"}


def clear_brazil(table: Table) -> None:
    for nation in table.factions:
        colonists = has(table, nation, "colonists", "brazil")
        if colonists and not has(table, nation, "troops", "brazil"):
            placed = sum(has(table, nation, "troops", x) for x in areas.occupied(table, nation))
            if table.count(nation, "buccaneer") + table.count(nation, "soldier") > placed:
                table.warn(f"With no soldiers in Brazil, {table.name(nation)} loses all there.")
            else:
                areas.lose(table, nation, {"colonist": colonists}, "brazil")
                table.say(
                    f"{table.name(nation)} has no soldiers in Brazil, and loses its colonists"
                )
