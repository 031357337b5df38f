"""The inputs and table rolls that many procedures share, and who has done what this turn."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from math import ceil, floor
from typing import Annotated

from tracker.errors import Refusal
from tracker.games.conquistador.state import DONE, EVENTS
from tracker.rules import dice, once, printed_tables
from tracker.rules.battles.pools import TYPE_THEM
from tracker.rules.fields import Dice, Faction, Given, Lookup, Number, Row
from tracker.rules.procedure import EveryRoll
from tracker.state.table import Table

ODDS = EveryRoll(apart=True)
NOBODY = "none"
NO_EFFECT = "none"  # the cell of a results table in which nothing happens
FRANCE = "france"  # the only nation with missionaries, 16.4

Modifier = tuple[int, str]
"""What is added to a die, and why."""


def default_nation(table: Table, given: Given) -> str | None:
    """Pick any nation for a roll that is made outside a campaign, and none inside one."""
    return table.factions[0] if table.standalone else None


def this_turn(table: Table, given: Given) -> int:
    return table.turn


def waiting(table: Table, what: str) -> list[str]:
    """Return the nations that have not yet done `what` this turn, in initiative order."""
    done = DONE.get(table, table.turn, what) or ()
    return [nation for nation in table.order if nation not in done]


def yet_to(what: str) -> Callable[[Table], list[str]]:
    """Make a procedure's queue, of the nations that have not yet done `what` this turn."""
    return lambda table: waiting(table, what)


def mark_done(table: Table, what: str, *nations: str) -> None:
    done = {*(DONE.get(table, table.turn, what) or ()), *nations}
    DONE.set(table, table.turn, what, to=tuple(sorted(done)) or None)
    if not waiting(table, what):
        table.settle(f"{what}-{table.turn}")


def do_once(table: Table, what: str, title: str, nation: str | None = None) -> None:
    """Record what a nation, or else all of them together, can do once a turn. Refuse a repeat."""
    nations = [nation] if nation else table.order
    is_repeat = set(nations).isdisjoint(waiting(table, what))
    once.record(table, f"{what}/{nation or 'all'}", title, table.turn, already=is_repeat)
    mark_done(table, what, *nations)


def require_turn(table: Table, turn: int) -> None:
    """Refuse another turn. A `turn` input picks a to-do, which is then entered in its own turn."""
    if turn != table.turn and not table.standalone:
        advice = "Insert it in that turn, or book the ducats with: money"
        raise Refusal(f"That cannot be entered for turn {turn} from here. {advice}", "turn")


def new_owed_key(table: Table, prefix: str) -> str:
    """Return the prefix with the next free number, to keep similar to-dos apart."""
    numbers = [int(key.removeprefix(prefix)) for key in table.owed_keys(prefix)]
    return f"{prefix}{max(numbers, default=0) + 1}"


def key_for_this_turn(table: Table, key: str) -> str:
    """Return a to-do's key, with the turn added if an earlier one is still open under it."""
    return f"{key}-{table.turn}" if table.is_owed(key) else key


def row_labels(rows: Lookup[list[Row]]) -> Callable[[Table], dict[str, str]]:
    """Return a lookup of a roster's present rows, as labels by key."""
    return lambda table: {row.key: row.label for row in rows(table, {})}


def next_nation_field(what: str, among: Callable[[Table], list[str]] | None = None) -> Faction:
    """Make a nation field that suggests the first that has yet to do `what`, of those who must."""

    def fill(table: Table, given: Given) -> str | None:
        due = [each for each in waiting(table, what) if among is None or each in among(table)]
        return due[0] if due else default_nation(table, given)

    return Faction("Nation", fill=fill)


def all_but(table: Table, nation: str | None) -> list[str]:
    """Return every other nation, in initiative order."""
    return [each for each in table.order if each != nation]


def rivals(table: Table, given: Given) -> list[str]:
    return all_but(table, given.get("by"))


def nations_or_nobody(table: Table, given: Given) -> list[str]:
    return [*table.factions, NOBODY]


def from_campaign(read: Callable[[Table, str], object]) -> Lookup[object]:
    """Make a field's default from what the campaign knows of the nation in `by`."""

    def fill(table: Table, given: Given) -> object:
        if table.standalone or "by" not in given:
            return None
        return read(table, given["by"])

    return fill


def events_of(table: Table, nation: str) -> tuple[str, ...]:
    return EVENTS.get(table, nation) or ()


def has_event(table: Table, nation: str, event: str) -> bool:
    return event in events_of(table, nation)


Turn = Annotated[int, Number("For turn", 1, 21, asked=True, fill=this_turn)]
By = Annotated[str, Faction("Nation", fill=default_nation)]
Die = Annotated[list[int] | None, Dice("Die", stop=True, help=TYPE_THEM)]


def modifier_if(applies: bool, amount: int, why: str) -> Modifier:
    return amount if applies else 0, why


def roll(table: Table, die: list[int] | None, by: str | None, *modifiers: Modifier) -> int:
    """Roll one die, show each modifier, and return the modified total."""
    told = "".join(f" {amount:+} {why}" for amount, why in modifiers if amount)
    if told and die is None and not table.roll_limit:
        table.hint(f"Die{told}")
    natural = dice.pips(table, "die", die, 1, by)
    total = natural + sum(amount for amount, _ in modifiers)
    table.show(f"Die {natural}{told} = {total}" if told else f"Die {natural}")
    return total


def mark_cell(table: Table, key: str, total: int, column: object = None) -> tuple[str, str, str]:
    """Mark and return the cell for a modified roll. A roll off the table uses the end row."""
    printed = table.printed(key)
    row = printed_tables.band(list(printed.rows), total)
    place = key, row, str(column or printed.columns[0])
    table.mark(*place)
    return place


def column_for(table: Table, key: str, number: int) -> str:
    return printed_tables.band(table.printed(key).columns, number)


def look_up(table: Table, key: str, total: int, column: object = None) -> int | str:
    """Return the cell for a modified roll, asking the players for it if it is not known."""
    return printed_tables.need(table, *mark_cell(table, key, total, column))


def round_to_nearest(table: Table, amount: Fraction, step: int = 1) -> int:
    """Round to a multiple of `step`. The option `halves` says which way a half goes."""
    half = Fraction(1, 2)
    steps = amount / step
    if table.option("halves") == "up":
        return step * floor(steps + half)
    return step * ceil(steps - half)


def per_nation(table: Table, figures: Mapping[str, int]) -> str:
    """Write a figure for each nation, as in "England 20, France 15"."""
    return ", ".join(f"{table.name(nation)} {figure}" for nation, figure in figures.items())


def track_by_nation(table: Table, track: str) -> dict[str, int]:
    return {nation: table.count(nation, track) for nation in table.order}
