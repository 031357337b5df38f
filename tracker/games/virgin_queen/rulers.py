"""Who rules each power, and what follows when someone dies: RB 23.2 to 23.6."""

from tracker.games.virgin_queen.state import DEAD, RULER
from tracker.state.table import Table


def ruler_of(table: Table, power: str) -> str | None:
    """A row of the table of rulers, such as "charles" or "henry". None where it is not known."""
    return RULER.get(table, power)


def is_dead(table: Table, person: str) -> bool:
    return DEAD.get(table, person)


def record_death(table: Table, person: str) -> None:
    """Of a ruler or a royal, with all that follows. It counts once.

    Those who may be assassinated are "elizabeth", "henry" (III), "navarre" and "william".
    """
    DEAD.set(table, person, to=True)
