"""A procedure's odds, as the form and `tracker odds` ask for them."""

from dataclasses import replace
from itertools import product
from typing import Any

from tracker import words
from tracker.commands.language import Call
from tracker.errors import Question, Refusal
from tracker.rules.dice import D6
from tracker.rules.fields import Units
from tracker.rules.odds import Odds, tally
from tracker.rules.procedure import EveryRoll, Inputs, Procedure, key_of
from tracker.state.table import Table


def odds_of(table: Table, call: Call, roll_limit: float = 0) -> Odds:
    """Dice that are already typed play no part, except for whole rounds that are over."""
    one = call.procedure
    if one.odds is None:
        raise Refusal(f"{one.id} has no odds: nothing in it is left to chance.")
    given = one.inputs(table.scratch(), call.texts)
    odds = work_out(table, one, given, roll_limit)
    return odds if odds.notes else replace(odds, notes=one_more(table, one, given, odds))


def work_out(table: Table, one: Procedure, given: Inputs, roll_limit: float = 0) -> Odds:
    if isinstance(one.odds, EveryRoll):
        return every_roll(table, one, one.odds, given)
    return one.odds(table.scratch(roll_limit), given) if one.odds else Odds()


def every_roll(table: Table, one: Procedure, plan: EveryRoll, given: Inputs) -> Odds:
    """Runs the procedure itself on each roll that could come."""
    results: list[Any] = []
    for faces in product(D6, repeat=plan.dice):
        trial = given.changed(**{plan.field: list(faces), **dict.fromkeys(plan.ignore)})
        scratch = table.scratch()
        scratch.standalone = scratch.standalone or plan.apart
        try:
            results.append((one.rule(scratch, trial) or {})[plan.result])
        except Question:
            results.append(None)
    if None in results:
        raise Refusal("Odds need every cell that the die can reach. Fill them in with: cells")
    if all(type(result) is int for result in results):
        return tally(((1, (str(n), n)) for n in sorted(results)), (), plan.result)
    return tally(((1, (str(result),)) for result in results), ())


def one_more(table: Table, one: Procedure, given: Inputs, odds: Odds) -> list[str]:
    """What another unit of its first kind would be worth to each side."""
    notes, fields = [], one.keys(table)
    for name, force in given.as_dict().items():
        field = fields.get(key_of(name))
        if not isinstance(field, Units) or not field.grows:
            continue
        kind = next((kind for kind in field.grows if force.get(kind)), field.grows[0])
        larger = given.changed(**{name: force | {kind: force.get(kind, 0) + 1}})
        try:
            gain = difference(odds, work_out(table, one, larger), name)
        except Refusal:
            continue
        notes += [f"{words.title(name)} +1 {kind}: {gain}"] * bool(gain)
    return notes


def difference(before: Odds, after: Odds, side: str) -> str:
    """The change in that side's own outcome, or else in the first figure."""
    if before.outcomes and not next(iter(before.outcomes)).isdigit():
        name = side if side in before.outcomes else next(iter(before.outcomes))
        points = 100 * (after.outcomes.get(name, 0) - before.outcomes[name])
        return f"{points:+.1f}%" + f" {name}" * (name != side)
    return next((f"{after.expected[k] - n:+.2f} {k}" for k, n in before.expected.items()), "")
