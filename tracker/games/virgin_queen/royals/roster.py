"""The royals by name, and who of them is free to wed: RB 8.1 and 21, SB pp. 7, 9 and 33."""

from typing import NamedTuple

from tracker.games.virgin_queen.powers import seatless
from tracker.games.virgin_queen.royals import mary
from tracker.games.virgin_queen.state import (
    BETROTHED,
    ELIGIBILITY,
    ELIGIBILITY_IN_DOUBT,
    QUEEN_INELIGIBLE,
    ROYAL_RETURNS,
    ROYALS_SET_UP,
)
from tracker.rules import once
from tracker.rules.fields import Given
from tracker.state.table import Table

GONE = 0  # the eligibility of one who has married, died or grown too old
LOUISE = "lorraine"  # an event brings her to any power


class Royal(NamedTuple):
    name: str
    power: str
    turn: int  # of arrival
    rating: int  # on arrival
    bonus: str


GROOMS = {
    "philip": Royal("Philip II", "spain", 1, 3, "promised to Elisabeth de Valois on turn 1"),
    "carlos": Royal("Don Carlos", "spain", 1, 2, "the higher die is rolled again"),
    "leicester": Royal("Leicester", "england", 1, 1, "lasts as long as Elizabeth"),
    "darnley": Royal("Darnley", "england", 2, 1, "with Mary, France +2 in Scotland"),
    "charles": Royal("Charles IX", "france", 2, 3, "France +1 VP"),
    "henry": Royal("Henry III", "france", 3, 3, "France +1 VP"),
    "alencon": Royal("Alencon", "france", 4, 1, "France +1 VP"),
    "charles-ii": Royal(
        "Charles II of Austria", "holy-roman", 1, 2, "England or Protestant -1 card"
    ),
    "rudolf": Royal("Rudolf II", "holy-roman", 4, 2, "Prague's +2 is lost"),
    "william": Royal("William of Orange", "protestant", 1, 2, "returns unless he scores"),
    "arran": Royal("Arran", "protestant", 1, 1, "a sermon in Scotland"),
    "navarre": Royal("Henry of Navarre", "protestant", 3, 3, "+1 card with a French bride"),
}
BRIDES = {
    "isabella": Royal("Isabella", "spain", 5, 2, "+1 patronage for a ruler"),
    "elizabeth": Royal("Elizabeth I", "england", 1, 5, "1 VP a turn while unmarried"),
    "valois": Royal("Elisabeth de Valois", "france", 1, 2, "France +1 VP"),
    "mary": Royal("Mary Queen of Scots", "france", 2, 3, "+2 in Scotland, and weds at once"),
    "marguerite": Royal("Marguerite de Valois", "france", 3, 3, "France +1 VP"),
    "saxony": Royal("Anna of Saxony", "holy-roman", 1, 1, "+1 card"),
    "anna": Royal("Anna of Austria", "holy-roman", 3, 2, "the lower die may be rolled again"),
    "austria": Royal("Elisabeth of Austria", "holy-roman", 3, 2, "Spain or France suppresses"),
    "coligny": Royal("Louise de Coligny", "protestant", 4, 2, "England or Protestant +1 card"),
    LOUISE: Royal("Louise of Lorraine", "", 3, 2, "only by her event, for any power"),
}
ROYALS = GROOMS | BRIDES
VALOIS = ("valois", "charles", "henry", "marguerite", "alencon")
HAPSBURGS = ("philip", "carlos", "isabella")

# Of those who arrived before the Tournament begins, only these are left.
TOURNAMENT_RATINGS = {"elizabeth": 3, "philip": 2, "charles": 2, "william": 2, "leicester": 1}


def open_scenario(table: Table) -> None:
    ROYALS_SET_UP.set(table, to=True)
    for key, royal in ROYALS.items():
        if royal.turn < table.setup.scenario.first_turn:
            ELIGIBILITY.set(table, key, to=TOURNAMENT_RATINGS.get(key, GONE))


def name(key: str) -> str:
    return ROYALS[key].name


def names(table: Table, given: Given) -> dict[str, str]:
    return {key: royal.name for key, royal in ROYALS.items()}


def arrival(table: Table, key: str) -> int:
    return ROYAL_RETURNS.get(table, key) or ROYALS[key].turn


def is_out_of_game(table: Table, key: str) -> bool:
    """Say whether Elizabeth, Mary or Rudolf cannot wed, whatever their rating."""
    if key == "elizabeth":
        return QUEEN_INELIGIBLE.get(table)
    if key == "mary":
        return mary.status(table) in ("executed", "dead")
    return key == "rudolf" and "holy-roman" in seatless(table)  # SB p. 11


def rating(table: Table, key: str) -> int:
    """Give a royal's eligibility now. It is GONE for one who has yet to arrive, too."""
    if table.turn < arrival(table, key) or is_out_of_game(table, key):
        return GONE
    kept = ELIGIBILITY.get(table, key)
    return ROYALS[key].rating if kept is None else kept


def arriving(table: Table, turn: int) -> list[str]:
    """List the royals who arrive in a turn, each with their rating."""
    return [
        f"{royal.name} {royal.rating}"
        for key, royal in ROYALS.items()
        if arrival(table, key) == turn
        and key != LOUISE
        and ELIGIBILITY.get(table, key) != GONE
        and not is_out_of_game(table, key)
    ]


def set_rating(table: Table, key: str, to: int) -> None:
    ELIGIBILITY.set(table, key, to=to)
    ELIGIBILITY_IN_DOUBT.set(table, key, to=False)


def has_known_rating(table: Table, key: str) -> bool:
    """Say whether the tracker keeps this royal's rating.

    It keeps Louise's only after her event. In a campaign whose royals were never set up, it
    keeps only the ratings that players have given.
    """
    return ELIGIBILITY.is_set(table, key) or (ROYALS_SET_UP.get(table) and key != LOUISE)


def is_in_doubt(table: Table, key: str) -> bool:
    """Say whether a royal's rating may be wrong, because it missed a roll or was never kept."""
    if ELIGIBILITY_IN_DOUBT.get(table, key):
        return True
    return key != LOUISE and not has_known_rating(table, key)


def shown_rating(table: Table, key: str) -> str:
    return f"{rating(table, key)}{'?' if is_in_doubt(table, key) else ''}"


def betrothal_of(table: Table, key: str) -> str | None:
    """Find the number of a royal's betrothal in the queue."""
    queue = BETROTHED.all(table)
    return next((number for number in queue if key in queue[number].royals), None)


def free(table: Table) -> list[str]:
    """List the royals who may be named in a betrothal."""
    taken = {key for match in BETROTHED.all(table).values() for key in match.royals}
    return [key for key in ROYALS if rating(table, key) != GONE and key not in taken]


def pool(table: Table) -> list[str]:
    """List the royals who are known to be on the Available to Wed chart."""
    return [key for key in free(table) if has_known_rating(table, key)]


def powers_of(groom: str, bride: str) -> tuple[str, str]:
    """Name the groom's power and the bride's. Louise belongs to her groom's (SB p. 31)."""
    grooms_power = ROYALS[groom].power
    return grooms_power, ROYALS[bride].power or grooms_power


def call_off(table: Table, number: str) -> None:
    """Take a couple out of the queue, with any to-do for their wedding."""
    BETROTHED.set(table, number=number, to=None)
    once.forget(table, f"festivities/{number}")
    table.settle(f"wedding-{number}")
