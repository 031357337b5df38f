"""Working out a formula of a user's game, in exact fractions."""

import ast
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import trunc
from typing import Any

from simpleeval import SimpleEval  # type: ignore[import-untyped]

from data import bands
from data.format import formulas
from data.format.formulas import BadFormula, Formula, Number, as_name, id_in, items_in
from data.format.vocabulary import steps_in, tables_with
from tracker.errors import Refusal
from tracker.games.own import figures, vocabulary
from tracker.games.own.vocabulary import Row
from tracker.rules import printed_tables
from tracker.state.setup import TABLE
from tracker.state.table import Table

__all__ = ["Row", "Scope", "Value", "evaluate", "holds", "number"]

Value = Number | str | Row
"""A faction is its id."""
QUOTED = 60  # characters of a formula, in a refusal


@dataclass(frozen=True)
class Scope:
    """What a formula's names mean. Derived tracks are read as they were last worked out."""

    table: Table
    faction: str = TABLE  # whose tracks are in question. The table reads the factions' total
    names: Mapping[str, Value] = field(default_factory=dict)
    asks: bool = False  # whether a missing chart value is asked of the players
    among: Sequence[str] = ()  # the factions that the table totals; empty: all
    rows: tuple[Row, ...] = ()  # those in question, with the innermost first


def evaluate(formula: Formula, scope: Scope) -> int | str:
    """Work out a formula: a whole number, a word, or the id of a faction or a row."""
    return worked_out(formula, scope, lambda value: value)


def number(formula: Formula, scope: Scope) -> int:
    return int(worked_out(formula, scope, as_number))


def holds(formula: Formula, scope: Scope) -> bool:
    return number(formula, scope) != 0


def worked_out(
    formula: Formula, scope: Scope, convert: Callable[[Number | str], Number | str]
) -> int | str:
    if isinstance(formula, int):
        return formula
    try:
        value = convert(Evaluator(scope).value(formulas.parse(formula)))
        if not isinstance(value, str) and abs(trunc(value)) > formulas.LARGEST:
            raise BadFormula(f"it passes the limit of {formulas.LARGEST:,}")
    except BadFormula as error:
        text = " ".join(formula.split())
        quoted = text if len(text) <= QUOTED else f"{text[:QUOTED]}…"
        raise Refusal(f'"{quoted}" cannot be worked out: {error.args[0]}.') from None
    return value if isinstance(value, str) else trunc(value)


def as_number(value: Number | str) -> Number:
    """Refuse a word. An empty cell counts as 0."""
    if isinstance(value, str) and value:
        raise BadFormula(f'"{value}" is not a number')
    return value or 0


def bounded(value: Number) -> Number:
    if max(abs(value.numerator), value.denominator) > formulas.LARGEST_ON_THE_WAY:
        raise BadFormula("a number in it grows too large")
    return value


def on_numbers(operation: Callable[..., Number]) -> Callable[..., Number]:
    def operate(*values: Number | str) -> Number:
        try:
            return bounded(operation(*map(as_number, values)))
        except ZeroDivisionError:
            raise BadFormula("it divides by zero") from None

    return operate


def are_equal(first: Number | str, second: Number | str) -> bool:
    if isinstance(first, str) or isinstance(second, str):
        return as_name(str(first or 0)) == as_name(str(second or 0))
    return first == second


OPERATORS = {
    **{sign: on_numbers(x) for sign, x in (formulas.ARITHMETIC | formulas.ORDERINGS).items()},
    ast.UAdd: as_number,
    ast.USub: on_numbers(lambda value: -value),
    ast.Not: on_numbers(lambda value: not value),
    ast.In: lambda item, cell: as_name(str(item)) in items_in(cell),
    ast.NotIn: lambda item, cell: as_name(str(item)) not in items_in(cell),
    ast.Eq: are_equal,
    ast.NotEq: lambda first, second: not are_equal(first, second),
}
ON_NUMBERS: dict[str, Callable[..., Any]] = {"min": min, "max": max, "abs": abs}
ON_NUMBERS |= formulas.ROUNDINGS
ON_FACTIONS: dict[str, Callable[..., Any]] = {"highest": max, "lowest": min}
ON_FACTIONS |= {"total": sum, "seat_total": sum, "side_total": sum}


