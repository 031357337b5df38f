"""The sea captains, and what each does better or worse than the rest: SB p. 34."""

from typing import Annotated, NamedTuple

from tracker.errors import Refusal
from tracker.rules.fields import Choice, Force, Given, Units
from tracker.state.table import Table

FREE_COLONY = "carries a colony for no extra CP"
PACIFIC_RAIDER = "is rated 2 for piracy on the Mexican and Chilean Coasts"


class Captain(NamedTuple):
    name: str
    powers: tuple[str, ...]
    turn: int
    ability: str  # the rest of a sentence about him


CAPTAINS = {
    "murat": Captain("Murat Reis", ("ottoman",), 1, "outlives any navigation roll"),
    "hawkins": Captain(
        "Hawkins", ("england",), 1, "makes London's galleons race-built from turn 3"
    ),
    "testu": Captain("le Testu", ("france",), 1, "may be a scientist instead"),
    "villegaignon": Captain("Villegaignon", ("france",), 1, FREE_COLONY),
    "sores": Captain("de Sores", ("france", "protestant"), 1, "draws no fire from fortresses"),
    "clerc": Captain("le Clerc", ("france", "protestant"), 1, "is rated 2 in the Antilles"),
    "henszlein": Captain("Henszlein", ("holy-roman",), 1, "costs 2 CP, and carries no colony"),
    "laudonniere": Captain("Laudonniere", ("protestant",), 1, FREE_COLONY),
    "drake": Captain("Drake", ("england",), 3, "picks his awards, and may spend a hit on repairs"),
    "frobisher": Captain("Frobisher", ("england",), 4, "survives the Northwest Passage event"),
    "raleigh": Captain("Raleigh", ("england",), 5, FREE_COLONY),
    "cavendish": Captain("Cavendish", ("england",), 5, PACIFIC_RAIDER),
    "noort": Captain("van Noort", ("protestant",), 5, PACIFIC_RAIDER),
}
HOME_WATERS = {  # where a captain's piracy rating is 2, by the first word of the zone
    "clerc": ("antilles",),
    "cavendish": ("mexican", "chilean"),
    "noort": ("mexican", "chilean"),
}
RATING_IN_HOME_WATERS = 2


def serving(table: Table, given: Given) -> dict[str, str]:
    """List the captains who have arrived, only the acting power's if that is known."""
    power = given.get("by")
    return {
        key: captain.name
        for key, captain in CAPTAINS.items()
        if table.standalone or (captain.turn <= table.turn and power in (None, *captain.powers))
    }


def ability(captain: str) -> str:
    """Describe a captain's ability in a sentence."""
    name = CAPTAINS[captain].name
    return f"{name[0].upper()}{name[1:]} {CAPTAINS[captain].ability}."


Named = Annotated[
    str | None, Choice("His name", serving, "captain", help="Optional: to apply his ability")
]


def captain_field() -> Units:
    text = "His piracy rating. For a damaged captain: 2 damaged, or for short 2d"
    return Units("Captain", ("leader", "damaged", "extra"), most=20, marks=("damaged",), help=text)


def is_damaged(captain: Force) -> bool:
    if captain.get("damaged", 0) > 1:
        raise Refusal("A captain is damaged once at most: a second hit removes him.", "attacker")
    return bool(captain.get("damaged"))


def after_hits(captain: Force, hits_taken: int) -> str:
    """Say whether a captain is unhurt, damaged or lost after these hits (RB 16.5 step 3)."""
    hits = hits_taken + 1 if is_damaged(captain) else hits_taken
    if hits == 0:
        return "unhurt"
    return "damaged" if hits == 1 else "lost"
