"""Who sides with whom, and who commands what."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Annotated

from tracker.games.maria.state import AWAY, FACE_DOWN, NEUTRAL_UNTIL, Power
from tracker.rules.fields import Faction, Given, Options, active
from tracker.state.table import Table

# RB 2
MAJORS = ("france", "prussia", "pragmatic", "austria")
MINORS = ("bavaria", "saxony")
MOST_TROOPS = 8  # that one general can command: RB 6

By = Annotated[Power, Faction("Power", fill=active)]


@dataclass(frozen=True)
class General:
    id: str
    name: str
    power: str
    rank: int
    minimum: int  # the fewest troops that he may have at set-up


def advanced(table: Table) -> bool:
    return table.setup.scenario.id == "advanced"


def majors(table: Table, given: Given) -> list[str]:
    return [power for power in MAJORS if power in table.factions]


def generals(table: Table) -> dict[str, General]:
    return generals_among(table, table.factions)


def generals_among(table: Table, among: Collection[str]) -> dict[str, General]:
    return {
        key: General(key, str(name), str(power), int(rank), int(minimum))
        for key, (name, power, rank, minimum) in table.printed("generals").rows.items()
        if power in among and power in table.factions
    }


def generals_of(table: Table, power: str) -> list[General]:
    return list(generals_among(table, [power]).values())


def by_id(some: Iterable[General]) -> dict[str, str]:
    """Map generals' ids to their names, as the options of a field."""
    return {general.id: general.name for general in some}


def all_generals(table: Table, given: Given) -> Options:
    """List all generals as options, with those of the active powers first."""
    ranked = sorted(generals(table).values(), key=lambda each: each.power not in table.active)
    return by_id(ranked)


def enemies_first(table: Table, given: Given) -> Options:
    """List all generals, with the enemies of the attacker (or the active power) first."""
    known = generals(table)
    if given.get("attacker"):
        attacker = known[next(iter(given["attacker"]))].power
    else:
        attacker = next(iter(table.active), "france")
    ranked = sorted(known.values(), key=lambda each: allied(table, each.power, attacker))
    return by_id(ranked)


def own_generals(table: Table, given: Given) -> Options:
    return by_id(generals_of(table, given.get("by", "")))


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


def may_stack(one: str, other: str) -> bool:
    """Whether the two powers co-operate at any point of a game (RB 2, 6, 19.3)."""
    groups = ({"france", "bavaria"}, {"prussia", "saxony"}, {"austria", "pragmatic", "saxony"})
    return any({one, other} <= group for group in groups)


def is_neutral(table: Table, power: str) -> bool:
    """Whether a power is neutral, which only Prussia and Saxony can be (RB 19.4)."""
    if power == "saxony":
        return saxon_side(table) == "neutral"
    return power == "prussia" and NEUTRAL_UNTIL.get(table) is not None


def is_removed(table: Table, general_id: str) -> bool:
    return AWAY.get(table, general_id) == "removed"


def is_off_map(table: Table, general_id: str) -> bool:
    return AWAY.get(table, general_id) == "off-map"


def present_generals(table: Table, power: str) -> list[General]:
    return [each for each in generals_of(table, power) if not is_removed(table, each.id)]


def keeps_sheet(table: Table, power: str) -> bool:
    return any(table.keeps(power, general.id) for general in generals_of(table, power))


def remove(table: Table, general: General) -> None:
    """Take a general who has lost his last troop off the board (RB 6)."""
    AWAY.set(table, general.id, to="removed")
    FACE_DOWN.set(table, general.id, to=False)
    table.settle(supply_key(general))
    write_sheet(table, general, 0)


def write_sheet(table: Table, general: General, troops: int) -> None:
    """Write a general's troops on his army sheet, if that is kept in the tracker.

    If the sheet belongs to another seat, its owner gets a to-do instead.
    """
    if not table.keeps(general.power, general.id):
        return
    if general.power in table.own:
        set_troops(table, general, troops)
        return
    entry = f"{general.id}:{troops}"
    text = f"{table.name(general.power)} writes {general.name} {troops} on its army sheet"
    table.owe_later(sheet_key(general), text, "muster", by=general.power, troops=entry)


def change_sheet(table: Table, general: General, gain: int) -> None:
    """Add to a general's troops on his sheet, or give the seat that keeps it a to-do."""
    if not table.keeps(general.power, general.id):
        return
    if general.power in table.own:
        table.add(general.power, general.id, gain)
        return
    text = f"{table.name(general.power)} puts {general.name}'s troops right on its army sheet"
    table.owe_later(sheet_key(general), text, "muster", by=general.power)


def set_troops(table: Table, general: General, troops: int) -> None:
    """Set a general's troops on this seat's own sheet, and clear any to-do about them."""
    table.set(general.power, general.id, troops)
    table.settle(sheet_key(general))


def sheet_key(general: General) -> str:
    """Name the to-do for correcting a general's troops on his sheet."""
    return f"sheet-{general.id}"


def supply_key(general: General) -> str:
    """Name the to-do for a face-down general's supply check."""
    return f"face-down-{general.id}"


def recruits_key(power: str) -> str:
    """Name the to-do for giving a power's new troops to its generals."""
    return f"recruits-{power}"
