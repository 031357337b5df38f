"""What the campaign knows of the two sides of a battle, and where their losses fall."""

from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.combat import at_sea, prizes
from tracker.games.conquistador.expeditions import leaders, ships, units
from tracker.games.conquistador.expeditions.units import TROOPS
from tracker.rules.fields import Force, Given, Lookup
from tracker.state.table import Table

NATION_OF = {"attacker": "by", "defender": "against"}  # the input that names each side's nation


def nation_of(table: Table, given: Given, side: str) -> str | None:
    nation: str | None = given.get(NATION_OF[side])
    return nation if nation in table.factions and not table.standalone else None


def battlefields(table: Table, given: Given) -> list[str]:
    """Return the areas that both nations occupy, or all the defender's if they share none."""
    attacker = nation_of(table, given, "attacker")
    defender = nation_of(table, given, "defender")
    held = areas.occupied(table, defender) if defender else []
    shared = [area for area in held if attacker and area in areas.occupied(table, attacker)]
    return shared or held


def only_battlefield(table: Table, given: Given) -> str | None:
    """Return the area of a battle between two nations, if the sheets allow only one."""
    found = battlefields(table, given)
    return found[0] if len(found) == 1 and nation_of(table, given, "attacker") else None


def should_ask_area(table: Table, given: Given) -> bool:
    """Ask for the area only between two nations, where their sheets can give the forces."""
    return bool(nation_of(table, given, "attacker") and battlefields(table, given))


def with_leader(table: Table, nation: str, force: Force) -> Force | None:
    """Add the nation's Buccaneer Leader, if it has one, to a force that has buccaneers."""
    present = units.present(force)
    if prizes.has_buccaneers(present) and leaders.has_buccaneer_leader(table, nation):
        present["leader"] = 1
    return present or None


def may_invade(table: Table) -> bool:
    """Check for the hemispheric movement step, in which ships attack ports (SPI 8.52)."""
    return table.step.id == "naval.hemispheric"


def invaders(table: Table, nation: str) -> Force | None:
    """Return the troops aboard, with the carracks that support them (SPI 8.54).

    Players need not enter an embarkation. If none is on record, this takes as many troops in no
    area as the ships can carry.
    """
    fleet = ships.fleet(table, nation)
    troops = units.present(units.troops_aboard(table, nation))
    if not troops:
        for kind in TROOPS:
            room = ships.room(fleet, for_buccaneers=kind == "buccaneer")
            troops[kind] = min(room, units.in_no_area(table, nation, kind))
    carracks = 0
    if troops.get("soldier"):
        carracks += fleet.get("carrack", 0)
    if troops.get("buccaneer"):
        carracks += fleet.get("buccaneer-carrack", 0)
    return with_leader(table, nation, troops | {"carrack": carracks})


def suggest_army(side: str) -> Lookup[object]:
    """Suggest all that a side has in the area. Colonists only defend (SPI 11.13)."""
    kinds = TROOPS if side == "attacker" else (*TROOPS, "colonist")

    def fill(table: Table, given: Given) -> Force | None:
        nation = nation_of(table, given, side)
        if nation is None:
            return None
        if side == "attacker" and may_invade(table) and (troops := invaders(table, nation)):
            return troops
        if "area" not in given:
            return None
        there = units.at(table, nation, given["area"])
        return with_leader(table, nation, {kind: there.get(kind, 0) for kind in kinds})

    return fill


def expedition_names(table: Table, given: Given, side: str) -> dict[str, str]:
    """Name the expeditions that a side may have fought with. The Seas box has none."""
    nation = nation_of(table, given, side)
    return at_sea.names(table, nation) if nation and not given.get("seas") else {}


def suggest_navy(side: str) -> Lookup[object]:
    """Suggest the ships and troops of the named expeditions, of the Seas, or else all."""

    def fill(table: Table, given: Given) -> Force | None:
        nation = nation_of(table, given, side)
        if nation is None:
            return None
        if given.get("seas"):
            force = ships.in_seas(table, nation)
        elif named := given.get(f"{side}_expedition"):
            fleet = at_sea.Fleet.find(table, nation, named, {})
            force = ships.of_kinds(fleet.force, (*ships.SHIPS, *TROOPS))
        elif force := ships.fleet(table, nation):
            force |= units.troops_aboard(table, nation)
        return with_leader(table, nation, force)

    return fill


def allies(table: Table, nation: str | None, area: str | None, force: Force) -> int:
    """Return a side's allied native points, as typed or else from its sheet (23.10)."""
    if "natives" in force or not force:
        return force.get("natives", 0)
    if nation and area and nation in table.factions:
        return areas.has(table, nation, "allies", area)
    return 0


def place_of_invaders_losses(
    table: Table, nation: str, lost: Force, area: str | None
) -> str | None:
    """Take invaders' losses from the ships, unless the sheets already have them ashore."""
    are_aboard = all(units.in_no_area(table, nation, kind) >= lost[kind] for kind in lost)
    return units.SHIPS if are_aboard else area


def drowned(force: Force, sunk: Force) -> Force:
    """Return the troops for whom the surviving ships have no room (SPI 8.31)."""
    left = {kind: force.get(kind, 0) - sunk.get(kind, 0) for kind in ships.SHIPS}
    lost = {}
    for kind in TROOPS:
        is_buccaneer = kind == "buccaneer"
        aboard = min(force.get(kind, 0), ships.room(force, is_buccaneer))
        lost[kind] = aboard - ships.room(left, is_buccaneer)
    return {kind: count for kind, count in lost.items() if count > 0}
