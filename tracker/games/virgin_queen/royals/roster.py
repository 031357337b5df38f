"""The royals by name, and who of them is free to wed: RB 8.1 and 21, SB pp. 7, 9 and 33."""

from typing import NamedTuple

from tracker.games.virgin_queen.powers import rows_as, seatless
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


VALOIS = ("valois", "charles", "henry", "marguerite", "alencon")
HAPSBURGS = ("philip", "carlos", "isabella")

# Of those who arrived before the Tournament begins, only these are left.
TOURNAMENT_RATINGS = {"elizabeth": 3, "philip": 2, "charles": 2, "william": 2, "leicester": 1}


def every_royal(table: Table) -> dict[str, Royal]:
    return rows_as(table, "grooms", Royal) | rows_as(table, "brides", Royal)


def is_groom(table: Table, key: str) -> bool:
    return key in table.printed("grooms").rows


def printed(table: Table, key: str) -> Royal:
    return every_royal(table)[key]


def open_scenario(table: Table) -> None:
    ROYALS_SET_UP.set(table, to=True)
    for key, royal in every_royal(table).items():
        if royal.turn < table.setup.scenario.first_turn:
            ELIGIBILITY.set(table, key, to=TOURNAMENT_RATINGS.get(key, GONE))


def name(table: Table, key: str) -> str:
    return printed(table, key).name


def names(table: Table, given: Given) -> dict[str, str]:
    return {key: royal.name for key, royal in every_royal(table).items()}


def arrival(table: Table, key: str) -> int:
    return ROYAL_RETURNS.get(table, key) or printed(table, key).turn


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
    return printed(table, key).rating if kept is None else kept


def arriving(table: Table, turn: int) -> list[str]:
    """List the royals who arrive in a turn, each with their rating."""
    return [
        f"{royal.name} {royal.rating}"
        for key, royal in every_royal(table).items()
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


def in_full(table: Table, key: str) -> str:
    """Name a royal with their power and their rating now."""
    royal = printed(table, key)
    power = table.name(royal.power) if royal.power else "any power"
    return f"{royal.name} ({power}, {shown_rating(table, key)})"


def betrothal_of(table: Table, key: str) -> str | None:
    """Find the number of a royal's betrothal in the queue."""
    queue = BETROTHED.all(table)
    return next((number for number in queue if key in queue[number].royals), None)


def free(table: Table) -> list[str]:
    """List the royals who may be named in a betrothal."""
    taken = {key for match in BETROTHED.all(table).values() for key in match.royals}
    return [key for key in every_royal(table) if rating(table, key) != GONE and key not in taken]


def pool(table: Table) -> list[str]:
    """List the royals who are known to be on the Available to Wed chart."""
    return [key for key in free(table) if has_known_rating(table, key)]


def powers_of(table: Table, groom: str, bride: str) -> tuple[str, str]:
    """Name the groom's power and the bride's. Louise belongs to her groom's (SB p. 31)."""
    grooms_power = printed(table, groom).power
    return grooms_power, printed(table, bride).power or grooms_power


def call_off(table: Table, number: str) -> None:
    """Take a couple out of the queue, with any to-do for their wedding."""
    BETROTHED.set(table, number=number, to=None)
    once.forget(table, f"festivities/{number}")
    table.settle(f"wedding-{number}")
