"""Captured army leaders: RB 9.3, 14 and 15.1."""

from tracker import words
from tracker.games.virgin_queen.state import CAPTIVE
from tracker.state.table import Table


def captor(table: Table, leader: str) -> str | None:
    """The power that holds a leader, who is given by name or id, as in "Don John"."""
    return CAPTIVE.get(table, words.fold(leader).replace(" ", "-"))
