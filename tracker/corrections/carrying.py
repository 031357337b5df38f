"""Applying an entry's recorded effects to a state that differs from the one it was made on."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from saves.models import Effect
from tracker.state import paths
from tracker.state.facts import Carry
from tracker.state.table import Table, within_limits


def how_carried(table: Table, path: str) -> Carry:
    if where := paths.track_at(path):
        track = table.setup.track(where[1])
        if track.derived:
            return Carry.DERIVED
        return Carry.REPLACE if track.choices else Carry.DIFFERENCE
    fact = table.rules.fact_index.at(path)
    return fact.carry if fact else Carry.REPLACE


def carry(table: Table, effects: Iterable[Effect]) -> None:
    """Apply recorded effects without running a rule. A track stops at its limit."""
    for path, old, new in effects:
        how = how_carried(table, path)
        if how is Carry.DERIVED:
            continue
        value = carried(how, table.state.get(path), old, new)
        if where := paths.track_at(path):
            if isinstance(value, int):
                value = within_limits(table.setup.track(where[1]), where[0], value)
            table.set(*where, value)
        elif how in (Carry.DIFFERENCE, Carry.MEMBERS):
            table.values.put(path, value or None)
        else:
            table.values.put(path, value)


def carried(how: Carry, now: Any, old: Any, new: Any) -> Any:
    """Work out a JSON value once its change from `old` to `new` is applied to `now`."""
    if now == old or how not in (Carry.DIFFERENCE, Carry.MEMBERS):
        return new
    if how is Carry.MEMBERS:
        gone = [member for member in old or () if member not in (new or ())]
        come = [member for member in new or () if member not in (*(old or ()), *(now or ()))]
        return [member for member in now or () if member not in gone] + come
    if not any(isinstance(value, dict) for value in (now, old, new)):
        return (now or 0) + (new or 0) - (old or 0)
    sums = Counter[str](now)
    sums.update(new)
    sums.subtract(old)
    return {name: amount for name, amount in sums.items() if amount}
