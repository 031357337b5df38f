"""Who controls an area (SPI 19.1, and 20)."""

from fractions import Fraction
from typing import Annotated

from tracker.games.conquistador.areas.areas import (
    CARIBBEAN,
    has,
    has_free_town,
    names,
    whole_area,
)
from tracker.games.conquistador.common import NOBODY, nations_or_nobody
from tracker.games.conquistador.state import CONTROLLED_BY
from tracker.rules.fields import Choice, Faction, Given
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

# The share of an area's units that control needs, and the least number of them. SPI 19.1
CONTROL_NEEDS = {"colonists": (Fraction(1, 2), 3), "troops": (Fraction(3, 4), 0)}


def parts_of(area: str) -> tuple[str, ...]:
    if area == "caribbean":
        return CARIBBEAN
    if area == "maritime":
        return "maritime", "newfoundland"
    return (area,)


def whole_areas(table: Table, given: Given) -> dict[str, str]:
    found = {area: title for area, title in names(table, {}).items() if whole_area(area) == area}
    return found | {"caribbean": "Caribbean"}


def give_control(table: Table, area: str, nation: str | None) -> None:
    if before := CONTROLLED_BY.get(table, area):
        table.drop(before, "areas", 1)
    CONTROLLED_BY.set(table, area, to=nation)
    if nation:
        table.add(nation, "areas", 1)


def check_control(table: Table, area: str, nation: str) -> None:
    """Warn of each condition for control that the sheets show to be unmet."""
    parts = parts_of(area)
    for column, (share, least) in CONTROL_NEEDS.items():
        own = sum(has(table, nation, column, part) for part in parts)
        total = sum(has(table, each, column, part) for each in table.factions for part in parts)
        if total and (own < share * total or own < least):
            table.warn(f"By the sheets it has {own} of {total} {column}, which is too few.")
    if any(has_free_town(table, part) for part in parts):  # 20
        table.warn("Every Spanish town there must be captured.")


class Control(Inputs):
    area: Annotated[str, Choice("Area", whole_areas, "area")]
    by: Annotated[str, Faction("Controlled by", nations_or_nobody)]


# SPI 19.1, and 20
@procedure("Area control")
def control(table: Table, given: Control) -> None:
    """150 at the end. It needs half the colonists, three quarters of the soldiers, 3 colonists,
    2 settlements, a port if there is a coast, no enemy port, and every Spanish town."""
    title = whole_areas(table, {})[given.area]
    if given.by == NOBODY:
        give_control(table, given.area, None)
        table.say(f"Nobody controls {title}")
        return
    give_control(table, given.area, given.by)
    table.say(f"{table.name(given.by)} controls {title}")
    check_control(table, given.area, given.by)
