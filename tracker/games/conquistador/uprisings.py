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

BRAZIL_RISES_FROM = 1  # on the modified die, 27.9.1
BRAZIL_ALWAYS_RISES_ON = 6  # on the natural die


def at_risk(table: Table, nation: str) -> list[str]:
    """The areas on its sheet where it has still to check for an uprising."""
    found = []
    for area in areas.occupied(table, nation):
        if nation not in common.waiting(table, f"uprising/{area}"):
            continue
        units = has(table, nation, "colonists", area) - has(table, nation, "troops", area)
        if known_level(table, area) is None or uprising_level(table, nation, area, units):
            found.append(area)
    return found


def next_to_check(table: Table, given: Given) -> str | None:
    for nation in table.order:
        if at_risk(table, nation):
            return nation
    return common.anyone(table, given)


def next_area(table: Table, given: Given) -> str | None:
    if "by" not in given:
        return None
    return next(iter(at_risk(table, given["by"])), None)


class Check(Reading):
    by: Annotated[str, Faction("Nation", fill=next_to_check)]
    area: Annotated[str, Choice("Area", areas.names, "area", fill=next_area)]
    colonists: Annotated[int, Number("Colonists", high=99, fill=on_sheet("colonists"))] = 0
    soldiers: Annotated[int, Number("Soldiers", high=99, fill=on_sheet("troops"))] = 0
    missionary: Annotated[int, Number("A missionary's rating", -3, 3)] = 0
    die: Die = None


def uprising_level(table: Table, nation: str, area: str, units: int) -> int:
    """0 where no uprising is possible (SPI 17.31, 17.32).

    `units` is colonists and a missionary's rating, less soldiers.
    """
    hostile = level(table, area) - has(table, nation, "allies", area)  # 23.6
    total = hostile + units + has(table, nation, "slaves", area)  # 29.9
    if hostile <= 0 or total <= 1:
        return 0
    if any(common.has_event(table, each, "native-disease") for each in table.factions):  # SPI 6.41
        return 0
    return total


def owe_losses(table: Table, nation: str, area: str, soldiers: int) -> None:
    text = f"{table.name(nation)}'s losses to the uprising in {areas.name(table, area)}"
    key = f"uprising-{nation}-{area}"
    table.follow_up(key, text, "uprising-losses", by=nation, area=area, soldiers=soldiers)


# SPI 17.3
@procedure("Uprising check", odds=EveryRoll())
def uprising(table: Table, given: Check) -> Outcome:
    """The natives rise if their level, with colonists and less soldiers, is above the die."""
    by = given.by
    area = given.area
    risk = uprising_level(table, by, area, given.colonists + given.missionary - given.soldiers)
    table.show(
        f"{level(table, area)} natives - {has(table, by, 'allies', area)} allied "
        f"+ {given.colonists} colonists {given.missionary:+} missionary - {given.soldiers} soldiers"
    )
    table.show(f"They rise on a die below {risk}." if risk else "They cannot rise.")
    rises = risk > 0 and roll(table, given.die, by) < risk  # SPI 17.34
    common.mark_done(table, f"uprising/{area}", by)
    if rises:
        grant_right(table, by, area, table.turn + 1)  # 18.3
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
    """Colonists go first, then soldiers, then buccaneers."""
    there = {
        unit: has(table, given.by, column, given.area)
        for column, unit in areas.UNIT_OF_COLUMN.items()
    }
    if result == "All":
        return there
    count = int(result.rstrip("*"))
    keeps_a_sheet = any(there.values())
    colonists = min(count, there["colonist"]) if keeps_a_sheet else count
    troops = min(count - colonists, given.soldiers)
    buccaneers = min(there["buccaneer"], max(0, troops - there["soldier"]))
    return {"colonist": colonists, "soldier": troops - buccaneers, "buccaneer": buccaneers}


# SPI 17.35, and 24.8 and 27.9.2
@procedure("Losses to an uprising", odds=EveryRoll(apart=True, ignore=("loses",)))
def uprising_losses(table: Table, given: Losses) -> Outcome:
    """By the soldiers in the area. The owner picks the units, and a post counts as a colonist."""
    total = roll(table, given.die, given.by)
    place = common.locate(table, "uprising", total, column_for(table, "uprising", given.soldiers))
    result = None if given.loses else printed_tables.wish(table, *place)
    usual = usual_losses(table, given, str(result)) if result is not None else {}
    lost = areas.apply_losses(table, given.by, given.area, usual, given.loses, ask=result != 0)
    if str(result).endswith("*"):
        table.warn("A missionary there dies too.")
    table.settle(f"uprising-{given.by}-{given.area}")
    table.say(f"{table.name(given.by)} loses {lost} in {areas.name(table, given.area)}")
    return {"result": result}


def troops_in_brazil(table: Table, nation: str) -> int:
    return has(table, nation, "troops", "brazil")


def in_brazil(table: Table) -> list[str]:
    return [nation for nation in table.order if "brazil" in areas.occupied(table, nation)]


class Brazil(Inputs):
    by: By
    soldiers: Annotated[
        int,
        Number("Soldiers there", high=99, stop=True, fill=common.from_campaign(troops_in_brazil)),
    ] = 0
    die: Die = None


# 27.9.1
@procedure("Portuguese uprising", odds=ODDS)
def brazil(table: Table, given: Brazil) -> Outcome:
    """From turn 10, Brazil rises on 1 or more, less 1 a soldier. A natural 6 always does."""
    total = roll(table, given.die, given.by, (-given.soldiers, "soldiers"))
    natural = total + given.soldiers
    rises = total >= BRAZIL_RISES_FROM or natural == BRAZIL_ALWAYS_RISES_ON
    if rises:
        owe_losses(table, given.by, "brazil", given.soldiers)
    verb = "rises against" if rises else "submits to"
    table.say(f"Brazil {verb} {table.name(given.by)}")
    return {"result": "uprising" if rises else "peace"}


def has_troops_off_the_sheet(table: Table, nation: str) -> bool:
    counted = table.count(nation, "soldier") + table.count(nation, "buccaneer")
    placed = areas.placed(table, nation, "soldiers") + areas.placed(table, nation, "buccaneers")
    return counted > placed


def clear_brazil(table: Table) -> None:
    """A nation with no soldiers in Brazil loses its colonists there (27.9.3)."""
    for nation in table.factions:
        colonists = has(table, nation, "colonists", "brazil")
        if not colonists or troops_in_brazil(table, nation):
            continue
        if has_troops_off_the_sheet(table, nation):  # some of them may be in Brazil
            table.warn(f"With no soldiers in Brazil, {table.name(nation)} loses all there.")
        else:
            areas.lose(table, nation, {"colonist": colonists}, "brazil")
            table.say(f"{table.name(nation)} has no soldiers in Brazil, and loses its colonists")
