"""A change by hand that repeats what a rule has just done counts once."""

from tracker.games.virgin_queen.state import JUST_MOVED, Move
from tracker.state.table import Table


def moment(table: Table) -> str:
    return f"{table.turn} {table.step.id} {table.go}"


def move(table: Table, power: str, track: str, amount: int) -> None:
    """Moves a track as far as it can go, and remembers that until play moves on."""
    table.nudge(power, track, amount)
    remember(table, power, track, amount)


def remember(table: Table, power: str, track: str, amount: int) -> None:
    """Also for a rule that has the effect of such a change, though the track stays as it is."""
    JUST_MOVED.set(table, power, track, to=Move(moment(table), amount))


def has_just_moved(table: Table, power: str, track: str) -> bool:
    last = JUST_MOVED.get(table, power, track)
    return last is not None and last.moment == moment(table)


def is_repeat(table: Table, power: str, track: str, value: int | str) -> bool:
    """Warns if it is. The same change given once more goes through."""
    if not isinstance(value, int) or not has_just_moved(table, power, track):
        return False
    amount = value - table.count(power, track)
    if JUST_MOVED.get(table, power, track) != Move(moment(table), amount):
        return False
    JUST_MOVED.set(table, power, track, to=None)
    change = f"{table.label(power, track)} {amount:+}"
    table.say(f"{change} was counted already")
    table.warn(f"{change} was counted already. If this is another, enter it again.")
    return True
