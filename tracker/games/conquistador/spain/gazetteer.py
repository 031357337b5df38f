"""What is known of the 29 Spanish and Portuguese towns (2.4): their sizes, areas and mines."""

from tracker.games.conquistador.state import TOWN, TOWN_MINE
from tracker.rules.fields import Given
from tracker.state.narration import Place
from tracker.state.table import UNKNOWN, Table

GREAT_PORTS = ("veracruz", "panama", "lima", "cartagena")  # 27.3.2, 27.10.1
WITHOUT_MINE = ("havana", "jamaica", "santo-domingo", "santa-fe")  # 14
# The areas that could hold a town whose own area has yet to be read from the map.
UNSETTLED_AREAS = ("panama", "venezuela", "incan-empire", "rio-del-plate", "aracua")


def names(table: Table, given: Given) -> dict[str, str]:
    return table.row_names("towns")


def name(table: Table, town: str) -> str:
    return str(table.cell("towns", town, "Name"))


def size(table: Table, town: str) -> int:
    """Return the town's size, which is its number of Spanish colonists."""
    return table.figure("towns", town, "Size")


def area_cell(town: str) -> Place:
    """Return the cell that holds the town's area. Potosi shares the cell of its mine."""
    return "potosi" if town == "potosi" else "town-areas", town, "Area"


def area_of(table: Table, town: str) -> str | None:
    area = str(table.cell(*area_cell(town)))
    return None if area == UNKNOWN else area


def other_free_towns(table: Table, town: str) -> list[str]:
    """Return the other towns that nobody has captured."""
    captured = TOWN.all(table)
    return [other for other in names(table, {}) if other != town and other not in captured]


def may_be_last(table: Table, town: str) -> bool:
    """Check that the town's area is known, and that no other free town is known to be there."""
    area = area_of(table, town)
    if area is None:
        return False
    return all(area_of(table, other) != area for other in other_free_towns(table, town))


def is_last(table: Table, town: str) -> bool:
    """Check whether the town is certainly the last free one of its area."""
    if not may_be_last(table, town):
        return False
    all_placed = all(area_of(table, other) for other in other_free_towns(table, town))
    return all_placed or area_of(table, town) not in UNSETTLED_AREAS


def has_mine(table: Table, town: str) -> bool | None:
    """Check whether the town has a working mine. Return None until the players have said."""
    if said := TOWN_MINE.get(table, town):
        return said == "working"
    if town == "potosi":  # 6.4.10
        return True
    return False if town in WITHOUT_MINE else None


def note_mine(table: Table, town: str, is_working: bool) -> None:
    if has_mine(table, town) != is_working:
        TOWN_MINE.set(table, town, to="working" if is_working else "none")
