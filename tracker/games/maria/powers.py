"""Who sides with whom, and who commands what."""

from dataclasses import dataclass
from typing import Annotated

from tracker.rules.fields import Faction, Given, Options, active
from tracker.state.table import Table

MAJORS = ("france", "prussia", "pragmatic", "austria")
MINORS = ("bavaria", "saxony")
NEUTRAL_UNTIL = "prussia-neutral-until"  # the turn in which its stage is a normal one again
AWAY = "away/"  # away/GENERAL: "removed" or "off-map"
FACE_DOWN = "face-down/"

By = Annotated[str, Faction("Power", fill=active)]


@dataclass(frozen=True)
class General:
    id: str
    name: str
    power: str
    rank: int
    minimum: int


def advanced(table: Table) -> bool:
    return table.setup.scenario.id == "advanced"


def majors(table: Table, given: Given) -> list[str]:
    return [power for power in MAJORS if power in table.factions]


def generals(table: Table) -> dict[str, General]:
    return {
        key: General(key, str(name), str(power), int(rank), int(minimum))
        for key, (name, power, rank, minimum) in table.printed("generals").rows.items()
        if power in table.factions
    }


def all_generals(table: Table, given: Given) -> Options:
    """Those of the powers that have the step come first."""
    ranked = sorted(generals(table).values(), key=lambda each: each.power not in table.active)
    return {general.id: general.name for general in ranked}


def enemies_first(table: Table, given: Given) -> Options:
    known = generals(table)
    ours = [known[key].power for key in given.get("attacker", ())] or table.active or ["france"]
    ranked = sorted(known.values(), key=lambda each: allied(table, each.power, ours[0]))
    return {general.id: general.name for general in ranked}


def own_generals(table: Table, given: Given) -> Options:
    return {k: each.name for k, each in generals(table).items() if each.power == given.get("by")}


def saxon_side(table: Table) -> str:
    return str(table.value("saxony", "side") or "prussian")


def major_of(table: Table, power: str) -> str:
    """The power whose victory markers this one uses."""
    if power == "saxony":
        return "prussia" if saxon_side(table) == "prussian" else "austria"
    return "france" if power == "bavaria" else power


def with_austria(table: Table, power: str) -> bool:
    return major_of(table, power) in ("austria", "pragmatic")


def allied(table: Table, one: str, other: str) -> bool:
    return with_austria(table, one) == with_austria(table, other)


def may_stack(one: str, other: str) -> bool:
    """Whether the two powers co-operate at any point of a game."""
    groups = ({"france", "bavaria"}, {"prussia", "saxony"}, {"austria", "pragmatic", "saxony"})
    return any({one, other} <= group for group in groups)


def is_neutral(table: Table, power: str) -> bool:
    if power == "saxony":
        return saxon_side(table) == "neutral"
    return power == "prussia" and table.get(NEUTRAL_UNTIL) is not None


def remove(table: Table, general: General) -> None:
    table.put(AWAY + general.id, "removed")
    table.put(FACE_DOWN + general.id, None)
    write_sheet(table, general, 0)


def write_sheet(table: Table, general: General, troops: int) -> None:
    """Notes a general's troops, if the table keeps his sheet in the tracker."""
    if table.keeps(general.power, general.id):
        table.set(general.power, general.id, troops)
