"""Who sides with whom, and who commands what."""

from typing import Annotated

from tracker.games.maria.state import NEUTRAL_UNTIL, Power
from tracker.rules.fields import Faction, Given, active
from tracker.state.table import Table

# RB 2
MAJORS = ("france", "prussia", "pragmatic", "austria")
MINORS = ("bavaria", "saxony")

By = Annotated[Power, Faction("Power", fill=active)]


def advanced(table: Table) -> bool:
    return table.setup.scenario.id == "advanced"


def majors(table: Table, given: Given) -> list[str]:
    return [power for power in MAJORS if power in table.factions]


def saxon_side(table: Table) -> str:
    return str(table.value("saxony", "side") or "prussian")


def major_of(table: Table, power: str) -> str:
    """Find the major power whose victory markers this power uses (RB 10.3, 16, 19.3)."""
    if power == "saxony":
        return "prussia" if saxon_side(table) == "prussian" else "austria"
    return "france" if power == "bavaria" else power


def with_austria(table: Table, power: str) -> bool:
    return major_of(table, power) in ("austria", "pragmatic")


def allied(table: Table, one: str, other: str) -> bool:
    """Whether two powers are on the same side. Neutral Saxony is nobody's ally (RB 19.3)."""
    if "saxony" in (one, other) and saxon_side(table) == "neutral":
        return one == other
    return with_austria(table, one) == with_austria(table, other)


def is_neutral(table: Table, power: str) -> bool:
    """Whether a power is neutral, which only Prussia and Saxony can be (RB 19.4)."""
    if power == "saxony":
        return saxon_side(table) == "neutral"
    return power == "prussia" and NEUTRAL_UNTIL.get(table) is not None
