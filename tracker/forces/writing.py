"""Writing a force, as a command gives it or in English."""

from collections.abc import Mapping

from data.schema import UnitName as UnitName
from tracker import words

Force = dict[str, int]
UnitNames = Mapping[str, UnitName]
UNCOUNTED = -1
"""In a force, a kind that was named without a number."""
COMMON_NAMES = {
    "infantry": UnitName(plural="infantry"),
    "cavalry": UnitName(plural="cavalry"),
    "artillery": UnitName(plural="artillery"),
    "extra": UnitName(singular="extra die", plural="extra dice"),
    "strength": UnitName(singular="strength point"),
}
REGULAR = UnitName()


def write_force(force: Force) -> str:
    """Write a force as a command gives it and an entry stores it: `infantry:4+leader:1`."""
    pieces = [kind if count == UNCOUNTED else f"{kind}:{count}" for kind, count in force.items()]
    return "+".join(pieces)


def unit_name(kind: str, names: UnitNames) -> UnitName:
    return names.get(kind) or COMMON_NAMES.get(kind, REGULAR)


def singular_of(kind: str, names: UnitNames) -> str:
    return unit_name(kind, names).singular or kind.replace("-", " ")


def plural_of(kind: str, names: UnitNames) -> str:
    """The plural that the game gives, or else the regular one."""
    return unit_name(kind, names).plural or words.plural(singular_of(kind, names))


def counted(count: int, kind: str, names: UnitNames) -> str:
    """Put a number and a kind in words, as in "3 generals" or "a leader rated 2"."""
    if unit_name(kind, names).rated:
        return f"a {singular_of(kind, names)} rated {count}"
    return words.count(count, singular_of(kind, names), plural_of(kind, names))


def listed(force: Force, names: UnitNames) -> str:
    """Put a force in words, as in "2 infantry and 3 galleys". An empty force gives no words."""
    return words.series(counted(count, kind, names) for kind, count in force.items() if count)
