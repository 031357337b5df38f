"""At the foot of the board: earlier rounds, the results table, and the chance of each loss."""

from itertools import zip_longest

from textual.content import Content

from screens.text import styled
from screens.text.styled import BOLD, DIM, PLAIN, span
from screens.widgets.board.state import BoardPart, BoardState
from screens.widgets.game_panel import listing_lines
from tracker.rules.game import Listing
from tracker.rules.odds import percent
from tracker.state.board import Lookup, Round
from tracker.views.prospects import Spread

MARKED = "reverse"
LEAST_SHOWN = 0.005  # a chance below this has no row in a chart
NARROWEST_CHART = 20


class BattleRecord(BoardPart):
    def draw(self, width: int, height: int) -> list[Content]:
        """Draw the results table or the earlier rounds, and the loss charts if they fit whole."""
        state = self.state
        lookup = state.board.lookup
        if state.about:
            return styled.at_most(styled.wrap(state.about, width, DIM), height, width)
        if state.notes and state.notes.lines:
            return note_lines(state, state.notes, width, height)
        lines = table_lines(lookup, width, height) if lookup else round_lines(state, width, height)
        if 0 < len(lines) < height - 1:
            lines.insert(0, styled.BLANK)
        if spreads := open_spreads(state):
            more = [styled.BLANK, *charts(spreads, width)]
            if len(lines) + len(more) <= height:
                lines += more
        return lines


def note_lines(state: BoardState, notes: Listing, width: int, height: int) -> list[Content]:
    """Draw what the game knows of the sides, under its name if there is room for that."""
    lines = listing_lines(notes, state.table, width)
    if len(lines) < height:
        lines.insert(0, span(notes.name, BOLD))
    return styled.at_most(lines, height, width)


def has_notes(state: BoardState) -> bool:
    return bool(state.notes and state.notes.lines)


def has_record(state: BoardState) -> bool:
    """Whether there is a results table or an earlier round, which even a low window shows."""
    return bool(state.board.lookup or earlier_rounds(state))


def is_empty(state: BoardState) -> bool:
    return not (state.about or has_notes(state) or has_record(state) or open_spreads(state))


def open_spreads(state: BoardState) -> list[Spread]:
    prospects = state.prospects
    return prospects.spreads if prospects and not prospects.is_settled else []


def charts(spreads: list[Spread], width: int) -> list[Content]:
    """Draw the charts side by side."""
    shown = spreads[: width // NARROWEST_CHART]
    each_width = (width + 2) // max(2, len(shown))
    columns = [chart(spread, each_width - 3) for spread in shown]
    rows = zip_longest(*columns, fillvalue=styled.BLANK)
    return [styled.line(*(styled.fit(part, each_width) for part in row))[:width] for row in rows]


def chart(spread: Spread, width: int) -> list[Content]:
    lines = [span(spread.label, BOLD)]
    for value, chance in sorted(spread.chances.items()):
        if chance >= LEAST_SHOWN:
            bar = span("■" * round(chance * (width - 10)), DIM)
            lines.append(styled.line(f"{value:>2} {percent(chance):>6} ", bar))
    return lines


def earlier_rounds(state: BoardState) -> list[Round]:
    """List the rounds that are over. The current one is drawn on the two sides instead."""
    board = state.board
    if state.is_over:
        return board.rounds
    return [each for each in board.rounds if each.number != board.round]


def round_lines(state: BoardState, width: int, height: int) -> list[Content]:
    """Draw a line for each earlier round, the latest first."""
    lines = []
    for fought in reversed(earlier_rounds(state)):
        scored, taken = fought.hits
        attackers, defenders = (left or "nothing" for left in fought.left)
        said = styled.line(
            span(f"Round {fought.number}", BOLD),
            f"  hits {scored} to {taken}, leaving ",
            span(attackers, state.tint("attacker")),
            " against ",
            span(defenders, state.tint("defender")),
        )
        lines += styled.wrap(said, width, indent=2)
    return styled.at_most(lines, height, width)


def table_lines(lookup: Lookup, width: int, height: int) -> list[Content]:
    """Draw the results table, or just the battle's column, sideways, if room is short."""
    widths = {name: column_width(lookup, at) for at, name in enumerate(lookup.columns)}
    in_view = styled.columns_in_view(widths, lookup.column, width - label_width(lookup))
    columns = list(map(lookup.columns.index, in_view))
    heading = table_row(lookup, None, columns)
    if len(lookup.rows) < height:
        return [heading, *(table_row(lookup, row, columns) for row in lookup.rows)]
    at = lookup.columns.index(lookup.column)
    cells = []
    for row, results in lookup.rows.items():
        said = f"{row}: {results[at]}"
        cells.append(span(f"[{said}]", MARKED) if row == lookup.row else span(said))
    sideways = styled.flow([span(f"At {lookup.column}", BOLD), *cells], width)
    lines = [heading, *sideways] if len(sideways) < height else sideways
    return styled.at_most(lines, height, width)


def column_width(lookup: Lookup, at: int) -> int:
    cells = (lookup.columns[at], *(results[at] for results in lookup.rows.values()))
    return max(span(cell).cell_length for cell in cells)


def label_width(lookup: Lookup) -> int:
    return max(map(len, (lookup.corner, *lookup.rows)))


def table_row(lookup: Lookup, row: str | None, columns: list[int]) -> Content:
    """Draw a row, or the heading if `row` is None. Brackets mark the battle's column and cell."""
    cells = lookup.columns if row is None else lookup.rows[row]
    is_rolled = row is not None and row == lookup.row
    parts = [span((row or lookup.corner).rjust(label_width(lookup)), BOLD if is_rolled else DIM)]
    for at in columns:
        cell = cells[at].center(column_width(lookup, at))
        is_fought_on = lookup.columns[at] == lookup.column
        if is_fought_on and (row is None or is_rolled):
            parts.append(span(f"[{cell}]", MARKED))
        else:
            parts.append(span(f" {cell} ", PLAIN if is_fought_on else DIM))
    return styled.line(*parts)
