"""The sea captains, and what each does better or worse than the rest: SB p. 34."""

from typing import Annotated, NamedTuple

from tracker.errors import Refusal
from tracker.games.virgin_queen.powers import rows_as
from tracker.games.virgin_queen.state import CAPTAIN_LOST
from tracker.rules.fields import Choice, Force, Given, Units
from tracker.state.table import Table


class Captain(NamedTuple):
    name: str
    powers: str  # their ids, with spaces between
    turn: int
    ability: str  # the rest of a sentence about him


HOME_WATERS = {  # where a captain's piracy rating is 2, by the first word of the zone
    "clerc": ("antilles",),
    "cavendish": ("mexican", "chilean"),
    "noort": ("mexican", "chilean"),
}
RATING_IN_HOME_WATERS = 2


def every_captain(table: Table) -> dict[str, Captain]:
    return rows_as(table, "captains", Captain)


def serving(table: Table, given: Given) -> dict[str, str]:
    """List the captains who have arrived, only the acting power's if that is known."""
    power = given.get("by")
    return {
        key: captain.name
        for key, captain in every_captain(table).items()
        if table.standalone
        or (captain.turn <= table.turn and power in (None, *captain.powers.split()))
    }


def ability(table: Table, key: str) -> str:
    """Describe a captain's ability in a sentence."""
    captain = every_captain(table)[key]
    return f"{captain.name[:1].upper()}{captain.name[1:]} {captain.ability}."


def check_in_game(table: Table, key: str | None) -> None:
    if key and CAPTAIN_LOST.get(table, key):
        table.warn(f"By an earlier entry, {every_captain(table)[key].name} is out of the game.")


def eliminate(table: Table, key: str | None) -> None:
    """Record that a captain is removed from the game, if he was named."""
    if key:
        CAPTAIN_LOST.set(table, key, to=True)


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
