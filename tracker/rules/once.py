"""Happenings that count only once, in a turn or in a game. A repeat is refused.

A happening has a key that says what happened and to which item, such as "award/paris". Give `turn`
for one that may happen again in another turn.
"""

from tracker.errors import Refusal
from tracker.state.common import FIRST_ENTRY
from tracker.state.table import Table


def record(
    table: Table, key: str, what: str, turn: int | None = None, field: str | None = None
) -> None:
    """Put a happening on record, or refuse it and point to the entry that has it already.

    `what` names it at the start of a sentence, and `field` is the input that a form returns to.
    """
    first = entry_of(table, key, turn)
    if first is not None:
        where = "this entry" if first == table.entry_number else f"entry {first}"
        advice = "" if first == table.entry_number else " Correct that entry if it is wrong."
        raise Refusal(f"{what} is already on record, in {where}.{advice}", field)
    FIRST_ENTRY.set(table, full_key(key, turn), to=table.entry_number)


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
