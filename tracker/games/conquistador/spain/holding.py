"""Holding a captured town: the force in it, its mine, and its return to Spain."""

from collections import Counter
from dataclasses import replace

from tracker.games.conquistador.expeditions import units
from tracker.games.conquistador.expeditions.ships import of_kinds
from tracker.games.conquistador.expeditions.units import TROOP_STRENGTH
from tracker.games.conquistador.spain import gazetteer
from tracker.games.conquistador.state import HOLD, TOWN, Hold
from tracker.rules.fields import Force
from tracker.state.table import Table

STRENGTHS = {"soldier": TROOP_STRENGTH, "buccaneer": TROOP_STRENGTH, "colonist": 1}  # 26.1


def land_units(force: Force) -> Force:
    """Return the soldiers, buccaneers and colonists of a force."""
    return of_kinds(force, STRENGTHS)


def strength(force: Force) -> int:
    return sum(STRENGTHS[kind] * count for kind, count in land_units(force).items())


def survivors(force: Force, lost: Force) -> Force:
    return dict(Counter(force) - Counter(lost))


def held_by(table: Table, nation: str) -> list[str]:
    """Return the nation's towns that Spain still claims, which excludes Jamaica (27.6)."""
    return [
        key
        for key, town in TOWN.all(table).items()
        if town.holder == nation and not town.abandoned and key != "jamaica"
    ]


def within_sheet(table: Table, town: str, force: Force) -> Force:
    """Cut a force down to what the holder's sheet has in the town's area."""
    captured = TOWN.get(table, town)
    area = gazetteer.area_of(table, town)
    if captured is None or area is None:
        return {}
    there = units.at(table, captured.holder, area)
    return land_units({kind: min(count, there.get(kind, 0)) for kind, count in force.items()})


def force_in(table: Table, town: str) -> Force | None:
    """Return the units in a town, less any that have left its area, or None if not known."""
    hold = HOLD.get(table, town)
    if hold is None:
        return None
    force = dict(hold.force)
    return within_sheet(table, town, force) if hold.on_sheet else force


def is_too_weak(table: Table, town: str) -> bool:
    """Check whether the holder's strength fails to exceed the town's size (27.3.5)."""
    force = force_in(table, town)
    return force is not None and strength(force) <= gazetteer.size(table, town)


def weakly_held(table: Table) -> list[str]:
    held = [town for nation in table.order for town in held_by(table, nation)]
    return [town for town in held if is_too_weak(table, town)]


def describe_weakness(table: Table, town: str) -> str:
    has = strength(force_in(table, town) or {})
    needs = gazetteer.size(table, town) + 1
    return f"Holding {gazetteer.name(table, town)} takes a strength of {needs}, and it has {has}."


def station(table: Table, town: str, force: Force) -> None:
    """Set the force in a captured town. One that is too weak gives the town up (27.3.8)."""
    force = land_units(force)
    before = HOLD.get(table, town)
    on_sheet = bool(force) and within_sheet(table, town, force) == force
    hold = Hold(force, on_sheet, works_mine=before is not None and before.works_mine)
    HOLD.set(table, town, to=hold)
    if town != "jamaica" and is_too_weak(table, town):
        if force:
            table.warn(
                f"{describe_weakness(table, town)} Its units retreat now, or are eliminated."
            )
        give_up(table, town, gazetteer.area_of(table, town))
    elif force.get("colonist"):  # SPI 13.15
        start_mine(table, town, hold)
    elif gazetteer.has_mine(table, town):
        stop_mine(table, town)
        table.show("Its mine yields only while a colonist is there.")


def mine_track(table: Table, town: str) -> str | None:
    if town == "potosi":
        return "potosi"
    area = gazetteer.area_of(table, town)
    return f"area-mines:{area}" if area else None


def start_mine(table: Table, town: str, hold: Hold) -> None:
    """Count a town's mine among those of the nation that holds it (14, 6.4.10)."""
    track = mine_track(table, town)
    if track and gazetteer.has_mine(table, town) and not hold.works_mine:
        holder = TOWN.all(table)[town].holder
        table.nudge(holder, track, 1)
        HOLD.set(table, town, to=replace(hold, works_mine=True))
        table.say(f"{table.name(holder)} works the mine of {gazetteer.name(table, town)}")


def stop_mine(table: Table, town: str) -> None:
    hold = HOLD.get(table, town)
    captured = TOWN.get(table, town)
    track = mine_track(table, town)
    if hold and hold.works_mine and captured and track:
        table.drop(captured.holder, track, 1)
        HOLD.set(table, town, to=replace(hold, works_mine=False))


def towns_with_mines(table: Table, nation: str, track: str) -> list[str]:
    """Return the nation's towns whose mines are counted on the given track."""
    return [
        town
        for town in held_by(table, nation)
        if (hold := HOLD.get(table, town)) and hold.works_mine and mine_track(table, town) == track
    ]


def exhaust_mine(table: Table, town: str) -> None:
    """Mark a town's mine as depleted: it stops yielding, and adds nothing to garrison or loot."""
    if hold := HOLD.get(table, town):
        HOLD.set(table, town, to=replace(hold, works_mine=False))
    gazetteer.note_mine(table, town, is_working=False)


def release(table: Table, town: str) -> None:
    """Forget the force in a town and stop its mine, as the town changes hands."""
    stop_mine(table, town)
    HOLD.set(table, town, to=None)


def give_up(table: Table, town: str, area: str | None) -> None:
    release(table, town)
    captured = TOWN.all(table)[town]
    TOWN.set(table, town, to=replace(captured, abandoned=True, area=area))
    table.say(f"{table.name(captured.holder)} gives up {gazetteer.name(table, town)}")


def revert_towns(table: Table) -> None:
    """Return each abandoned town to Spain, so that its area has a free town again (27.3.8)."""
    for key in weakly_held(table):
        table.warn(f"{describe_weakness(table, key)} Give it up, or enter the units that hold it.")
    abandoned = {key: town for key, town in TOWN.all(table).items() if town.abandoned}
    for key, town in abandoned.items():
        TOWN.set(table, key, to=None)
        if key == "potosi":
            table.set(town.holder, "potosi", 0)
    lost_areas = {town.area for town in abandoned.values()}
    for key, town in TOWN.all(table).items():
        if town.frees in lost_areas:
            TOWN.set(table, key, to=replace(town, frees=None))
