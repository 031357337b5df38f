"""At the foot of the board: earlier rounds, the results table, and the chance of each loss."""

from itertools import zip_longest

from textual.content import Content

from screens.text import styled
from screens.text.styled import BOLD, DIM, PLAIN, span
from screens.widgets.board.showing import BoardPart, Showing
from tracker.rules.odds import percent
from tracker.state.board import Lookup, Round
from tracker.views.prospects import Spread

MARKED = "reverse"
LEAST_SHOWN = 0.005  # a chance below this has no row in a chart
NARROWEST_CHART = 20


class Course(BoardPart):
    def draw(self, width: int, height: int) -> list[Content]:
        """The charts are drawn only where they fit whole."""
        showing = self.showing
        lookup = showing.board.lookup
        if showing.about:
            return styled.at_most(styled.wrap(showing.about, width, DIM), height, width)
        if lookup:
            lines = table_lines(lookup, width, height)
        else:
            lines = round_lines(showing, width, height)
        if 0 < len(lines) < height - 1:
            lines.insert(0, styled.BLANK)
        if spreads := open_spreads(showing):
            more = [styled.BLANK, *charts(spreads, width)]
            if len(lines) + len(more) <= height:
                lines += more
        return lines


def has_record(showing: Showing) -> bool:
    """Whether there is more to draw than a low window can do without."""
    return bool(showing.board.lookup or earlier_rounds(showing))


def is_empty(showing: Showing) -> bool:
    return not (showing.about or has_record(showing) or open_spreads(showing))


def open_spreads(showing: Showing) -> list[Spread]:
    prospects = showing.prospects
    return prospects.spreads if prospects and not prospects.is_settled else []


def charts(spreads: list[Spread], width: int) -> list[Content]:
    """Side by side."""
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


def earlier_rounds(showing: Showing) -> list[Round]:
    """The one in hand is on the two sides, until the battle is over."""
    board = showing.board
    if showing.is_over:
        return board.rounds
    return [each for each in board.rounds if each.number != board.round]


def round_lines(showing: Showing, width: int, height: int) -> list[Content]:
    """The latest first."""
    lines = []
    for fought in reversed(earlier_rounds(showing)):
        scored, taken = fought.hits
        attackers, defenders = (left or "nothing" for left in fought.left)
        said = styled.line(
            span(f"Round {fought.number}", BOLD),
            f"  hits {scored} to {taken}, leaving ",
            span(attackers, showing.tint("attacker")),
            " against ",
            span(defenders, showing.tint("defender")),
        )
        lines += styled.wrap(said, width, indent=2)
    return styled.at_most(lines, height, width)


def table_lines(lookup: Lookup, width: int, height: int) -> list[Content]:
    """The whole table. With less room, its heading and then the battle's column on its side."""
    columns = columns_in_view(lookup, width)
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


def columns_in_view(lookup: Lookup, width: int) -> list[int]:
    """Those that are farthest from the battle's give way."""
    fought_on = lookup.columns.index(lookup.column)
    shown = list(range(len(lookup.columns)))
    room = width - label_width(lookup)
    while len(shown) > 1 and sum(column_width(lookup, at) + 2 for at in shown) > room:
        shown.remove(max(shown, key=lambda at: abs(at - fought_on)))
    return shown


def table_row(lookup: Lookup, row: str | None, columns: list[int]) -> Content:
    """With no row, the heading. Brackets mark the battle's column there, and then its cell."""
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
