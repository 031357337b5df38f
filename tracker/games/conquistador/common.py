"""The inputs and table rolls that many procedures share, and who has done what this turn."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from math import ceil, floor
from typing import Annotated

from tracker.games.conquistador.state import DONE, EVENTS
from tracker.rules import dice, printed_tables
from tracker.rules.fields import Dice, Faction, Given, Lookup, Number, Row, YesNo
from tracker.rules.pools import TYPE_THEM
from tracker.rules.procedure import EveryRoll
from tracker.state.table import Table

ODDS = EveryRoll(apart=True)
NOBODY = "none"
NO_EFFECT = "none"  # a cell of a results table
FRANCE = "france"  # only it has missionaries, 16.4

Modifier = tuple[int, str]
"""What is added to a die, and why."""


def anyone(table: Table, given: Given) -> str | None:
    """With no campaign, it does not matter whose roll it is."""
    return table.factions[0] if table.standalone else None


def this_turn(table: Table, given: Given) -> int:
    return table.turn


def waiting(table: Table, what: str, turn: int | None = None) -> list[str]:
    """The nations that have yet to do it, in initiative order."""
    done = DONE.get(table, turn or table.turn, what) or ()
    return [nation for nation in table.order if nation not in done]


def mark_done(table: Table, what: str, *nations: str, turn: int | None = None) -> None:
    turn = turn or table.turn
    done = {*(DONE.get(table, turn, what) or ()), *nations}
    DONE.set(table, turn, what, to=tuple(sorted(done)) or None)


def do_once(table: Table, what: str, turn: int, by_sheets: bool = True) -> None:
    """For what all nations have together once a turn, on time or late."""
    if not waiting(table, what, turn):
        table.warn(f"Turn {turn}'s {what} has been entered already.")
    elif by_sheets and turn != table.turn and not table.standalone:
        table.warn(f"This uses the sheets as they are now, not as they were in turn {turn}.")
    mark_done(table, what, *table.order, turn=turn)
    table.settle(f"{what}-{turn}")


def new_owed_key(table: Table, prefix: str) -> str:
    """For one more of several owed things that are alike."""
    numbers = [int(key.removeprefix(prefix)) for key in table.owed_keys(prefix)]
    return f"{prefix}{max(numbers, default=0) + 1}"


def labels_of(rows: Lookup[list[Row]]) -> Callable[[Table], dict[str, str]]:
    """For a roster that can have no rows but those that it has now."""
    return lambda table: {row.key: row.label for row in rows(table, {})}


def next_for(what: str) -> Faction:
    """A nation field that goes down the initiative order."""
    return Faction("Nation", fill=lambda table, given: next(iter(waiting(table, what)), None))


def all_but(table: Table, nation: str | None) -> list[str]:
    """In initiative order."""
    return [each for each in table.order if each != nation]


def rivals(table: Table, given: Given) -> list[str]:
    return all_but(table, given.get("by"))


def nations_or_nobody(table: Table, given: Given) -> list[str]:
    return [*table.factions, NOBODY]


def from_campaign(read: Callable[[Table, str], object]) -> Lookup[object]:
    """Fills a field from what the campaign knows of the nation."""

    def fill(table: Table, given: Given) -> object:
        if table.standalone or "by" not in given:
            return None
        return read(table, given["by"])

    return fill


def events_of(table: Table, nation: str) -> tuple[str, ...]:
    return EVENTS.get(table, nation) or ()


def has_event(table: Table, nation: str, event: str) -> bool:
    return event in events_of(table, nation)


def flag(label: str, help: str = "") -> YesNo:
    return YesNo(label, stop=True, help=help)


Turn = Annotated[int, Number("For turn", 1, 21, asked=True, fill=this_turn)]
By = Annotated[str, Faction("Nation", fill=anyone)]
Die = Annotated[list[int] | None, Dice("Die", stop=True, help=TYPE_THEM)]


def modifier_if(applies: bool, amount: int, why: str) -> Modifier:
    return amount if applies else 0, why


def roll(table: Table, die: list[int] | None, by: str | None, *modifiers: Modifier) -> int:
    """One die with its modifiers, each shown."""
    told = "".join(f" {amount:+} {why}" for amount, why in modifiers if amount)
    if told and die is None and not table.roll_limit:
        table.hint(f"Die{told}")
    natural = dice.pips(table, "die", die, 1, by)
    total = natural + sum(amount for amount, _ in modifiers)
    table.show(f"Die {natural}{told} = {total}" if told else f"Die {natural}")
    return total


def locate(table: Table, key: str, total: int, column: object = None) -> tuple[str, str, str]:
    """Marks the cell for a modified roll. Beyond either end of the table, the end row stands."""
    printed = table.printed(key)
    row = printed_tables.band(list(printed.rows), total)
    place = key, row, str(column or printed.columns[0])
    table.mark(*place)
    return place


def column_for(table: Table, key: str, number: int) -> str:
    return printed_tables.band(table.printed(key).columns, number)


def look_up(table: Table, key: str, total: int, column: object = None) -> int | str:
    return printed_tables.need(table, *locate(table, key, total, column))


def nearest(table: Table, amount: Fraction, step: int = 1) -> int:
    """Rounds to a multiple of `step`. An option says which way a half goes."""
    half = Fraction(1, 2)
    steps = amount / step
    if table.option("halves") == "up":
        return step * floor(steps + half)
    return step * ceil(steps - half)


def per_nation(table: Table, figures: Mapping[str, int]) -> str:
    """As in "England 20, France 15"."""
    return ", ".join(f"{table.name(nation)} {figure}" for nation, figure in figures.items())


def counts(table: Table, track: str) -> dict[str, int]:
    """Each nation's number on a track, in initiative order."""
    return {nation: table.count(nation, track) for nation in table.order}
