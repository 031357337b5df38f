"""What is known of each nation's settlements and ports (SPI 16.1).

A settlement is a hex with a colonist, and a port is one on a coast or island. The tracker knows no
hexes, so it goes by what the players have said, by landings and by the rolls for land attrition.
"""

from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.areas.areas import has
from tracker.games.conquistador.spain import gazetteer
from tracker.games.conquistador.state import (
    COAST,
    PORT,
    SETTLEMENTS_ROLLED,
    SETTLEMENTS_SAID,
    STACKS,
    TOWN,
    Settlements,
)
from tracker.state.table import Table

ISLANDS = (*areas.CARIBBEAN, "newfoundland")
# The sources do not say whether these have a coastal hex.
MAY_BE_INLAND = ("northwest", "great-lakes", "midwest-plateau", "rocky-mountains", "amazon")


def settlers(table: Table, nation: str, area: str) -> int:
    """Count the nation's colonists in the area, and its slaves, who act as colonists (29.8)."""
    return has(table, nation, "colonists", area) + has(table, nation, "slaves", area)


def from_stacks(table: Table, nation: str, area: str) -> Settlements | None:
    """Work out the settlements from the occupied hexes, any of which may hold only soldiers."""
    hexes = len(STACKS.get(table, nation, area) or ())
    colonists = settlers(table, nation, area)
    if not hexes or not colonists:
        return None
    least = max(1, hexes - has(table, nation, "troops", area))
    return Settlements(min(least, colonists), min(hexes, colonists), colonists)


def brought_up_to_date(known: Settlements, colonists: int) -> Settlements:
    """Allow for colonists who have come since, each of whom may have settled a new hex."""
    newcomers = max(0, colonists - known.colonists)
    most = min(known.most + newcomers, colonists)
    return Settlements(min(known.least, colonists), most, colonists)


def count(table: Table, nation: str, area: str) -> Settlements:
    """Return the least and the most settlements that the nation can have in the area."""
    colonists = settlers(table, nation, area)
    records = SETTLEMENTS_SAID.get(table, nation, area), SETTLEMENTS_ROLLED.get(table, nation, area)
    known = [brought_up_to_date(each, colonists) for each in records if each]
    if not known:
        unknown = Settlements(min(1, colonists), colonists, colonists)
        return from_stacks(table, nation, area) or unknown
    least = max(each.least for each in known)
    most = min(each.most for each in known)
    if least > most:  # they disagree, and the roll is the later
        return known[-1]
    return Settlements(least, most, colonists)


def set_count(table: Table, nation: str, area: str, number: int) -> None:
    said = Settlements(number, number, settlers(table, nation, area))
    SETTLEMENTS_SAID.set(table, nation, area, to=said)
    SETTLEMENTS_ROLLED.set(table, nation, area, to=None)


def note_roll(table: Table, nation: str, area: str) -> None:
    """Record what the hexes that have just rolled for attrition show."""
    SETTLEMENTS_ROLLED.set(table, nation, area, to=from_stacks(table, nation, area))


def holds_town(table: Table, nation: str, area: str) -> bool:
    return any(
        town.holder == nation and not town.abandoned and gazetteer.area_of(table, key) == area
        for key, town in TOWN.all(table).items()
    )


def could_have_port(table: Table, nation: str, area: str) -> bool:
    """Check for a colonist, since slaves form no port (29.8 F), or a captured town (27.3.7)."""
    return has(table, nation, "colonists", area) > 0 or holds_town(table, nation, area)


def has_port(table: Table, nation: str, area: str) -> bool | None:
    """Check whether the nation has a port in the area. Return None if nothing says."""
    if not could_have_port(table, nation, area):
        return False
    said = PORT.get(table, nation, area)
    if said is not None:
        return said
    if area in ISLANDS:
        return True
    return False if COAST.get(table, area) is False else None


def has_coast(table: Table, area: str) -> bool | None:
    """Check whether the area has a coastal hex. Return None if nothing says."""
    said = COAST.get(table, area)
    if said is not None:
        return said
    is_in_doubt = area in MAY_BE_INLAND or area not in table.printed("areas").rows
    if is_in_doubt and not any(PORT.get(table, nation, area) for nation in table.factions):
        return None
    return True


def forget_abandoned(table: Table) -> None:
    """Forget the settlements and port of a nation that has left an area."""
    for fact in (SETTLEMENTS_SAID, SETTLEMENTS_ROLLED, PORT):
        for nation, area in fact.all(table):
            if not settlers(table, nation, area) and not holds_town(table, nation, area):
                fact.set(table, nation, area, to=None)
