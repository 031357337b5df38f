"""Voiding or amending an old entry, while those after it stand.

The replacement is played on the table as it stood before the old entry. The difference between the
two results is then carried over to the present: amounts by their change, and anything else only if
no later entry has touched it. Where play stands is never changed.
"""

from collections import Counter
from typing import Any

from saves.models import Entry
from tracker import words
from tracker.errors import Refusal
from tracker.ledger.ledger import Ledger
from tracker.state import paths
from tracker.state.paths import State
from tracker.state.table import Table


class Overtaken(Exception):
    """A later entry has changed the same thing."""


def target(ledger: Ledger, number: int, own: frozenset[str]) -> Entry:
    if not 0 < number <= ledger.length:
        raise Refusal(f"There is no entry {number}. The last is {ledger.length}.")
    entry = ledger.document.entry(number)
    if entry.kind != "do":
        raise Refusal(f"Entry {number} is itself a correction ({entry.kind}). Undo or redo it.")
    if fate := ledger.fate(entry):
        raise Refusal(f"Entry {number} has already been {fate}.")
    if not own.issuperset(entry.secret or ()):
        raise Refusal(f"Entry {number} holds a secret whose seat is not yours.")
    return entry


def merge(now: Any, old: Any, new: Any, is_amount: bool) -> Any:
    if now == old:
        return new
    present = [value for value in (now, old, new) if value is not None]
    if is_amount and all(type(value) is int for value in present):
        return (now or 0) + (new or 0) - (old or 0) or None
    if all(isinstance(x, dict) and all(type(n) is int for n in x.values()) for x in present):
        sums = Counter[str](now)
        sums.update(new)
        sums.subtract(old)
        return {key: amount for key, amount in sums.items() if amount} or None
    if now == new:
        return now
    raise Overtaken


def carry_over(table: Table, old: State, new: State) -> None:
    overtaken = 0
    for path in sorted(path for path in old.keys() | new.keys() if old.get(path) != new.get(path)):
        where, now = paths.track_at(path), table.state.get(path)
        is_derived = where and table.setup.track(where[1]).derived
        if is_derived or path.startswith("play/") or path == paths.DICE:
            continue
        try:
            value = merge(
                now,
                old.get(path),
                new.get(path),
                bool(where) or path.startswith(("count/", "correction/")),
            )
        except Overtaken:
            overtaken += 1
            continue
        if where:
            is_blank = now == old.get(path) and value is None
            table.set(*where, value if is_blank else value or 0)
        else:
            table.values.put(path, value)
    if overtaken:
        facts = words.count(overtaken, "fact")
        table.warn(f"{facts} that later entries changed again stay as they are. Check the tracks.")
