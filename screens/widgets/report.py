"""A table of rows in any width. Nothing is cut: long cells run on, and columns go on below."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from textual.content import Content

from screens.text import styled
from screens.text.styled import BOLD, PLAIN, span
from tracker.rules.game import Report
from tracker.state.table import Table

GAP = 2
BETWEEN_TABLES = 4
LONGEST_WORD = 16  # a longer one may be broken
NARROWEST_PROSE = 12
FIGURE = re.compile(r"[-+]?\d+\.\d+|[-+]\d+|\d+%|(\d+h )?\d+m|\d+s")


@dataclass
class Column:
    cells: list[Content]  # the heading first
    has_figures: bool
    width: int
    least: int  # the width that it can be wrapped to

    def lines(self, row: int) -> list[Content]:
        lines = styled.wrap(self.cells[row], self.width)
        if self.has_figures:
            return [each.pad_left(self.width - each.cell_length) for each in lines]
        return lines


def report_lines(report: Report, table: Table, width: int) -> list[Content]:
    """Draw a report's headings and rows, without its name or description."""
    return table_lines([report.columns, *report.rows], table, width)


def table_lines(rows: Sequence[Sequence[object]], table: Table, width: int) -> list[Content]:
    """Draw a table whose first row holds the headings. Factions' names get their colours."""
    tints = {table.name(faction): styled.tint(table, faction) for faction in table.factions}
    return tinted_lines(rows, tints, width)


def tinted_lines(
    rows: Sequence[Sequence[object]], tints: dict[str, str], width: int
) -> list[Content]:
    """Draw a table, styling any cell whose text is a key of `tints`."""
    columns = [column_of(cells, tints) for cells in zip_longest(*rows, fillvalue="")]
    columns = [column for column in columns if column.width]
    if not columns:
        return []
    for gap in (GAP, 1):
        if extent([column.width for column in columns], gap) <= width:
            return block_lines(columns, gap)
    lines: list[Content] = []
    for block in blocks(columns, width):
        narrow(block, width)
        lines += [styled.BLANK, *block_lines(block, GAP)]
    return lines[1:]


def column_of(values: Sequence[object], tints: dict[str, str]) -> Column:
    heading, *rest = map(str, values)
    cells = [span(heading, f"{tints.get(heading, PLAIN)} {BOLD}".strip())]
    cells += [span(each, tints.get(each.strip(), PLAIN)) for each in rest]
    width = max(cell.cell_length for cell in cells)
    words = (span(word).cell_length for cell in cells for word in cell.plain.split())
    least = min(max(words, default=0), LONGEST_WORD)
    prose = max((cell.cell_length for cell in cells[1:]), default=0)
    has_figures = any(type(each) is int or FIGURE.fullmatch(str(each)) for each in values[1:])
    return Column(cells, has_figures, width, max(least, min(prose, NARROWEST_PROSE)))


def extent(widths: Sequence[int], gap: int = GAP) -> int:
    return sum(widths) + gap * (len(widths) - 1)


def blocks(columns: list[Column], width: int) -> list[list[Column]]:
    """Split the columns into blocks that fit the width. Each block repeats the first column."""
    first, *rest = columns
    found = [[first]]
    for column in rest:
        wanted = extent([each.least for each in (*found[-1], column)])
        if wanted > width and len(found[-1]) > 1:
            found.append([first])
        found[-1].append(column)
    return found


def narrow(block: list[Column], width: int) -> None:
    """Narrow a block to the width, taking from its widest column first."""
    for _ in range(extent([column.width for column in block]) - width):
        yielding = [column for column in block if column.width > column.least] or block
        widest = max(yielding, key=lambda column: column.width)
        widest.width = max(2, widest.width - 1)


def block_lines(block: list[Column], gap: int) -> list[Content]:
    lines = []
    for row in range(len(block[0].cells)):
        cells = [column.lines(row) for column in block]
        for parts in zip_longest(*cells, fillvalue=styled.BLANK):
            fitted = (styled.fit(part, each.width) for part, each in zip(parts, block, strict=True))
            lines.append(span(" " * gap).join(fitted).rstrip())
        if row and not any(cells):
            lines.append(styled.BLANK)
    return lines


def side_by_side(tables: Sequence[list[Content]], width: int) -> list[Content]:
    """Put as many tables side by side as fit, and the rest below."""
    rows: list[list[Content]] = []
    for lines in tables:
        taken = widest_line(rows[-1]) + BETWEEN_TABLES if rows else width
        if taken + widest_line(lines) <= width:
            pairs = zip_longest(rows[-1], lines, fillvalue=styled.BLANK)
            rows[-1] = [styled.line(styled.fit(left, taken), right) for left, right in pairs]
        else:
            rows.append(lines)
    return styled.paragraphs(rows)


def widest_line(lines: list[Content]) -> int:
    return max(line.cell_length for line in lines)
