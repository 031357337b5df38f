"""The areas, and what each nation has in them."""

from collections.abc import Callable
from typing import Annotated

from tracker.forces.writing import write_force
from tracker.games.conquistador.expeditions import units
from tracker.games.conquistador.state import TOWN
from tracker.rules.fields import Choice, Force, Given, Lookup, Units, usually
from tracker.state.table import Table

BRAZIL_PORTUGUESE_FROM = 10  # the turn, 27.9
CARIBBEAN = ("bahamas", "lesser-antilles", "puerto-rico", "hispaniola", "jamaica", "cuba")
WHOLE_CARIBBEAN = "caribbean"  # the area of the map that those islands make up
CARIBBEAN_TOWNS = ("havana", "jamaica", "santo-domingo")
COLUMNS = (
    "colonists",
    "soldiers",
    "buccaneers",
    "mines",
    "posts",
    "guides",
    "idle",
    "slaves",
    "allies",
)
UNIT_OF_COLUMN = {column: unit for unit, column in units.COLUMN_OF.items()}

SHIP_LETTERS = (("v", "caravel"), ("k", "carrack"))
BUCCANEER_SHIP_LETTERS = (("bv", "buccaneer-caravel"), ("bk", "buccaneer-carrack"))
LETTERS = (*SHIP_LETTERS, ("c", "colonist"), ("s", "soldier"), *BUCCANEER_SHIP_LETTERS)
COLONISTS = usually("colonist")  # what a number alone counts on land


def names(table: Table, given: Given) -> dict[str, str]:
    return table.row_names("areas")


def name(table: Table, area: str) -> str:
    return str(table.cell("areas", area, "Name"))


def sheet_of(table: Table, nation: str, column: str) -> dict[str, int]:
    """Return one column of a nation's sheet, by area."""
    return table.by_row(nation, f"area-{column}")


def has(table: Table, nation: str, column: str, area: str) -> int:
    """Read one number of a nation's sheet. The column "troops" adds soldiers and buccaneers."""
    parts = ("soldiers", "buccaneers") if column == "troops" else (column,)
    return sum(table.count(nation, f"area-{part}:{area}") for part in parts)


def occupied(table: Table, nation: str) -> list[str]:
    """Return the areas where the nation has colonists or troops."""
    columns = ("colonists", "soldiers", "buccaneers")
    found = [area for column in columns for area in sheet_of(table, nation, column)]
    return list(dict.fromkeys(found))


def in_caribbean(table: Table, nation: str) -> bool:
    settled = any(has(table, nation, "colonists", area) for area in CARIBBEAN)
    return settled or table.value(nation, "caribbean") == "yes"


def is_spanish(table: Table, area: str) -> bool:
    """Check whether the area is part of the Spanish Empire, whoever holds its towns (27)."""
    if area == "jamaica" and TOWN.get(table, "jamaica"):  # 27.6
        return False
    return table.cell("areas", area, "Spanish") == "yes"


def has_free_town(table: Table, area: str) -> bool:
    """Check whether the area has a Spanish or Portuguese town that nobody has captured."""
    if area in CARIBBEAN and table.option("caribbean") == "whole":
        return not all(TOWN.get(table, town) for town in CARIBBEAN_TOWNS)
    all_captured = any(town.frees == area for town in TOWN.all(table).values())
    return is_spanish(table, area) and not all_captured


def set_on_sheet(table: Table, nation: str, column: str, area: str, value: int) -> None:
    """Write a number on the sheet, and keep the nation's count of those units in step."""
    change = value - has(table, nation, column, area)
    if column == "mines" and change > 0 and area in CARIBBEAN:  # 14
        table.warn("The Caribbean has no gold in this variant.")
    if column == "posts" and change > 0 and not has(table, nation, "allies", area):  # 24.7
        table.warn("A post needs allied natives in its area.")
    if change and column in UNIT_OF_COLUMN:
        units.correct_sheet(table, nation, UNIT_OF_COLUMN[column], area, value)
    else:
        units.write_sheet(table, nation, column, area, value)


def write_units(force: Force) -> str:
    """Write a force as a command takes it, leaving out kinds with a count of 0."""
    return write_force(units.present(force))


def apply_losses(
    table: Table,
    nation: str,
    area: str | None,
    usual: Force,
    typed: Force,
    ask: bool,
    key: str = "loses",
) -> str:
    """Remove the typed losses, or else the usual ones, and return them in words."""
    if ask and not table.standalone:
        table.offer(key, f"Which units does {table.name(nation)} lose?", write_units(usual))
    lost = typed or usual
    units.lose(table, nation, lost, area)
    return units.in_words(lost)


def from_area(read: Callable[[Table, str, str], object]) -> Lookup[object]:
    """Make a field's default from what is known of the nation and area that the form names."""

    def fill(table: Table, given: Given) -> object:
        if table.standalone or "by" not in given or "area" not in given:
            return None
        return read(table, given["by"], given["area"])

    return fill


def from_sheet(column: str) -> Lookup[object]:
    return from_area(lambda table, nation, area: has(table, nation, column, area))


def if_any(read: Callable[[Table, str, str], object]) -> Lookup[object]:
    """Make a default as `from_area` does, but leave the field empty in place of 0 or nothing."""
    return from_area(lambda table, nation, area: read(table, nation, area) or None)


def unit_kinds(table: Table, given: Given) -> list[str]:
    tracks = table.setup.tracks.values()
    return [track.id for track in tracks if track.sheet == "Units" and track.id != "matches"]


def losses_field(label: str, usual: Lookup[str | None] = COLONISTS) -> Units:
    return Units(label, unit_kinds, letters=LETTERS, usual=usual, asked=True, help="0 for none")


Area = Annotated[str, Choice("Area", names, "area")]
MaybeArea = Annotated[str | None, Choice("Area", names, "area", stop=True, help="Optional")]


def sheet_columns(table: Table, given: Given) -> list[str]:
    return [column for column in COLUMNS if f"area-{column}" in table.setup.tracks]


def holdings(table: Table, nation: str, area: str) -> Force:
    return units.present({column: has(table, nation, column, area) for column in COLUMNS})


def whole_area(area: str) -> str:
    """Return the area of the map that a sub-area belongs to (18.4.6, 25.1)."""
    if area in CARIBBEAN:
        return WHOLE_CARIBBEAN
    if area == "newfoundland":
        return "maritime"
    return area


def parts_of(area: str) -> tuple[str, ...]:
    """Return the lines of the ledger that make up an area of the map."""
    if area == WHOLE_CARIBBEAN:
        return CARIBBEAN
    if area == "maritime":
        return "maritime", "newfoundland"
    return (area,)


def whole_areas(table: Table) -> dict[str, str]:
    """Name the areas that can be controlled."""
    return {whole_area(area): whole_name(table, whole_area(area)) for area in names(table, {})}


def whole_name(table: Table, area: str) -> str:
    return "Caribbean" if area == WHOLE_CARIBBEAN else name(table, area)