class Evaluator:
    """Works out one formula. simpleeval does the operations, and is left with nothing else."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.library = SimpleEval(OPERATORS, functions={}, names={})
        usual = self.library.nodes
        self.library.nodes = {
            **{kind: usual[kind] for kind in (ast.UnaryOp, ast.BinOp, ast.Compare, ast.IfExp)},
            ast.BoolOp: lambda node: bool(usual[ast.BoolOp](node)),
            ast.Constant: lambda node: node.value,
            ast.Name: lambda node: dotted(self.scope, node.id),
            ast.Call: lambda node: self.call(id_in(node.func), node.args),
        }

    def value(self, node: ast.expr) -> Number | str:
        found: Number | str = self.library.eval("", previously_parsed=node)
        return int(found) if isinstance(found, bool) else found

    def call(self, name: str, nodes: Sequence[ast.expr]) -> Number | str:
        table = self.scope.table
        if name in ON_NUMBERS:
            return on_numbers(ON_NUMBERS[name])(*map(self.value, nodes))
        if name == "plays":
            return table.seat(str(self.value(nodes[0]))) or ""
        if name == "side":
            faction = str(self.value(nodes[0]))
            side = table.setup.game.side_of(faction)
            return side.id if side else faction
        key = id_in(nodes[0]) if nodes else ""
        if name in ON_FACTIONS:
            holders = [each for each in table.setup.holders if table.setup.has(each, key)]
            if name == "seat_total":
                holders = figures.seated_with(table, self.scope.faction)
            if name == "side_total":
                team = figures.team_of(table, self.scope.faction)
                holders = [each for each in holders if each in (*team, TABLE)]
            values = [track_value(replace(self.scope, faction=each), key) for each in holders]
            return on_numbers(lambda *each: ON_FACTIONS[name](each or [0]))(*values)
        if name in ("count", "sum"):
            found = self.in_each_row(key, nodes[1])
            return sum(map(bool, found)) if name == "count" else bounded(sum(found, Fraction()))
        if name == "lookup":
            return look_up(self.scope, key, *map(self.value, nodes[1:]))
        if name not in vocabulary.FUNCTIONS:
            raise BadFormula(f'there is no function "{name}"')
        return vocabulary.FUNCTIONS[name](table, key, *map(self.value, nodes[1:]))

    def in_each_row(self, key: str, node: ast.expr) -> list[Number]:
        outer = self.scope
        found = []
        for row in vocabulary.row_ids(outer.table, key):
            self.scope = replace(outer, rows=(Row(key, row), *outer.rows))
            found.append(as_number(self.value(node)))
        self.scope = outer
        return found


def dotted(scope: Scope, name: str) -> Number | str:
    """Follow a name such as `country.rival.influence` from left to right."""
    if "." not in name:
        return plain(named(scope, name))
    *leading, (last, _) = steps_in(scope.table.setup.game, name, scope.names)
    kept = {"actor": scope.names["actor"]} if "actor" in scope.names else {}
    sides = {side.id: side.factions for side in scope.table.setup.game.sides}
    for part, table in leading:
        if part in sides and not table and part not in scope.names:
            return track_value(replace(scope, faction=TABLE, among=sides[part]), last)
        is_a_faction = part in scope.table.setup.names and part not in scope.names
        value = Row(table, part) if table else part if is_a_faction else named(scope, part)
        if isinstance(value, Row):
            scope = replace(scope, names=kept, rows=(value,))
        elif value in scope.table.setup.names:
            scope = replace(scope, names=kept, faction=str(value))
        else:
            return ""  # nobody, such as the holder of a town that nobody holds
    return plain(named(scope, last))


def plain(value: Value) -> Number | str:
    return value.id if isinstance(value, Row) else value


def named(scope: Scope, name: str) -> Value:
    table = scope.table
    if name in scope.names:
        return scope.names[name]
    for row in scope.rows:
        if (found := vocabulary.value_in(table, row, name, scope.asks)) is not None:
            return found
    if name in table.setup.all_track_ids:
        return track_value(scope, name)
    if name in table.setup.options:
        option = table.option(name)
        return int(option) if option.isdecimal() else option
    match name:
        case "turn":
            return table.turn
        case "scenario":
            return table.setup.scenario.id
        case "actor":
            return scope.faction if scope.faction != TABLE else ""
        case "active":
            return table.active[0] if len(table.active) == 1 else ""
        case "rival":
            others = [each for each in table.factions if each != scope.faction]
            if len(others) != 1:
                raise BadFormula('"rival" needs one of two factions to be in question')
            return others[0]
    for row in scope.rows:
        if name in ("row", row.table):
            return row
    game = table.setup.game
    if name in (*table.setup.names, *(x.id for x in game.seats), *(x.id for x in game.sides)):
        return name
    if name == "each":
        return scope.faction if scope.faction != TABLE else ""
    if tables := tables_with(table.setup.game, name):
        return Row(tables[0], name)
    raise BadFormula(f'there is no name "{name}"')


def track_value(scope: Scope, key: str) -> int | str:
    """Read a track. One that is blank, or that the faction or the scenario lacks, is 0."""
    table = scope.table
    if key not in table.setup.tracks:
        return 0
    track = table.setup.track(key)
    if track.choices:
        return table.value(figures.holder_of(table, scope.faction, key), key) or ""
    in_row = next((f"{key}:{row.id}" for row in scope.rows if row.table == track.rows), key)
    return figures.number(table, scope.faction, in_row, scope.among)


def look_up(
    scope: Scope, key: str, row: Number | str, column: Number | str | None = None
) -> int | str:
    """Read a table's cell. Below the first row there is nothing, unless dice are rolled on it."""
    table = scope.table
    printed = table.printed(key)
    if column is None:
        column = formulas.usual_column(printed.columns, scope.faction, table.name(scope.faction))
    row_id = heading(vocabulary.row_ids(table, key), row, bool(printed.dice))
    column_id = heading(printed.columns, column, bool(printed.dice))
    if row_id is None or column_id is None:
        return 0
    return vocabulary.cell(table, Row(key, row_id), column_id, scope.asks)


def heading(headings: Sequence[str], value: Number | str, uses_the_ends: bool) -> str | None:
    """Find the row or column for a word, or for a number by its range."""
    if isinstance(value, str) or not headings or not bands.numbers_in(headings[0]):
        return next((each for each in headings if are_equal(each, value)), None)
    lowest = bands.numbers_in(headings[0]).start
    if trunc(value) < lowest and lowest != -bands.HIGHEST and not uses_the_ends:
        return None
    return printed_tables.band(headings, trunc(value))
