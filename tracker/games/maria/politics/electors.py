"""The nine electors' fortresses, and who controls each (RB 3.2, 18)."""

from tracker.games.maria.conquests import lands
from tracker.games.maria.conquests.lands import RHINE
from tracker.games.maria.conquests.names import FORTRESSES
from tracker.games.maria.powers import advanced
from tracker.state.table import Table

UNNAMED = "unknown"  # the holder of a Rhine elector, after one fell that was not named


def has_emperor(table: Table) -> bool:
    return bool(table.count("france", "emperor") or table.count("austria", "emperor"))


def awaits_emperor(table: Table) -> bool:
    return advanced(table) and not has_emperor(table)


def on_the_rhine(table: Table, power: str) -> int:
    """Count a power's Rhine electors. Austria casts the votes that it holds with its ally."""
    counted_by = {"france": "france", "austria": "pragmatic"}
    return table.count(counted_by[power], "electors") if power in counted_by else 0


def holders(table: Table) -> dict[str, str]:
    """Find who last held each elector, as far as the names agree with the Rhine's counts."""
    rhine = FORTRESSES.in_land(table, RHINE)
    voting = [key for key in FORTRESSES.names(table) if FORTRESSES.has_vote(table, key)]
    held = {key: FORTRESSES.on_record(table, key) or UNNAMED for key in voting}
    for side in ("france", "austria"):
        named = [key for key in rhine if held.get(key) == side]
        if len(named) > on_the_rhine(table, side):
            held |= dict.fromkeys(named, UNNAMED)
    return held


def away_from_rhine(table: Table) -> dict[str, str]:
    """Find who last held each of the other five electors."""
    rhine = FORTRESSES.in_land(table, RHINE)
    return {key: holder for key, holder in holders(table).items() if key not in rhine}


def votes(table: Table, power: str) -> int:
    return on_the_rhine(table, power) + list(away_from_rhine(table).values()).count(power)


def college(table: Table) -> dict[str, str]:
    """Name the electors of each power that has a vote."""
    held = holders(table)
    found = {}
    for power in table.factions:
        names = [FORTRESSES.name(table, key) for key in held if held[key] == power]
        if unnamed := votes(table, power) - len(names):
            names.append(f"{unnamed} {lands.where(RHINE)}")
        if names:
            found[power] = ", ".join(names)
    return found


def in_doubt(table: Table) -> list[str]:
    """List the electors away from the Rhine that may have fallen in an unnamed conquest."""
    return [key for key in away_from_rhine(table) if not FORTRESSES.is_confirmed(table, key)]
