"""The inputs and table rolls that many procedures share, and what holds for this turn only."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import ceil, floor
from typing import Annotated

from tracker.rules import dice, printed_tables
from tracker.rules.fields import Dice, Faction, Given, Lookup, Number, YesNo
from tracker.rules.pools import TYPE_THEM
from tracker.rules.procedure import EveryRoll
from tracker.state.table import Table

TURN = "turn/"  # forgotten at the end of each turn
DONE = "done/"  # done/TURN/WHAT: the nations that have had it
EVENTS = TURN + "events/"
ROLLED = TURN + "colonists/"  # before events and the cut
ODDS = EveryRoll(apart=True)


def anyone(table: Table, given: Given) -> str | None:
    """With no campaign, it does not matter whose roll it is."""
    return table.factions[0] if table.standalone else None


def waiting(table: Table, what: str, turn: int = 0) -> list[str]:
    done = table.get(f"{DONE}{turn or table.turn}/{what}", [])
    return [nation for nation in table.order if nation not in done]


def mark_done(table: Table, what: str, *nations: str, turn: int = 0) -> None:
    path = f"{DONE}{turn or table.turn}/{what}"
    table.put(path, sorted({*table.get(path, []), *nations}) or None)


def do_once(table: Table, what: str, turn: int, by_sheets: bool = True) -> None:
    """For what all nations have together once a turn, on time or late."""
    if not waiting(table, what, turn):
        table.warn(f"Turn {turn}'s {what} has been entered already.")
    elif by_sheets and turn != table.turn and not table.standalone:
        table.warn(f"This uses the sheets as they are now, not as they were in turn {turn}.")
    mark_done(table, what, *table.order, turn=turn)
    table.settle(f"{what}-{turn}")


def next_for(what: str) -> Faction:
    """A nation field that goes down the initiative order."""
    return Faction("Nation", fill=lambda table, given: next(iter(waiting(table, what)), None))


def rivals(table: Table, given: Given) -> list[str]:
    return [nation for nation in table.order if nation != given.get("by")]


def from_campaign(read: Callable[[Table, str], object]) -> Lookup[object]:
    """Fills a field from what the campaign knows of the nation."""
    return lambda table, g: read(table, g["by"]) if "by" in g and not table.standalone else None


def has_event(table: Table, nation: str, event: str) -> bool:
    return event in table.get(EVENTS + nation, [])


def flag(label: str, help: str = "") -> YesNo:
    return YesNo(label, stop=True, help=help)


Turn = Annotated[int, Number("For turn", 1, 21, asked=True, fill=lambda table, _: table.turn)]
By = Annotated[str, Faction("Nation", fill=anyone)]
Die = Annotated[list[int] | None, Dice("Die", stop=True, help=TYPE_THEM)]


def roll(table: Table, die: list[int] | None, by: str | None, *modifiers: tuple[int, str]) -> int:
    """One die with its modifiers, each shown."""
    told = "".join(f" {amount:+} {why}" for amount, why in modifiers if amount)
    table.hint(f"Die{told}" * (die is None and bool(told) and not table.roll_limit))
    natural = dice.pips(table, "die", die, 1, by)
    total = natural + sum(amount for amount, _ in modifiers)
    table.show(f"Die {natural}{told}" + f" = {total}" * bool(told))
    return total


def locate(table: Table, key: str, total: int, column: object = None) -> tuple[str, str, str]:
    """Marks the cell for a modified roll. Beyond either end of the table, the end row stands."""
    grid = table.printed(key)
    place = key, printed_tables.band(list(grid.rows), total), str(column or grid.columns[0])
    table.mark(*place)
    return place


def column_for(table: Table, key: str, number: int) -> str:
    return printed_tables.band(table.printed(key).columns, number)


def look_up(table: Table, key: str, total: int, column: object = None) -> int | str:
    return printed_tables.need(table, *locate(table, key, total, column))


def nearest(table: Table, amount: Fraction, step: int = 1) -> int:
    half, steps = Fraction(1, 2), amount / step
    return step * (floor(steps + half) if table.option("halves") == "up" else ceil(steps - half))


def per_nation(table: Table, nations: Sequence[str], figure: Callable[[str], object]) -> str:
    return ", ".join(f"{table.name(nation)} {figure(nation)}" for nation in nations)
