"""What happens when a formula that the tracker reads by itself cannot be worked out.

A command that makes it fail is refused. But a campaign must open, show and be corrected in any
state, so a failure that was there before is only warned of.
"""

from collections.abc import Callable
from typing import TypeVar

from tracker.errors import Refusal
from tracker.state import paths
from tracker.state.table import Table

T = TypeVar("T")


def attempt(
    table: Table, what: str, work: Callable[[Table], T], otherwise: T, steers_play: bool = True
) -> T:
    """Do the work, or fall back. Play cannot move on past a failure of something that steers it."""
    try:
        return work(table)
    except Refusal as refusal:
        cause = f"{what}: {refusal}"
    is_needed = steers_play and table.is_moving_on
    if not table.replay and (is_needed or worked_before(table, work)):
        raise Refusal(cause)
    if not any(warning.endswith(cause.partition(": ")[2]) for warning in table.narration.warnings):
        table.warn(cause)
    return otherwise


def worked_before(table: Table, work: Callable[[Table], object]) -> bool:
    state = table.values.as_begun()
    if not table.values.changes or paths.STEP not in state:  # a view, or the opening
        return False
    try:
        work(Table(table.setup, table.rules, state))
    except Refusal:
        return False
    return True
