"""What is owed once for each turn in which it was skipped."""

from tracker.state.table import Table


def key(kind: str, turn: int) -> str:
    return f"{kind}-{turn}"


def earliest(table: Table, kind: str) -> int | None:
    """The first turn for which it is still owed."""
    turns = range(1, table.setup.scenario.last_turn + 1)
    return next((turn for turn in turns if table.is_owed(key(kind, turn))), None)
