"""Mistakes in a track's limits, owner and sum, and in anything that names a track."""

from collections.abc import Iterator

from data import bands, sums
from data.format.formulas import Formula
from data.mistakes import Mistake, Parts, Where, unknown
from data.rule_parts import Term
from data.schema import Game, PrintedTable, Track

FLAWS = {  # by the key of a track that has it
    "choices": "holds words",
    "rows": "is kept by place",
    "secret": "is a secret",
    "optional": "may be blank",
    "table": "belongs to the table",
    "sum": "is worked out from others",
}
NO_PLAIN_NUMBER = ("choices", "rows", "secret", "optional")
NOT_FOR_THE_TABLE = ("factions", "secret", "rows", "of", "optional")
NOT_FOR_A_SUM = ("choices", "secret", "optional", "start")


def unfit(where: Where, key: str | None, parts: Parts, *barred: str) -> Iterator[Mistake]:
    """Report a named track that is unknown, or that has any of the barred keys."""
    yield from unknown(where, [key], parts.tracks, "track")
    if key in parts.tracks:
        for flaw in barred:
            if getattr(parts.tracks[key], flaw):
                yield Mistake(where, f'"{key}" will not do here, since it {FLAWS[flaw]}')
                return


def track_mistakes(game: Game, parts: Parts) -> Iterator[Mistake]:
    for position, track in enumerate(game.tracks):
        yield from in_track(("tracks", position), track, parts)
    positions = {track.id: position for position, track in enumerate(game.tracks)}
    for circle in sums.circles(parts.tracks, game):
        text = f"it is worked out from itself: {' needs '.join(circle)}"
        key = "sum" if parts.tracks[circle[0]].formula is None else "formula"
        yield Mistake(("tracks", positions[circle[0]], key), text)


def in_track(where: Where, track: Track, parts: Parts) -> Iterator[Mistake]:
    for key in sorted(track.model_fields_set):
        value = getattr(track, key)
        place = (*where, key)
        if isinstance(value, dict) and key in ("min", "max"):
            yield from unknown(place, value, track.factions or parts.factions, "faction")
        if track.table and isinstance(value, dict) and key in ("start", "min", "max"):
            yield Mistake(place, "a track of the table takes one value here")
        if track.table and value and key in NOT_FOR_THE_TABLE:
            advice = ". Make one track for each row" if key == "rows" else ""
            yield Mistake(place, f"a track of the table cannot have this{advice}")
        if track.sum and value and key in NOT_FOR_A_SUM:
            how = "sum" if track.formula is None else "formula"
            yield Mistake(place, f"a track with a {how} cannot have this")
    if track.formula is None:
        for position, term in enumerate(track.sum):
            yield from in_term((*where, "sum", position), term, parts)
            yield from in_formula((*where, "sum", position), term.formula, track, parts)
    elif track.sum == [Term(formula=track.formula)]:
        yield from in_formula((*where, "formula"), track.formula, track, parts)
    else:
        yield Mistake((*where, "formula"), 'give either "formula" or "sum"')


def in_formula(
    where: Where, formula: Formula | None, track: Track, parts: Parts
) -> Iterator[Mistake]:
    from data.format.formula_mistakes import lasting_formula_mistakes  # only game files have any

    return lasting_formula_mistakes(
        where, formula, parts.game, has_faction=not track.table, rows=track.rows
    )


def in_term(where: Where, term: Term, parts: Parts) -> Iterator[Mistake]:
    yield from unknown((*where, "factions"), term.factions, parts.factions, "faction")
    if [term.track, term.amount, term.formula].count(None) != 2:
        yield Mistake(where, 'give one of "track", "amount" and "formula"')
    if term.table is None:
        yield from unfit((*where, "track"), term.track, parts, "secret", "choices")
        if term.column:
            yield Mistake((*where, "column"), 'it needs "table"')
        return
    yield from unfit((*where, "track"), term.track, parts, "secret")
    yield from unknown((*where, "table"), [term.table], parts.tables, "table")
    if term.track is None:
        yield Mistake((*where, "table"), 'it needs "track", whose value picks the row')
    elif term.table in parts.tables and term.track in parts.tracks:
        printed = parts.tables[term.table]
        yield from unknown((*where, "column"), [term.column], printed.columns, "column")
        rows = ("tables", term.table, "rows")
        yield from in_look_up(rows, printed, parts.tracks[term.track], term.column)


def in_look_up(
    where: Where, printed: PrintedTable, track: Track, column: str | None
) -> Iterator[Mistake]:
    if track.choices:
        for choice in track.choices:
            if choice not in printed.rows:
                yield Mistake(where, f'it has no row "{choice}", which "{track.id}" can be')
    else:
        yield from in_bands(where, printed, "a row that is looked up is a number or range")
    for row, cells in printed.rows.items():
        for heading, cell in zip(printed.columns, cells, strict=False):
            if isinstance(cell, str) and column in (None, heading):
                yield Mistake((*where, row), f'"{cell[:80]}" is not a number, and a sum reads it')


def in_bands(
    where: Where, printed: PrintedTable, rule: str, start: int | None = None
) -> Iterator[Mistake]:
    """Find gaps and overlaps between the rows. The first may begin lower than `start`."""
    for position, row in enumerate(printed.rows):
        numbers = bands.numbers_in(row)
        if not numbers:
            yield Mistake((*where, row), f'{rule}, such as "3", "4-6" or "11+"')
            return
        leaves_gap = start is not None and numbers.start > start
        overlaps = start is not None and numbers.start < start and position > 0
        if leaves_gap or overlaps:
            text = f"the rows must leave no gap: this one should start at {start}"
            yield Mistake((*where, row), text)
        start = numbers.stop
