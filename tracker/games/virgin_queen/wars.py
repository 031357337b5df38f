"""Beginning a war between major powers, whatever its cause."""

from tracker.games.virgin_queen import powers
from tracker.games.virgin_queen.state import ALLIANCE, WAR
from tracker.state.table import Table


def at_war(table: Table, one: str, other: str) -> bool:
    return WAR.get(table, *powers.pair(table, one, other))


def begin_war(table: Table, one: str, other: str) -> bool:
    """RB 9.4: a war that a rule brings about. False, and no change, if it is on already."""
    if at_war(table, one, other):
        return False
    pair = powers.pair(table, one, other)
    ALLIANCE.set(table, *pair, to=False)
    WAR.set(table, *pair, to=True)
    table.say(f"{table.names(pair)} are now at war")
    return True
