"""A wedding's two dice, which two of the royals can change: RB 21.1, SB p. 33."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import product

from tracker.rules.dice import D6
from tracker.rules.odds import Odds, tally
from tracker.rules.printed_tables import band
from tracker.state.table import Table

HUSBAND_KILLED = "husband killed"
WIFE_DIES = "wife dies"
CALLED_OFF = "called off"


def row_for(table: Table, total: int) -> str:
    return band(list(table.printed("wedding").rows), total)


def sums(couple: Collection[str]) -> Sequence[int]:
    """List the sum of every equally likely roll, after Don Carlos's reroll if he is the groom."""
    if "carlos" in couple:
        return sorted(min(one, other) + again for one, other, again in product(D6, repeat=3))
    return sorted(one + other for one, other in product(D6, repeat=2))


def odds(table: Table, modifier: int, couple: Collection[str]) -> Odds:
    rolls = sums(couple)
    rows = {pips: row_for(table, pips + modifier) for pips in set(rolls)}
    results = {pips: str(table.cell("wedding", row, "Result")) for pips, row in rows.items()}
    found = tally([(1, (results[pips],)) for pips in rolls], ())
    if "anna" in couple:
        return replace(found, notes=["Before Anna's choice to roll the lower die again"])
    return found
