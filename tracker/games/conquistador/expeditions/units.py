"""Counting units, each of which is in Europe, aboard ship, or in an area.

A nation's track holds all its units of a kind. The sheets say how many of those are in each area,
`ABOARD` says how many have embarked, and the rest are in Europe. A loss with no area comes off the
track at once, and is noted so that correcting the sheet does not take it again.

Kinds are named as their tracks are: "colonist", "soldier", "buccaneer", "carrack" and so on.
"""

from tracker import words
from tracker.forces.writing import counted, plural_of
from tracker.games.conquistador.common import FRANCE
from tracker.games.conquistador.state import ABOARD, LANDED_IN, LOST_SOMEWHERE, MISSIONARIES, PORT
from tracker.rules import printed_tables
from tracker.rules.fields import Force
from tracker.state.table import Table

SHIPS = "ships"
EUROPE = "europe"

COLUMN_OF = {  # the kinds that the sheets count, each with its column
    "colonist": "colonists",
    "soldier": "soldiers",
    "buccaneer": "buccaneers",
    "trading-post": "posts",
    "slave": "slaves",
}
TROOPS = ("soldier", "buccaneer")
TROOP_STRENGTH = 4  # of a detachment, 26.1
GUIDES = ("missionary", "pathfinder")  # both are counted in the column "guides"


def present(force: Force) -> Force:
    """Drop the kinds whose count is 0."""
    return {kind: count for kind, count in force.items() if count}


def count_of(force: Force, *kinds: str) -> int:
    return sum(force.get(kind, 0) for kind in kinds)


def in_words(force: Force) -> str:
    """Write a force as in "2 carracks, 1 colonist"."""
    parts = [counted(count, kind, {}) for kind, count in force.items() if count]
    return ", ".join(parts) or "nothing"


def in_words_or_no(count: int, kind: str) -> str:
    """Write a count as in "2 soldiers", or "no soldiers"."""
    return in_words({kind: count}) if count else f"no {plural_of(kind, {})}"


def place_name(table: Table, place: str) -> str:
    names = {SHIPS: "ships", EUROPE: "Europe"}
    return names.get(place) or str(table.cell("areas", place, "Name"))


# Reading


def by_area(table: Table, nation: str, kind: str) -> dict[str, int]:
    """Return the nation's units of one kind, by area."""
    if kind not in COLUMN_OF or not table.setup.has(nation, kind):
        return {}
    return table.by_row(nation, f"area-{COLUMN_OF[kind]}")


def placed(table: Table, nation: str, kind: str) -> int:
    """Count the units of a kind on the sheets. A missionary counts once his rating is known."""
    if kind == "missionary" and nation == FRANCE:
        return len(MISSIONARIES.get(table) or ())
    return sum(by_area(table, nation, kind).values())


def keeps_sheets(table: Table, nation: str) -> bool:
    return any(by_area(table, nation, kind) for kind in COLUMN_OF)


def lost_somewhere(table: Table, nation: str, kind: str) -> int:
    """Count the units that were lost with no area named, and are still on the sheets.

    The stored figure is kept within what is possible, since tracks can be changed by hand.
    """
    on_sheets = placed(table, nation, kind)
    at_least = max(0, on_sheets - table.count(nation, kind))
    return max(at_least, min(on_sheets, LOST_SOMEWHERE.get(table, nation, kind)))


def in_no_area(table: Table, nation: str, kind: str) -> int:
    """Count the units of a kind that are aboard or in Europe."""
    ashore = placed(table, nation, kind) - lost_somewhere(table, nation, kind)
    return table.count(nation, kind) - ashore


def count_at(table: Table, nation: str, kind: str, place: str) -> int:
    if place not in (SHIPS, EUROPE):
        return by_area(table, nation, kind).get(place, 0)
    spare = in_no_area(table, nation, kind)
    aboard = max(0, min(spare, ABOARD.get(table, nation, kind)))
    return aboard if place == SHIPS else spare - aboard


def at(table: Table, nation: str, place: str) -> Force:
    """Return the land units and posts that a nation has in an area, at SHIPS or in EUROPE."""
    kinds = [kind for kind in COLUMN_OF if table.setup.has(nation, kind)]
    return present({kind: count_at(table, nation, kind, place) for kind in kinds})


def troops_aboard(table: Table, nation: str) -> Force:
    return {kind: count_at(table, nation, kind, SHIPS) for kind in TROOPS}


# Changing


def gain(table: Table, nation: str, force: Force, place: str = EUROPE) -> None:
    """Add units that were bought, raised or captured."""
    for kind, count in force.items():
        _store_as_read(table, nation, kind)
        if kind in COLUMN_OF:
            _put(table, nation, kind, place, count)
        table.add(nation, kind, count)


def lose(table: Table, nation: str, force: Force, place: str | None = None) -> None:
    """Take units off the count, and from an area, SHIPS or EUROPE where that is known.

    Any that the place lacks are lost with no area. A lost guide leaves the area's sheet too.
    """
    for kind, count in force.items():
        if kind in GUIDES and place not in (None, SHIPS, EUROPE):
            table.drop(nation, f"area-guides:{place}", count)
        if count and table.setup.has(nation, kind):
            _lose_kind(table, nation, kind, count, place)


