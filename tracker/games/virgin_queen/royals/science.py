"""The nine science bonuses, each of which one power may own: RB 22.2, SB p. 35."""

from typing import Annotated, Literal, NamedTuple

from tracker.games.virgin_queen.powers import NOBODY, full_game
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
ANY_POWER = ("ottoman", "spain", "england", "france", "holy-roman", "protestant")


class Bonus(NamedTuple):
    name: str
    effect: str
    open_to: tuple[str, ...] = ANY_POWER


BONUSES: dict[str, Bonus] = {
    "coastal-fortification": Bonus("Coastal Fortification", "2 fortresses a turn", ("spain",)),
    "cryptography": Bonus("Cryptography", "+1 die in espionage, on either side"),
    "dry-dock": Bonus("Dry Dock", "lost ships may be rebuilt at once"),
    "excavation": Bonus("Excavation", "+2 for the Suez Canal", ("ottoman",)),
    "map-projection": Bonus(
        "Map Projection",
        "+1 to navigate",
        ("ottoman", "england", "france", "holy-roman", "protestant"),
    ),
    "observatory": Bonus("Observatory", "+2 for scientists"),
    "plantation": Bonus(
        "Plantation",
        "free colonies, and +1 on their rolls",
        ("ottoman", "england", "france", "protestant"),
    ),
    "ravelin": Bonus("Ravelin", "+1 die against an assault"),
    "telescope": Bonus("Telescope", "+1 to intercept or avoid battle"),
}


def has_bonus(table: Table, power: str | None, bonus: BonusId) -> bool:
    return power is not None and SCIENCE_OWNER.get(table, bonus) == power


def open_to(table: Table, power: str | None) -> dict[str, str]:
    """Name the bonuses that nobody owns and that this power may take."""
    owned = SCIENCE_OWNER.all(table)
    return {
        key: bonus.name
        for key, bonus in BONUSES.items()
        if key not in owned and (power is None or power in bonus.open_to)
    }


def every_bonus(table: Table, given: Given) -> dict[str, str]:
    return {key: bonus.name for key, bonus in BONUSES.items()}


def give(table: Table, power: str, key: str) -> None:
    bonus = BONUSES[key]
    owner = SCIENCE_OWNER.get(table, key)
    what = f"{table.name(power)}'s {bonus.name}"
    once.record(table, f"science/{key}", what, field="bonus", already=owner == power)
    if owner:
        table.warn(f"{table.name(owner)} already had {bonus.name}, which has only one owner.")
    if power not in bonus.open_to:
        table.warn(f"{table.name(power)} has no use for {bonus.name}, and may not take it.")
    SCIENCE_OWNER.set(table, key, to=power)
    table.say(f"{table.name(power)} has {bonus.name}: {bonus.effect}")


class Science(Inputs):
    bonus: Annotated[str, Choice("Bonus", every_bonus, "science bonus")]
    by: Annotated[str, Faction("Owner", lambda table, given: [*table.factions, NOBODY])]


@procedure("Science bonus", offered=full_game)
def science(table: Table, given: Science) -> None:
    """Names the owner of a science bonus, where its patronage roll did not."""
    if given.by == NOBODY:
        SCIENCE_OWNER.set(table, given.bonus, to=None)
        table.say(f"Nobody has {BONUSES[given.bonus].name}")
    else:
        give(table, given.by, given.bonus)
