"""What happens when a formula that the tracker reads by itself cannot be worked out.

A command that makes it fail is refused. But a campaign must open, show and be corrected in any
state, so a failure that was there before is only warned of.
"""

from collections.abc import Callable
from typing import TypeVar

from tracker.errors import Refusal
from tracker.state.table import Table

T = TypeVar("T")


def attempt(
    table: Table, what: str, work: Callable[[Table], T], otherwise: T, steers_play: bool = True
) -> T:
    """Do the work, or fall back. Play cannot move on past a failure of something that steers it."""
    try:
        return work(table)
    except Refusal as refusal:
        why = str(refusal)
    is_needed = steers_play and table.is_moving_on
    if not table.replay and (is_needed or worked_before(table, work)):
        raise Refusal(f"{what}: {why}")
    if not any(warning.endswith(why) for warning in table.narration.warnings):
        table.warn(f"{what}: {why}")
    return otherwise


def worked_before(table: Table, work: Callable[[Table], object]) -> bool:
    earlier = table.as_begun()
    if earlier is None:
        return False
    try:
        work(earlier)
    except Refusal:
        return False
    return True
