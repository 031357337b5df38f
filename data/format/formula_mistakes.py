"""Finds a formula's mistakes, by working out what kind of value each piece of it comes to."""

import ast
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import pairwise, product
from math import prod, trunc
from typing import Any

from data import bands
from data.format import formulas, vocabulary
from data.format.formulas import BadFormula, Formula, Number, as_name, id_in
from data.format.named import NOBODY
from data.format.vocabulary import ANY, FACTION, NUMBER, WORD, YES_OR_NO, Kind
from data.mistakes import Mistake, Where
from data.schema import Game, PrintedTable, Track

MOST_WORK = 50_000  # pieces of one formula, each counted once for every row that it is read in
MOST_NESTED_COUNTS = 2
NEVER = Kind("number", low=0, high=0)
USES = {  # the numbers of values that each function takes, and an example
    "min": (range(2, 100), "min(gold, 5)"),
    "max": (range(2, 100), "max(gold, 0)"),
    "abs": ([1], "abs(gold)"),
    "round_up": ([1], "round_up(gold / 2)"),
    "round_down": ([1], "round_down(gold / 2)"),
    "total": ([1], "total(gold)"),
    "highest": ([1], "highest(gold)"),
    "lowest": ([1], "lowest(gold)"),
    "seat_total": ([1], "seat_total(gold)"),
    "side_total": ([1], "side_total(gold)"),
    "side": ([1], "side(north)"),
    "plays": ([1], "plays(north)"),
    "lookup": ([2, 3], "lookup(prices, turn, 'Grain')"),
    "count": ([2], "count(towns, size > 2)"),
    "sum": ([2], "sum(towns, size)"),
}

LocalNames = Mapping[str, Kind] | Collection[str]
"""The names that a caller adds. Those in a plain list may be of any kind."""


def formula_mistakes(
    where: Where,
    formula: Formula | None,
    game: Game,
    local_names: LocalNames = (),
    *,
    wanted: Kind = ANY,
    is_condition: bool = False,
    is_private: bool = False,
    has_faction: bool = False,
    rows: str | None = None,
) -> Iterator[Mistake]:
    """Report a formula's first mistake.

    A private formula may read its own faction's secrets. With `has_faction` it is never read for
    the table, and with `rows` it is read in each row of that table.
    """
    if formula is None:
        return
    try:
        reader = Reader.of(game, local_names, is_private, rows)
        kind = replace(reader, has_faction=has_faction).read(formula)
        require(kind, NUMBER if is_condition else wanted)
        if is_condition and trunc(kind.low) == trunc(kind.high) == 0:
            raise BadFormula("it can never hold")
    except BadFormula as error:
        yield Mistake(where, *error.args)


def lasting_formula_mistakes(
    where: Where, formula: Formula | None, game: Game, **keys: Any
) -> Iterator[Mistake]:
    """Check a number that is worked out before it is known whose go it is."""
    found = list(formula_mistakes(where, formula, game, wanted=NUMBER, **keys))
    if formula and not found and "active" in names_read(formula, game, keys.get("rows")).others:
        found.append(Mistake(where, '"active" will do only in an effect, an action or a win'))
    return iter(found)


def kind_of(formula: Formula, game: Game, local_names: LocalNames = ()) -> Kind:
    """Find what a formula comes to, so that later ones can use it by name."""
    try:
        return Reader.of(game, local_names, is_private=True).read(formula)
    except BadFormula:
        return ANY


def names_read(formula: Formula, game: Game, rows: str | None = None) -> "Seen":
    """Find what a formula reads, as far as its first mistake."""
    reader = Reader.of(game, rows=rows)
    with suppress(BadFormula):
        reader.read(formula)
    return reader.seen


def require(kind: Kind, wanted: Kind) -> Kind:
    """Refuse a word where a number goes, and the reverse, and a word that can never be right."""
    if "any" in (kind.sort, wanted.sort):
        return kind
    if (kind.sort == "number") != (wanted.sort == "number"):
        raise BadFormula(f"the formula has a {kind.sort} where a {wanted.sort} is needed")
    allowed = {as_name(word) for word in wanted.words}
    if allowed and kind.words and allowed.isdisjoint(map(as_name, kind.words)):
        word = next(filter(None, kind.words), "")[:80]
        raise BadFormula(f'it can never be "{word}" here', [*filter(None, wanted.words)], word)
    return kind


