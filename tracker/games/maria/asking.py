"""Asking a power for a choice that a result leaves to it."""

from tracker.state.common import Lapses
from tracker.state.table import Table


def ask(
    table: Table,
    power: str,
    key: str,
    text: str,
    procedure: str,
    lapses: Lapses = "never",
    **inputs: object,
) -> None:
    """Its form opens at once at the power's own terminal. At any other it is left owed."""
    if power in table.own:
        table.follow_up(key, text, procedure, lapses, **inputs)
    else:
        table.owe(key, text, procedure, **inputs)