def lose_or_warn(table: Table, nation: str, force: Force, place: str | None = None) -> None:
    """Remove units as `lose` does, and warn if the nation had too few."""
    for kind, count in force.items():
        held = table.count(nation, kind)
        if count > held and not table.standalone:
            has = words.count(held, kind.replace("-", " "))
            table.warn(f"{table.name(nation)} had only {has} on record.")
    lose(table, nation, force, place)


def move(table: Table, nation: str, force: Force, start: str, end: str) -> None:
    """Move units between areas, SHIPS and EUROPE. Units in no area make up any shortfall."""
    for kind, count in present(force).items():
        _store_as_read(table, nation, kind)
        missing = count - _take(table, nation, kind, start, count)
        _take_spare(table, nation, kind, missing, beside=count - missing)
        if missing and not table.standalone:
            had = in_words_or_no(count - missing, kind)
            where = "in no area" if start in (SHIPS, EUROPE) else f"in {place_name(table, start)}"
            table.warn(f"{table.name(nation)} had {had} {where}.")
        _put(table, nation, kind, end, count)
        if start in (SHIPS, EUROPE) and end not in (SHIPS, EUROPE):
            LANDED_IN.set(table, nation, kind, to=end)
            if kind == "colonist":  # they come ashore in a coastal hex, SPI 16.1
                PORT.set(table, nation, end, to=True)


def correct_sheet(table: Table, nation: str, kind: str, area: str, value: int) -> None:
    """Write a number on a sheet, and change the nation's count to match.

    A higher number first uses units that are in no area. A lower one is a loss, except for units
    that were already lost with no area named.
    """
    change = value - count_at(table, nation, kind, area)
    _store_as_read(table, nation, kind)
    if change > 0:
        gained = change - _take_spare(table, nation, kind, change)
        LANDED_IN.set(table, nation, kind, to=area)
    else:
        counted = min(-change, lost_somewhere(table, nation, kind))
        account_for_losses(table, nation, kind, counted)
        gained = change + counted
    write_sheet(table, nation, COLUMN_OF[kind], area, value)
    table.add(nation, kind, gained)


def account_for_losses(table: Table, nation: str, kind: str, count: int) -> None:
    """Lower the number of losses with no area, now that `count` of them are explained."""
    LOST_SOMEWHERE.set(table, nation, kind, to=max(0, lost_somewhere(table, nation, kind) - count))


def write_sheet(table: Table, nation: str, column: str, area: str, value: int) -> None:
    """Write a number on a sheet, and leave the nation's count alone.

    The name of an area that the players added is saved in the campaign too.
    """
    if area not in table.printed("areas").rows:
        printed_tables.learn(table, "areas", area, "Name", place_name(table, area))
    table.set(nation, f"area-{column}:{area}", value)


def _lose_kind(table: Table, nation: str, kind: str, count: int, place: str | None) -> None:
    count = min(count, table.count(nation, kind))
    _store_as_read(table, nation, kind)
    found = _take(table, nation, kind, place, count) if place else 0
    _note_losses(table, nation, kind, count - found)
    table.drop(nation, kind, count)
    if count > found and by_area(table, nation, kind):
        table.show(f"The ledger still shows {table.name(nation)}'s lost {COLUMN_OF[kind]}.")
        if placed(table, nation, kind) > table.count(nation, kind):
            table.warn(
                f"Take {table.name(nation)}'s lost {COLUMN_OF[kind]} off the ledger of areas."
            )


def _store_as_read(table: Table, nation: str, kind: str) -> None:
    """Store the figures for units aboard and lost as they now read, dropping stale ones."""
    ABOARD.set(table, nation, kind, to=count_at(table, nation, kind, SHIPS))
    _note_losses(table, nation, kind, 0)


def _note_losses(table: Table, nation: str, kind: str, more: int) -> None:
    """Add `more` to the losses with no area, up to the number on the sheets."""
    lost = lost_somewhere(table, nation, kind) + more
    LOST_SOMEWHERE.set(table, nation, kind, to=min(lost, placed(table, nation, kind)))


def _take(table: Table, nation: str, kind: str, place: str, count: int) -> int:
    """Take up to `count` units from a place and return how many, leaving the count alone."""
    if place == SHIPS:
        return _take_spare(table, nation, kind, count)
    there = count_at(table, nation, kind, place)
    taken = min(count, there)
    if taken and place != EUROPE:
        write_sheet(table, nation, COLUMN_OF[kind], place, there - taken)
    return taken


def _take_spare(table: Table, nation: str, kind: str, count: int, beside: int = 0) -> int:
    """Take up to `count` units from the ships and then from Europe, and return how many.

    `beside` is how many of the units in no area the caller has already taken.
    """
    taken = max(0, min(count, in_no_area(table, nation, kind) - beside))
    if taken:
        aboard = count_at(table, nation, kind, SHIPS)
        ABOARD.set(table, nation, kind, to=max(0, aboard - taken))
    return taken


def _put(table: Table, nation: str, kind: str, place: str, count: int) -> None:
    """Put units in a place, and leave the nation's count alone."""
    there = count_at(table, nation, kind, place)
    if place == SHIPS:
        ABOARD.set(table, nation, kind, to=there + count)
    elif place != EUROPE:
        write_sheet(table, nation, COLUMN_OF[kind], place, there + count)