def spanning(values: Iterable[Number]) -> Kind:
    """Make the kind of a number that lies between the least and the most of these."""
    largest = formulas.LARGEST_ON_THE_WAY
    found = [max(-largest, min(value, largest)) for value in values]
    return Kind("number", low=min(found), high=max(found))


def at_the_ends(operation: Callable[..., Number], *kinds: Kind) -> Kind:
    """Bound an operation whose least and greatest results come from the ends of its values."""
    return spanning(operation(*ends) for ends in product(*((x.low, x.high) for x in kinds)))


def known(name: str, choices: Collection[str], what: str) -> str:
    if name not in choices:
        raise BadFormula(f'there is no {what} "{name[:80]}"', choices, name)
    return name


@dataclass
class Seen:
    """What has been met so far in one formula."""

    work: int = 0
    tracks: set[str] = field(default_factory=set)
    own_tracks: set[str] = field(default_factory=set)  # those of the faction in question
    others: set[str] = field(default_factory=set)  # the names that are not tracks or columns

    @property
    def is_personal(self) -> bool:
        """Whether the formula may come to something else for each faction."""
        return bool(self.own_tracks or self.others & {"actor", "each", "rival"})


@dataclass
class Reader:
    game: Game
    names: Mapping[str, Kind]
    is_private: bool
    rows: tuple[str, ...]  # the tables whose rows are in question, with the innermost first
    owner: str | None = ""  # whose tracks these are: a faction's by its id, "" if its own, or None
    has_faction: bool = False  # or else a faction's track may stand for the total of them all
    seen: Seen = field(default_factory=Seen)

    @classmethod
    def of(
        cls, game: Game, names: LocalNames = (), is_private: bool = False, rows: str | None = None
    ) -> "Reader":
        kinds = names if isinstance(names, Mapping) else dict.fromkeys(names, ANY)
        is_known = rows and rows in vocabulary.row_lists(game)
        return cls(game, kinds, is_private, (str(rows),) if is_known else ())

    def read(self, formula: Formula) -> Kind:
        kind = self.kind(formulas.parse(formula))
        if kind.low > formulas.LARGEST or kind.high < -formulas.LARGEST:
            raise BadFormula(f"the formula always passes the limit of {formulas.LARGEST:,}")
        return kind

    def number(self, node: ast.expr) -> Kind:
        return require(self.kind(node), NUMBER)

    def kind(self, node: ast.expr) -> Kind:
        self.seen.work += prod(len(vocabulary.row_lists(self.game)[key]) for key in self.rows)
        if self.seen.work > MOST_WORK:
            raise BadFormula(f"the formula takes over {MOST_WORK:,} operations, with all its rows")
        match node:
            case ast.Constant(value=str(word)):
                return Kind("word", [word])
            case ast.Constant(value=int() | Fraction() as number):
                return spanning([number])
            case ast.Name(id=name):
                return self.dotted(name)
            case ast.UnaryOp(op=ast.Not()):
                self.number(node.operand)
                return YES_OR_NO
            case ast.UnaryOp():
                sign = -1 if isinstance(node.op, ast.USub) else 1
                return at_the_ends(lambda value: sign * value, self.number(node.operand))
            case ast.BinOp():
                return self.arithmetic(node)
            case ast.BoolOp():
                possible = [bool(each.low or each.high) for each in map(self.number, node.values)]
                can_hold = all(possible) if isinstance(node.op, ast.And) else any(possible)
                return YES_OR_NO if can_hold else NEVER
            case ast.Compare():
                pairs = zip(node.ops, pairwise([node.left, *node.comparators]), strict=True)
                possible = [bool(self.comparison(op, *pair).high) for op, pair in pairs]
                return YES_OR_NO if all(possible) else NEVER
            case ast.IfExp():
                return self.choice(node)
        assert isinstance(node, ast.Call)
        return self.call(id_in(node.func), node.args)

    def arithmetic(self, node: ast.BinOp) -> Kind:
        left = self.number(node.left)
        right = self.number(node.right)
        if isinstance(node.op, ast.Div) and right.low == right.high == 0:
            raise BadFormula("the formula divides by zero")
        if isinstance(node.op, ast.Div) and right.low <= 0 <= right.high:
            return NUMBER
        return at_the_ends(formulas.ARITHMETIC[type(node.op)], left, right)

    def comparison(self, op: ast.cmpop, first: ast.expr, second: ast.expr) -> Kind:
        if type(op) in formulas.ORDERINGS:
            ordering = formulas.ORDERINGS[type(op)]
            return at_the_ends(ordering, self.number(first), self.number(second))
        if isinstance(op, ast.In | ast.NotIn):
            return self.membership(first, second)
        if isinstance(first, ast.Constant):
            first, second = second, first
        left = self.kind(first)
        if left.sort == "row":
            left = left._replace(words=vocabulary.row_lists(self.game).get(left.table, ()))
        right = self.kind(second)
        try:
            require(right, left)
        except BadFormula:
            if len(set(self.rows)) < 2 or "row" not in (id_in(first), id_in(second)):
                raise
            inner, outer = self.rows
            text = f'"row" is a row of "{inner}" here. For the row of "{outer}", write {outer}'
            raise BadFormula(text) from None
        if isinstance(first, ast.Name) and isinstance(second, ast.Name) and first.id == second.id:
            hint = f". For the column, write row.{first.id}" if self.rows else ""
            raise BadFormula(f'"{first.id}" is compared with itself{hint}')
        are_apart = left.low > right.high or right.low > left.high
        return NEVER if are_apart and isinstance(op, ast.Eq) else YES_OR_NO

    def membership(self, item: ast.expr, cell: ast.expr) -> Kind:
        """Check `row in country.neighbours`, and that such a list holds only rows and factions."""
        wanted = require(self.kind(item), WORD)
        lists = require(self.kind(cell), WORD).words
        if wanted.sort == "row" and wanted.words:
            allowed = [*map(as_name, wanted.words), *self.factions, NOBODY]
            for word in (word for each in lists for word in formulas.items_in(each)):
                known(word, allowed, f'row of "{wanted.table}" called')
        return YES_OR_NO

    def choice(self, node: ast.IfExp) -> Kind:
        self.number(node.test)
        first = self.kind(node.body)
        second = require(self.kind(node.orelse), first._replace(words=()))
        if first.sort == second.sort == "number":
            return spanning([first.low, first.high, second.low, second.high])
        if (first.sort, first.table) != (second.sort, second.table):
            return ANY
        both = [*first.words, *second.words] if first.words and second.words else []
        return first._replace(words=both)

    # Names

    @property
    def factions(self) -> list[str]:
        return [faction.id for faction in self.game.factions]

    @property
    def tracks(self) -> dict[str, Track]:
        return {track.id: track for track in self.game.tracks}

    def dotted(self, name: str) -> Kind:
        """Follow a name such as `country.rival.influence` from left to right."""
        *leading, (last, _) = vocabulary.steps_in(self.game, name, self.names)
        reader = self
        for part, table in leading:
            is_a_side = any(side.id == part for side in self.game.sides)
            if is_a_side and not table and part not in reader.names:
                if part != leading[-1][0]:
                    raise BadFormula(f'"{part}" is a side, so only a track can follow it')
                return self.total_of(last)
            is_a_faction = part in self.factions and part not in reader.names
            if table:
                kind = Kind("row", table=table)
            else:
                kind = FACTION if is_a_faction else reader.before_a_dot(part)
            if kind.sort == "any":
                return ANY
            if kind.sort == "row":
                reader = replace(reader, names={}, rows=(kind.table,))
            elif kind.sort == "faction" or not set(kind.words).isdisjoint(self.factions):
                is_own = part in ("actor", "each") and reader.owner == ""
                owner = part if is_a_faction else "" if is_own else None
                reader = replace(reader, names={}, owner=owner)
            else:
                raise BadFormula(f'"{part}" is no faction or row, so no dot can follow it')
        return reader.named(last)

    def total_of(self, key: str) -> Kind:
        require(self.track(self.tracks[known(key, self.tracks, "track")], None), NUMBER)
        return NUMBER

    def before_a_dot(self, name: str) -> Kind:
        """Read a name, which is a table's row if it means nothing else."""
        try:
            return self.named(name)
        except BadFormula:
            tables = vocabulary.tables_with(self.game, name)
            if not tables or name in self.tracks:
                raise
        if len(tables) > 1:
            ways = " or ".join(f"{key}.{name}" for key in tables)
            raise BadFormula(f'several tables have a row "{name}", so write {ways}')
        return Kind("row", table=tables[0])

    def named(self, name: str) -> Kind:
        if name in self.names:
            return self.names[name]
        columns: dict[str, Kind] = {}
        for key in reversed(self.rows):
            columns |= vocabulary.columns(self.game, key)
        if name in columns:
            return columns[name]
        if name in self.tracks:
            return self.track(self.tracks[name], self.owner)
        others = self.other_names()
        every_name = [*self.names, *columns, *self.tracks, *others]
        pieces = name.split("-")
        if name not in others and all(x in every_name or x.isdecimal() for x in pieces):
            text = f'there is no name "{name[:80]}". To subtract, put a space on each side of the -'
            raise BadFormula(text)
        if name not in others and self.is_a_choice(name):
            raise BadFormula(f"a word goes in single quotes: '{name}'")
        known(name, every_name, "name")
        if name == "rival" and all(min(x.players) > 2 for x in self.game.scenarios):
            raise BadFormula('"rival" needs a game of two factions')
        self.seen.others.add(name)
        return others[name]

    def is_a_choice(self, name: str) -> bool:
        choices = [each.choices for each in self.game.tracks]
        choices += [each.choices for each in self.game.options]
        choices += [each.choices for each in self.game.relations.values()]
        return any(name in map(as_name, words) for words in choices)

    def other_names(self) -> dict[str, Kind]:
        """List the names that are not locals, columns or tracks. A later one hides an earlier."""
        found = {"each": Kind("faction", self.factions)}
        found |= {seat.id: Kind("word", [seat.id]) for seat in self.game.seats}
        found |= {side.id: Kind("word", [side.id]) for side in self.game.sides}
        found |= {faction: Kind("faction", [faction]) for faction in self.factions}
        for key in reversed(self.rows):
            found[key] = found["row"] = Kind("row", vocabulary.row_lists(self.game)[key], key)
        found |= dict.fromkeys(("actor", "active", "rival"), Kind("faction", self.factions))
        found["turn"] = spanning([1, max(each.last_turn for each in self.game.scenarios)])
        found["scenario"] = Kind("word", [each.id for each in self.game.scenarios])
        for option in self.game.options:
            is_number = all(choice.isdecimal() for choice in option.choices)
            as_words = Kind("word", option.choices)
            found[option.id] = spanning(map(int, option.choices)) if is_number else as_words
        return found

    def track(self, track: Track, owner: str | None) -> Kind:
        if track.secret and not (self.is_private and owner == ""):
            raise BadFormula(f'"{track.id}" will not do here, since it is a secret')
        if owner and owner not in (track.factions or [owner]):
            raise BadFormula(f'"{owner}" has no track "{track.id}"')
        self.seen.tracks.add(track.id)
        if owner == "" and not track.table:
            self.seen.own_tracks.add(track.id)
        if track.choices:
            return Kind("word", track.choices)
        ends: list[Number] = [0] if track.factions or track.scenarios or track.optional else []
        for holder in [owner] if owner else self.factions:
            lowest = track.lowest(holder)
            highest = track.highest(holder)
            ends.append(NUMBER.low if lowest is None else lowest)
            ends.append(NUMBER.high if highest is None else highest)
        if track.rows or (owner == "" and not track.table and not self.has_faction):  # a total
            return NUMBER._replace(low=0) if min(ends) >= 0 else NUMBER
        return spanning(ends)

    # Functions

    def call(self, name: str, values: Sequence[ast.expr]) -> Kind:
        of_parts = vocabulary.functions(self.game)
        if known(name, [*USES, *of_parts], "function") in of_parts:
            first = id_in(values[0]) if values else ""
            signature = of_parts[name][known(first, of_parts[name], f"id for {name}() called")]
            if len(values) != len(signature.takes) + 1:
                raise BadFormula(f"{name}() takes {len(signature.takes) + 1} values")
            for value, wanted in zip(values[1:], signature.takes, strict=True):
                require(self.kind(value), wanted)
            return signature.gives
        counts, example = USES[name]
        if len(values) not in counts:
            raise BadFormula(f"{name}() is written as in {example}")
        if name in ("side", "side_total") and not self.game.sides:
            raise BadFormula(f'{name}() needs the game to have "sides"')
        match name:
            case "min" | "max":
                kinds = [self.number(value) for value in values]
                pick = min if name == "min" else max
                return spanning([pick(x.low for x in kinds), pick(x.high for x in kinds)])
            case "abs":
                kind = self.number(values[0])
                return spanning([0, max(-kind.low, kind.high)])
            case "round_up" | "round_down":
                return at_the_ends(formulas.ROUNDINGS[name], self.number(values[0]))
            case "total" | "highest" | "lowest" | "seat_total" | "side_total":
                if name in ("seat_total", "side_total"):
                    self.seen.others.add("actor")
                return self.total_of(id_in(values[0]))
            case "side":
                require(self.kind(values[0]), Kind("faction", self.factions))
                alone = [each for each in self.factions if not self.game.side_of(each)]
                return Kind("word", [*(side.id for side in self.game.sides), *alone, "none"])
            case "plays":
                require(self.kind(values[0]), Kind("faction", self.factions))
                return Kind("word", [*(seat.id for seat in self.game.seats), *self.factions])
            case "lookup":
                return self.look_up(*values)
        return self.over_rows(name, *values)

    def over_rows(self, name: str, table: ast.expr, each: ast.expr) -> Kind:
        key = known(id_in(table), vocabulary.row_lists(self.game), "table")
        if len(self.rows) >= MOST_NESTED_COUNTS:
            raise BadFormula(
                f"a formula can go over the rows of {MOST_NESTED_COUNTS} tables at once"
            )
        replace(self, rows=(key, *self.rows)).number(each)
        return NUMBER._replace(low=0) if name == "count" else NUMBER

    def look_up(self, table: ast.expr, row: ast.expr, column: ast.expr | None = None) -> Kind:
        key = known(id_in(table), self.game.tables, "table")
        printed = self.game.tables[key]
        check_rows(key, printed, self.kind(row))
        headings = printed.columns
        if column is None:
            headings = [formulas.usual_column(headings, x.id, x.name) for x in self.game.factions]
            if len(set(headings)) > 1:
                self.seen.others.add("actor")
        elif (picked := self.kind(column)).sort != "number":
            require(picked, Kind("word", headings))
            named = {as_name(word) for word in picked.words}
            headings = [each for each in headings if as_name(each) in named or not named]
        cells = (printed.cell(row, heading) for row in printed.rows for heading in headings)
        return vocabulary.kind_of_cells(cells)


def check_rows(key: str, printed: PrintedTable, picked: Kind) -> None:
    """Refuse a look-up in a table that lacks a row which may be asked for."""
    if picked.sort != "number":
        require(picked, WORD._replace(words=printed.rows))
        rows = {as_name(row) for row in printed.rows}
        for word in picked.words if picked.sort == "word" else ():
            if word and as_name(word) not in rows:
                raise BadFormula(f'the table "{key}" has no row "{word[:80]}"')
        return
    ranges = [bands.numbers_in(row) for row in printed.rows]
    if not all(ranges):
        raise BadFormula(f'a number picks a row of "{key}", so each is like "3", "4-6" or "11+"')
    for before, after in pairwise(ranges):
        if before.stop != after.start:
            raise BadFormula(f'the rows of "{key}" must rise with no gap after {before[-1]}')
