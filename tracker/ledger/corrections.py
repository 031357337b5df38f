"""Carrying a change that was worked out on an earlier state over to a later one.

A number track moves by the difference. Each fact says for itself how it is carried.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import Any

from saves.models import Effect
from tracker.state import paths
from tracker.state.facts import Corrected
from tracker.state.table import TURN_END, Table, within_limits


def how_corrected(table: Table, path: str) -> Corrected:
    if where := paths.track_at(path):
        track = table.setup.track(where[1])
        if track.derived:
            return Corrected.ANEW
        return Corrected.UNLESS_OVERTAKEN if track.choices else Corrected.BY_DIFFERENCE
    fact = table.rules.fact_index.at(path)
    return fact.corrected if fact else Corrected.UNLESS_OVERTAKEN


def has_lapsed(path: str, then: Table, now: Table) -> bool:
    """Whether upkeep has reset that path between the two points of play."""
    where = paths.track_at(path)
    thing = now.setup.track(where[1]).id if where else now.rules.fact_index.at(path)
    resetting_step = now.rules.lapsing(now).get(thing or "")
    steps = [*now.setup.steps, TURN_END]
    if resetting_step not in steps:
        return False
    reset_at = steps.index(resetting_step)
    reset_in = then.turn if steps.index(then.step.id) <= reset_at else then.turn + 1
    return (now.turn, steps.index(now.step.id)) > (reset_in, reset_at)


def carry_over(
    table: Table, effects: Iterable[Effect], changed_since: Collection[str]
) -> list[str]:
    """For a void or an amend. Returns the paths that later entries have overtaken.

    It refuses to take a track beyond its limits.
    """
    overtaken = []
    for path, old, new in effects:
        how = how_corrected(table, path)
        now = table.state.get(path)
        if how in (Corrected.ANEW, Corrected.NEVER, Corrected.BY_REPLAY):
            continue
        if how is Corrected.UNLESS_OVERTAKEN and (now != old or path in changed_since):
            if now != new:
                overtaken.append(path)
        elif where := paths.track_at(path):
            table.set(*where, carried_track(how, now, old, new))
        else:
            table.values.put(path, carried(how, now, old, new))
    return overtaken


def impose(table: Table, effects: Iterable[Effect]) -> None:
    """For an entry that cannot be played again. It overtakes others, and tracks stop at a limit."""
    for path, old, new in effects:
        how = how_corrected(table, path)
        now = table.state.get(path)
        if how is Corrected.ANEW:
            continue
        if where := paths.track_at(path):
            value = carried_track(how, now, old, new)
            if isinstance(value, int):
                value = within_limits(table.setup.track(where[1]), where[0], value)
            table.set(*where, value)
        elif how is Corrected.AS_SNAPSHOT and now is None:
            table.values.put(path, new)
        else:
            table.values.put(path, carried(how, now, old, new))


def carried_track(how: Corrected, now: Any, old: Any, new: Any) -> Any:
    """It goes blank only if nothing else has changed it."""
    if how is Corrected.UNLESS_OVERTAKEN or now == old:
        return new
    return moved(now, old, new)


def moved(now: int | None, old: int | None, new: int | None) -> int:
    """By the difference from `old` to `new`. A blank counts as 0."""
    return (now or 0) + (new or 0) - (old or 0)


def carried(how: Corrected, now: Any, old: Any, new: Any) -> Any:
    """The JSON value that a fact has once its change from `old` to `new` is carried to `now`."""
    if how is Corrected.AS_SNAPSHOT:
        if now is None or old is None or new is None:
            return now
        sums = summed(now, old, new)
        return {name: amount for name, amount in sums.items() if amount or name in now}
    if now == old:
        return new
    if how is Corrected.BY_MEMBERS:
        gone = [member for member in old or () if member not in (new or ())]
        come = [member for member in new or () if member not in (*(old or ()), *(now or ()))]
        kept = [member for member in now or () if member not in gone]
        return (kept + come) or None
    if how is Corrected.BY_DIFFERENCE:
        if not any(isinstance(value, dict) for value in (now, old, new)):
            return moved(now, old, new) or None
        return {name: amount for name, amount in summed(now, old, new).items() if amount} or None
    return new


def summed(now: Any, old: Any, new: Any) -> dict[str, int]:
    sums = Counter[str](now)
    sums.update(new)
    sums.subtract(old)
    return dict(sums)
