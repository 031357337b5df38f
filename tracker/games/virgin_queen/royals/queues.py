"""What weddings and patronage share: each is queued in the turn, and rolled for at its end."""

from collections.abc import Callable
from typing import Annotated, Protocol, TypeVar

from tracker.games.virgin_queen import charts
from tracker.rules import dice
from tracker.rules.fields import Choice, Given, Lookup, Number
from tracker.state.facts import Numbered
from tracker.state.table import Table

Item = TypeVar("Item")

Total = Annotated[int | None, Number("Or the total", -5, 40, help="With every modifier")]


class Roll(Protocol):
    """The inputs of a roll: its dice, or else its total."""

    by: str | None
    rolls: list[int] | None
    total: int | None


def roll_for_row(table: Table, given: Roll, modifier: int, chart: str) -> str:
    """Roll two dice with a modifier, or take a typed total, and find its row of the chart."""
    total = given.total
    if total is None:
        table.show(f"Two dice {modifier:+}")
        pips = dice.pips(table, "rolls", given.rolls, 2, given.by)
        total = pips + modifier
        table.show(f"Rolled {pips}, for a total of {total}")
    return charts.row_for(table, chart, total)


def from_queue(label: str, waiting: Lookup[dict[str, str]]) -> Choice:
    """Make the field `which`, which appears while anyone is queued and suggests the first."""
    return Choice(
        label,
        lambda table, given: waiting(table, given) | {"new": "one that was not recorded before"},
        when=lambda table, given: bool(waiting(table, given)),
        fill=lambda table, given: next(iter(waiting(table, given)), None),
        names_actor=True,
    )


def queued(queue: Numbered[Item], read: Callable[[Item], object]) -> Lookup[object]:
    """Fill a field from the queued item that `which` names."""

    def fill(table: Table, given: Given) -> object:
        item = queue.all(table).get(given.get("which", ""))
        return None if item is None else read(item)

    return fill
