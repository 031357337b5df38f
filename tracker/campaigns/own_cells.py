"""Choosing the chart values to save in the user's settings. A guest's stay in the campaign."""

from saves.models import Entry
from tracker.ledger.ledger import Ledger
from tracker.state import paths
from tracker.state.table import UNKNOWN

Cell = int | str | None


def to_remember(ledger: Ledger, entry: Entry) -> dict[str, Cell]:
    """Return the chart values that an entry changes, by place. None removes a value."""
    effects = [effect for effect in entry.effects if effect[0].startswith(paths.CELL)]
    if entry.seat is not None or not effects:
        return {}
    # An undo or a correction may take back, or bring back, what a guest typed.
    by_guests = set() if entry.kind == "do" else typed_by_guests(ledger)
    changes = {}
    for path, before, after in effects:
        old = None if (path, before) in by_guests else before
        new = None if after == UNKNOWN or (path, after) in by_guests else after
        if old != new:
            changes[path.removeprefix(paths.CELL)] = new
    return changes


def typed_by_guests(ledger: Ledger) -> set[tuple[str, Cell]]:
    typed = set()
    for number in range(1, ledger.length + 1):
        if not ledger.may_hold(number, paths.CELL.encode()):
            continue
        entry = ledger.document.entry(number)
        if entry.seat is not None and entry.kind not in ("undo", "redo"):
            cells = [effect for effect in entry.effects if effect[0].startswith(paths.CELL)]
            typed |= {(path, after) for path, _, after in cells}
    return typed
