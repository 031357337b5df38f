"""The nine science bonuses, each of which one power may own: RB 22.2, SB p. 35."""

from typing import Annotated, Literal, NamedTuple

from tracker.games.virgin_queen.powers import NOBODY, full_game, rows_as
from tracker.games.virgin_queen.state import SCIENCE_OWNER
from tracker.rules import once
from tracker.rules.fields import Choice, Faction, Given
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

BonusId = Literal[
    "coastal-fortification",
    "cryptography",
    "dry-dock",
    "excavation",
    "map-projection",
    "observatory",
    "plantation",
    "ravelin",
    "telescope",
]


class Bonus(NamedTuple):
    name: str
    effect: str
    only_for: str  # the ids of the powers that may take it, or empty if any may

    def suits(self, power: str | None) -> bool:
        return power is None or not self.only_for or power in self.only_for.split()


def bonuses(table: Table) -> dict[str, Bonus]:
    return rows_as(table, "science", Bonus)


def has_bonus(table: Table, power: str | None, bonus: BonusId) -> bool:
    return power is not None and SCIENCE_OWNER.get(table, bonus) == power


def open_to(table: Table, power: str | None) -> dict[str, str]:
    """Name the bonuses that nobody owns and that this power may take."""
    owned = SCIENCE_OWNER.all(table)
    return {
        key: bonus.name
        for key, bonus in bonuses(table).items()
        if key not in owned and bonus.suits(power)
    }


def every_bonus(table: Table, given: Given) -> dict[str, str]:
    return table.row_names("science")


def give(table: Table, power: str, key: str) -> None:
    bonus = bonuses(table)[key]
    owner = SCIENCE_OWNER.get(table, key)
    what = f"{table.name(power)}'s {bonus.name}"
    once.record(table, f"science/{key}", what, field="bonus", already=owner == power)
    if owner:
        table.warn(f"{table.name(owner)} already had {bonus.name}, which has only one owner.")
    if not bonus.suits(power):
        table.warn(f"{table.name(power)} has no use for {bonus.name}, and may not take it.")
    SCIENCE_OWNER.set(table, key, to=power)
    table.say(f"{table.name(power)} has {bonus.name}: {bonus.effect}")


class Science(Inputs):
    bonus: Annotated[str, Choice("Bonus", every_bonus, "science bonus")]
    by: Annotated[str, Faction("Owner", lambda table, given: [*table.factions, NOBODY])]


@procedure("Science bonus", offered=full_game)
def science(table: Table, given: Science) -> None:
    """Records who owns a science bonus, if that was not entered with the patronage roll."""
    if given.by == NOBODY:
        SCIENCE_OWNER.set(table, given.bonus, to=None)
        table.say(f"Nobody has {bonuses(table)[given.bonus].name}")
    else:
        give(table, given.by, given.bonus)
