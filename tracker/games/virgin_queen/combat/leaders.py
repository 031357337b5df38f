"""The army and naval leaders, and the turn in which each arrives: SB pp. 4-9 and 34."""

from typing import NamedTuple

from tracker import words
from tracker.games.virgin_queen.powers import rows_as
from tracker.games.virgin_queen.state import DEAD, LEAGUE_FORMED
from tracker.state.table import Table


class Leader(NamedTuple):
    name: str
    power: str
    turn: int
    kind: str  # "army" or "naval"


GONE_BY_THE_TOURNAMENT = ("montmorency", "zrinyi")
# The leaders who go by another id among the dead, where "coligny" is Louise de Coligny.
AS_PERSON = {"henry-iii": "henry", "coligny": "admiral-coligny"}


def every_leader(table: Table) -> dict[str, Leader]:
    return rows_as(table, "leaders", Leader)


def as_person(key: str) -> str:
    """Give the id under which a leader's death is recorded."""
    return AS_PERSON.get(key, key)


def is_alive(table: Table, key: str) -> bool:
    return not DEAD.get(table, as_person(key))


def has_arrived(table: Table, key: str, turn: int) -> bool:
    if key == "guise":  # RB 20.10
        return LEAGUE_FORMED.get(table)
    is_gone = table.setup.scenario.id == "tournament" and key in GONE_BY_THE_TOURNAMENT
    return turn <= table.turn and not is_gone


def is_in_play(table: Table, key: str) -> bool:
    return has_arrived(table, key, every_leader(table)[key].turn) and is_alive(table, key)


def name_of(table: Table, key: str) -> str:
    return table.row_names("leaders").get(key) or words.title(key)


def army_leaders(table: Table) -> dict[str, Leader]:
    """List the living army leaders who have arrived by this turn."""
    return {
        key: leader
        for key, leader in every_leader(table).items()
        if has_arrived(table, key, leader.turn) and leader.kind == "army" and is_alive(table, key)
    }
