"""The nine science bonuses, each of which one power may own: RB 22.2, SB p. 35."""

from typing import Literal, NamedTuple

from tracker.games.virgin_queen.state import SCIENCE_OWNER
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
