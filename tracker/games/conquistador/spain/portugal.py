"""The Portuguese uprising in Brazil (27.9)."""

from tracker.games.conquistador import common
from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.areas.areas import has
from tracker.games.conquistador.common import roll
from tracker.games.conquistador.expeditions import units
from tracker.state.table import Table

BRAZIL_RISES_FROM = 1  # on the modified die, 27.9.1
BRAZIL_ALWAYS_RISES_ON = 6  # on the natural die


def troops_in_brazil(table: Table, nation: str) -> int:
    return has(table, nation, "troops", "brazil")


def in_brazil(table: Table) -> list[str]:
    return [nation for nation in table.order if "brazil" in areas.occupied(table, nation)]


def yet_to_check(table: Table) -> list[str]:
    return [nation for nation in in_brazil(table) if nation in common.waiting(table, "brazil")]


def rises(table: Table, nation: str, soldiers: int, die: list[int] | None) -> bool:
    """Roll for Brazil, which rises on 1 or more, less 1 a soldier, or on a natural 6 (27.9.1)."""
    common.do_once(table, "brazil", f"{table.name(nation)}'s roll in Brazil", nation)
    total = roll(table, die, nation, (-soldiers, "soldiers"))
    return total >= BRAZIL_RISES_FROM or total + soldiers == BRAZIL_ALWAYS_RISES_ON


def has_troops_off_the_sheet(table: Table, nation: str) -> bool:
    return any(units.in_no_area(table, nation, kind) for kind in units.TROOPS)


def clear_brazil(table: Table) -> None:
    """Remove the colonists in Brazil of each nation that has no soldiers there (27.9.3)."""
    for nation in table.factions:
        colonists = has(table, nation, "colonists", "brazil")
        if not colonists or troops_in_brazil(table, nation):
            continue
        if has_troops_off_the_sheet(table, nation):  # some of them may be in Brazil
            table.warn(f"With no soldiers in Brazil, {table.name(nation)} loses all there.")
        else:
            units.lose(table, nation, {"colonist": colonists}, "brazil")
            table.say(f"{table.name(nation)} has no soldiers in Brazil, and loses its colonists")
