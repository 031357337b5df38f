"""The names that an action's answers and values give to its formulas."""

from dataclasses import replace
from typing import Any

from data.format import action_names
from data.format.actions import Action, Input
from data.format.formulas import Formula
from tracker.games.own.effects.wording import value_of
from tracker.games.own.formulas import Row, Scope, Value
from tracker.games.own.named.facts import attribute
from tracker.rules.fields import Given
from tracker.state.setup import TABLE
from tracker.state.table import Table


def scope_of(action: Action, table: Table, given: Given, asks: bool = True) -> Scope:
    """Name the answers. One that was not asked for is 0, or nobody and nowhere."""
    names = {asked.id: answer_to(asked, given.get(attribute(asked.id))) for asked in action.inputs}
    return Scope(table, given.get("by") or TABLE, names, asks)


def answer_to(asked: Input, answer: Any) -> Value:
    if answer is None:
        return "" if asked.rows or asked.faction else 0
    if asked.choices:
        return next(choice for choice in asked.choices if str(choice) == answer)
    if asked.rows:
        return Row(asked.rows, str(answer))
    return str(answer) if asked.faction else int(answer)


def with_values(action: Action, scope: Scope, *wanted: Formula | None) -> Scope:
    """Add the values that some formulas need, as far as no dice are lacking."""
    names = dict(scope.names)
    scope = replace(scope, names=names)
    for name in action_names.needed_by(action, wanted):
        is_ready = all(each in names for each in action_names.rests_on(action, name))
        if name in action.values and name not in names and is_ready:
            names[name] = value_of(action.values[name].formula, scope)
    return scope
