"""Who commands what, and where a game's own rules for its armies come in."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal, Protocol, cast

from tracker.rules.fields import Given, Options
from tracker.state.facts import Fact
from tracker.state.table import Table


@dataclass(frozen=True)
class General:
    id: str  # also that of the secret track with his troops
    name: str
    power: str
    rank: int
    minimum: int = 1  # the fewest troops that he may have at set-up


@dataclass(frozen=True)
class Sighting:
    troops: int  # as a battle showed them, less the losses then and since
    turn: int
    may_have_more: bool = False  # his power has had new troops since


AWAY = Fact[Literal["removed", "off-map"], str]("away/{general}")
RETREATED = Fact[str, str]("retreated/{general}")  # the turn and step of his latest retreat
SEEN = Fact[Sighting, str]("seen/{general}")
FACTS = (AWAY, RETREATED, SEEN)


class ArmyRules:
    """What differs between games with army sheets. A game's rules keep it as `armies`."""

    most: int  # the troops that one general can command
    stack: int  # the generals that can stand together
    total: str  # the track with a power's public total
    power_name: str  # the game's word for a faction
    examples: tuple[str, str]  # two generals of one power, for the forms' help
    short_examples: tuple[str, str]  # the same two, in as few letters as will do

    def generals(self, table: Table, among: Collection[str]) -> dict[str, General]:
        """List the generals of these powers, each power's in order of rank."""
        raise NotImplementedError

    def with_sheets(self, table: Table) -> list[str]:
        """List the powers that have troops to share out."""
        raise NotImplementedError

    def allied(self, table: Table, one: str, other: str) -> bool:
        raise NotImplementedError

    def may_stack(self, one: str, other: str) -> bool:
        return one == other

    def are_all_in_play(self, table: Table) -> bool:
        """Whether every general takes part, so that a sheet leaves none out."""
        return True

    def shows_sightings(self, table: Table) -> bool:
        return True

    def condition(self, table: Table, general: General) -> str:
        """Say what is special about a general on the board, such as "face down"."""
        return ""

    def forget(self, table: Table, general: General) -> None:
        """Clear whatever else the game keeps of a general, as he leaves the board."""


class HasArmies(Protocol):
    armies: ArmyRules


def army_rules(table: Table) -> ArmyRules:
    return cast(HasArmies, table.rules).armies


def total_troops(table: Table, power: str) -> int:
    return table.count(power, army_rules(table).total)


def generals(table: Table) -> dict[str, General]:
    return army_rules(table).generals(table, table.factions)


def generals_of(table: Table, power: str) -> list[General]:
    return list(army_rules(table).generals(table, [power]).values())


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
        attacker = next(iter(table.active), table.factions[0])
    allied = army_rules(table).allied
    ranked = sorted(known.values(), key=lambda each: allied(table, each.power, attacker))
    return by_id(ranked)


def own_generals(table: Table, given: Given) -> Options:
    return by_id(generals_of(table, given.get("by", "")))


def is_removed(table: Table, general_id: str) -> bool:
    return AWAY.get(table, general_id) == "removed"


def is_off_map(table: Table, general_id: str) -> bool:
    return AWAY.get(table, general_id) == "off-map"


def present_generals(table: Table, power: str) -> list[General]:
    return [each for each in generals_of(table, power) if not is_removed(table, each.id)]


def keeps_sheet(table: Table, power: str) -> bool:
    return any(table.keeps(power, general.id) for general in generals_of(table, power))


def remove(table: Table, general: General) -> None:
    """Take a general who has lost his last troop off the board."""
    AWAY.set(table, general.id, to="removed")
    army_rules(table).forget(table, general)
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


def recruits_key(power: str) -> str:
    """Name the to-do for giving a power's new troops to its generals."""
    return f"recruits-{power}"
