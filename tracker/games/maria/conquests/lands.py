"""The lands that fortresses lie in, and how control is shown in each (RB 3.2, 10.3)."""

from tracker.games.maria.powers import MAJORS, MINORS, advanced, allied, major_of, with_austria
from tracker.rules.named.register import Tally
from tracker.state.table import Table

RHINE = "elector"  # Mainz, Trier, Köln and Mannheim, which are in nobody's home country
NAMES = {
    "austria": "Austria",
    "silesia": "Silesia",
    "france": "France",
    "bavaria": "Bavaria",
    "prussia": "Prussia",
    "saxony": "Saxony",
    "netherlands": "Netherlands",  # all of the Pragmatic Army's home country
    RHINE: "Rhine",
}
ON_BOHEMIA_MAP = ("silesia", "saxony", "bavaria", "prussia", "austria")  # Austria is on both
BOHEMIA = "Bohemia"
FLANDERS = "Flanders"

# RB 4
SILESIAN_FORTRESSES = 7
RHINE_ELECTORS = 4


def in_play(table: Table) -> dict[str, str]:
    """Name the lands in play. The introductory game has only the Bohemia map (RB 14)."""
    return {land: name for land, name in NAMES.items() if advanced(table) or land in ON_BOHEMIA_MAP}


def where(land: str) -> str:
    """Say where a fortress is, as in "in Silesia"."""
    irregular = {"netherlands": "in the Netherlands", RHINE: "on the Rhine"}
    return irregular.get(land, f"in {NAMES[land]}")


def owner(land: str) -> str:
    """Name the power whose home country a land is. Silesia and the Rhine have none."""
    return "pragmatic" if land == "netherlands" else land


def has_marker(table: Table, land: str, holder: str) -> bool:
    """Whether a fortress there carries a victory marker while that power controls it."""
    if land == RHINE or holder not in MAJORS:
        return False
    return land in ("silesia", *MINORS) or not allied(table, holder, owner(land))


def controller(table: Table, land: str, conqueror: str) -> str:
    """Name who controls a fortress that this power has conquered.

    On the Rhine, Austria stands for itself and the Pragmatic Army, which hold a fortress jointly.
    """
    if land == RHINE:
        return "austria" if with_austria(table, conqueror) else "france"
    power = major_of(table, conqueror)
    return power if has_marker(table, land, power) else owner(land)


def tally(table: Table, land: str, holder: str) -> Tally | None:
    """Find the track that counts a fortress there for its holder, if any does."""
    if land == RHINE:
        return Tally("pragmatic" if with_austria(table, holder) else "france", "electors")
    if advanced(table):
        return Tally(holder, "fortresses") if has_marker(table, land, holder) else None
    targets = (("france", "austria"), ("prussia", "austria"), ("prussia", "silesia"))  # RB 14
    return Tally(holder, "taken") if (holder, land) in targets else None
