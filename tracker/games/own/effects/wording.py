"""Putting formulas' values into words, and reading words that may be formulas."""

from collections.abc import Collection

from data.format.formulas import Formula, as_name
from data.format.mentions import IN_BRACES, names_in
from tracker import words
from tracker.errors import Refusal
from tracker.games.own import vocabulary
from tracker.games.own.formulas import Row, Scope, Value, evaluate
from tracker.rules import printed_tables
from tracker.state.table import Table


def row_names(table: Table, key: str) -> dict[str, str]:
    if key in table.setup.game.tables:
        return printed_tables.row_labels(table, key)
    return {row: words.title(row) for row in vocabulary.row_ids(table, key)}


def value_of(formula: Formula, scope: Scope) -> Value:
    """Work out a formula. One that comes to a row which it names stays that row."""
    value = evaluate(formula, scope)
    known = {"row": scope.rows[0], **scope.names} if scope.rows else scope.names
    named = (known.get(name) for name in names_in(formula))
    return next((each for each in named if isinstance(each, Row) and each.id == value), value)


def in_words(table: Table, value: Value) -> str:
    """Word a value, with a faction or a row by its name."""
    if isinstance(value, Row):
        return row_names(table, value.table).get(value.id, value.id)
    return table.name(str(value))


def filled(text: str, scope: Scope) -> str:
    """Replace each formula in braces with its value."""
    return IN_BRACES.sub(lambda found: in_words(scope.table, value_of(found[1], scope)), text)


def one_of(formula: Formula, known: Collection[str], scope: Scope) -> str:
    """Read one of some words, or else a formula that comes to one. It may come to nothing."""
    if str(formula) in known and formula not in scope.names:
        return str(formula)
    value = str(evaluate(formula, scope))
    found = next((each for each in known if as_name(each) == as_name(value)), "")
    if value and not found:
        raise Refusal(f'{words.quoted(str(formula))} comes to "{value}", which will not do there.')
    return found
