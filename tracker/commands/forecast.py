"""A procedure's odds, as the form and `tracker odds` ask for them."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product
from typing import Any

from tracker import words
from tracker.commands.language import Call
from tracker.errors import Question, Refusal
from tracker.forces.writing import singular_of
from tracker.rules.battles.boards import name_of
from tracker.rules.dice import D6
from tracker.rules.fields import Units
from tracker.rules.odds import LACKS_CHART_VALUES, Odds, odds_of_results, rolls_by_total
from tracker.rules.procedure import EveryRoll, Inputs, Procedure, key_of
from tracker.state.board import Roll
from tracker.state.table import Table

Fallen = Mapping[str, Roll]
WHO_IS = {"attacker": "by", "defender": "against"}  # the input that names each side


def odds_of(table: Table, call: Call, roll_limit: float = 0, fallen: Fallen | None = None) -> Odds:
    """Work out a command's odds. Typed dice play no part, but for whole rounds that are over.

    With `fallen`, the throws on a battle's board, they are the odds given those dice.
    """
    procedure = call.procedure
    if procedure.odds is None:
        raise Refusal(f"{procedure.id} has no odds: nothing in it is left to chance.")
    if procedure.takes_all_rows(call.texts):
        raise Refusal("Odds are for one roll at a time. Say whose it is, with by=.")
    table = table.scratch()
    given = procedure.inputs(table, call.texts)
    begun = {side: roll for side, roll in (fallen or {}).items() if roll.has_begun}
    odds = work_out(table, procedure, given, roll_limit, begun)
    if odds.notes or begun:
        return odds
    return replace(odds, notes=one_more(table, procedure, given, odds))


def work_out(
    table: Table,
    procedure: Procedure,
    given: Inputs,
    roll_limit: float = 0,
    fallen: Fallen | None = None,
) -> Odds:
    if procedure.odds is None:
        return Odds()
    scratch = table.scratch(roll_limit)
    scratch.fallen = fallen or {}
    if isinstance(procedure.odds, EveryRoll):
        return every_roll(scratch, procedure, procedure.odds, given)
    return procedure.odds(scratch, given)


def every_roll(table: Table, procedure: Procedure, plan: EveryRoll, given: Inputs) -> Odds:
    """Runs the procedure itself on each roll that could come."""
    if not plan.applies(given):
        return Odds()
    results: list[tuple[int, Any]] = []
    ignored = {name: getattr(procedure.model, name, None) for name in plan.ignore}
    down = next((roll.faces for roll in table.fallen.values() if roll.key == plan.field), [])
    if plan.summed:
        rolls = rolls_by_total(plan.dice - len(down), plan.summed)
    else:
        rolls = [(1, list(faces)) for faces in product(D6, repeat=plan.dice - len(down))]
    for weight, faces in rolls:
        trial = given.changed(**{plan.field: [*down, *faces], **ignored})
        scratch = table.scratch()
        if plan.apart:
            scratch.standalone = True
        try:
            outcome = procedure.rule(scratch, trial) or {}
            results.append((weight, outcome["result"]))
        except Question:
            raise Refusal(LACKS_CHART_VALUES) from None
    if any(result is None for _, result in results):
        raise Refusal(LACKS_CHART_VALUES)
    return odds_of_results(results, "result")


def one_more(table: Table, procedure: Procedure, given: Inputs, odds: Odds) -> list[str]:
    """Say what another unit of its first kind would be worth to each side."""
    notes = []
    raises: dict[str, list[tuple[str, float]]] = {}  # by unit, each side's gain in its own chance
    fields = procedure.keys(table)
    for side, force in given.as_dict().items():
        field = fields.get(key_of(side))
        if not isinstance(field, Units) or not field.grows:
            continue
        kind = next((kind for kind in field.grows if force.get(kind)), field.grows[0])
        larger = force | {kind: force.get(kind, 0) + 1}
        try:
            odds_then = work_out(table, procedure, given.changed(**{side: larger}))
        except Refusal:
            continue
        unit = singular_of(kind, table.setup.game.unit_names)
        faction = given.as_dict().get(WHO_IS.get(side, ""))
        who = name_of(table, faction) if faction else f"the {side}"
        points = points_gained(odds, odds_then, side)
        if points > 0:
            raises.setdefault(unit, []).append((who, points))
        elif change := difference(odds, odds_then, side):
            notes.append(f"One more {unit} for {who} would {change}.")
    return [*(raised_chances(unit, gains) for unit, gains in raises.items()), *notes]


def points_gained(before: Odds, after: Odds, outcome: str) -> float:
    """Return the rise in an outcome's chance, in percentage points."""
    return round(100 * (after.outcomes.get(outcome, 0) - before.outcomes.get(outcome, 0)), 1)


def raised_chances(unit: str, gains: list[tuple[str, float]]) -> str:
    """Say in one sentence how far one more unit would raise each side's own chance."""
    (who, points), *others = gains
    rest = "".join(f", {other}'s by {gain:.1f}" for other, gain in others)
    return f"One more {unit} would raise {who}'s chance by {points:.1f} points{rest}."


def difference(before: Odds, after: Odds, side: str) -> str:
    """Word the change in that side's own outcome, or else in the first outcome.

    Where the outcomes are only numbers, such as hits, it is the change in the first expected value.
    """
    first_outcome = next(iter(before.outcomes), None)
    if first_outcome is not None and not first_outcome.isdigit():
        outcome = side if side in before.outcomes else first_outcome
        what = "its chance" if outcome == side else f'the chance of "{words.title(outcome)}"'
        points = points_gained(before, after, outcome)
        return change_in(what, points, f"{abs(points):.1f} points")
    measure = next(iter(before.expected), None)
    if measure is None:
        return ""
    change = round(after.expected[measure] - before.expected[measure], 2)
    return change_in(f"the average {measure.replace('_', ' ')}", change, f"{abs(change):.2f}")


def change_in(what: str, change: float, amount: str) -> str:
    if not change:
        return f"hardly change {what}"
    return f"{'raise' if change > 0 else 'lower'} {what} by {amount}"
