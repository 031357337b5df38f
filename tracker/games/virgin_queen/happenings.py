"""Refusing to record again what the state shows has happened, such as a war or a death.

The state decides whether something is a repeat. The entry is noted only so that the refusal can
point to it: a set-up, or an older campaign, may have none.
"""

from typing import NoReturn

from tracker.errors import Refusal
from tracker.rules import once
from tracker.state.table import Table


def note(table: Table, key: str, turn: int | None = None) -> None:
    """Note the present entry as the one that recorded a happening, in place of any earlier one."""
    once.forget(table, key, turn)
    once.record(table, key, key, turn)


def refuse_repeat(table: Table, key: str, text: str, field: str | None = None) -> NoReturn:
    """Refuse with `text`, which says what is so already, and name the entry that made it so."""
    entry = once.entry_of(table, key)
    if entry is None:
        raise Refusal(f"{text}.", field)
    raise Refusal(f"{text}, since entry {entry}. Correct that entry if it is wrong.", field)
