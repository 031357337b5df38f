"""The army and naval leaders, and the turn in which each arrives: SB pp. 4-9 and 34."""

from typing import NamedTuple

from tracker.games.virgin_queen.state import LEAGUE_FORMED
from tracker.state.table import Table


class Leader(NamedTuple):
    name: str
    power: str
    turn: int = 1
    is_naval: bool = False  # and so never captured


LEADERS = {
    "mehmed": Leader("Mehmed", "ottoman"),
    "alva": Leader("Alva", "spain"),
    "guise": Leader("Guise", "spain"),
    "don-john": Leader("Don John", "spain", 2),
    "parma": Leader("Parma", "spain", 4),
    "santa-cruz": Leader("Santa Cruz", "spain", 4, is_naval=True),
    "leicester": Leader("Leicester", "england", 2),
    "norreys": Leader("Norreys", "england", 4),
    "montmorency": Leader("Montmorency", "france"),
    "henry-iii": Leader("Henry III", "france", 2),
    "schwendi": Leader("Schwendi", "holy-roman"),
    "zrinyi": Leader("Zrinyi", "holy-roman"),
    "coligny": Leader("Coligny", "protestant"),
    "william": Leader("William of Orange", "protestant", 2),
    "navarre": Leader("Henry of Navarre", "protestant", 4),
    "maurice": Leader("Maurice of Nassau", "protestant", 5),
}
GONE_BY_THE_TOURNAMENT = ("montmorency", "zrinyi")


def has_arrived(table: Table, key: str) -> bool:
    if key == "guise":  # RB 20.10
        return LEAGUE_FORMED.get(table)
    is_gone = table.setup.scenario.id == "tournament" and key in GONE_BY_THE_TOURNAMENT
    return LEADERS[key].turn <= table.turn and not is_gone


def army_leaders(table: Table) -> dict[str, Leader]:
    """List the army leaders who have arrived by this turn."""
    return {
        key: leader
        for key, leader in LEADERS.items()
        if has_arrived(table, key) and not leader.is_naval
    }
