"""Asking a power for a choice that a result leaves to it."""

from tracker.state.table import Table


def ask(table: Table, power: str, key: str, text: str, procedure: str, **inputs: object) -> None:
    """Open the question at once if this terminal plays the power, or else leave it as a to-do.

    Either way the answer counts from when it is given, since the board changes only then.
    """
    if power in table.own:
        table.follow_up_later(key, text, procedure, **inputs)
    else:
        table.owe_later(key, text, procedure, **inputs)
