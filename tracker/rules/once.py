"""Happenings that count only once, in a turn or in a game. A repeat is refused.

A happening has a key that says what happened and to which item, such as "award/paris". Give `turn`
for one that may happen again in another turn.
"""

from tracker.errors import Repeat
from tracker.state.common import FIRST_ENTRY
from tracker.state.table import Table


def record(
    table: Table,
    key: str,
    what: str,
    turn: int | None = None,
    field: str | None = None,
    already: bool | None = None,
) -> None:
    """Put a happening on record, or refuse it and point to the entry that has it already.

    `what` names it at the start of a sentence, and `field` is the input that a form returns to.
    Give `already` where the game's own state, which players may set, says whether it has happened.
    """
    first = entry_of(table, key, turn)
    if already is None:
        already = first is not None
    if not already:
        FIRST_ENTRY.set(table, full_key(key, turn), to=table.entry_number)
    elif first is None:
        raise Repeat(f"{what} is already on record.", field)
    elif first == table.entry_number:
        raise Repeat(f"{what} is already on record, in this entry.", field)
    else:
        advice = "Correct that entry if it is wrong."
        raise Repeat(f"{what} is already on record, in entry {first}. {advice}", field)


def entry_of(table: Table, key: str, turn: int | None = None) -> int | None:
    """Find the number of the entry that recorded a happening, if any has."""
    return FIRST_ENTRY.get(table, full_key(key, turn))


def has_happened(table: Table, key: str, turn: int | None = None) -> bool:
    return entry_of(table, key, turn) is not None


def forget(table: Table, key: str, turn: int | None = None) -> None:
    """Take a happening off the record, when the rules let it happen again."""
    FIRST_ENTRY.set(table, full_key(key, turn), to=None)


def full_key(key: str, turn: int | None) -> str:
    return f"game/{key}" if turn is None else f"{turn}/{key}"
