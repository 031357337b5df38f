"""A printed table with one cell marked, cut to the room there is around that cell."""

from textual.content import Content

from screens.text import styled
from screens.text.styled import BOLD, DIM, span
from tracker.state.narration import Place
from tracker.state.table import Table


def marked_table(table: Table, marked: Place, width: int, height: int) -> list[Content]:
    key, at_row, at_column = marked
    printed = table.printed(key)
    names = list(printed.rows)
    rows = [names[n] for n in styled.window(len(names), names.index(at_row), max(1, height - 1))]
    columns = list(printed.columns)
    cells = {(row, each): str(table.cell(key, row, each)) for row in rows for each in columns}
    widths = {each: max(len(each), *(len(cells[row, each]) for row in rows)) for each in columns}
    label_width = max(len(printed.heading), *map(len, rows))
    columns = styled.columns_in_view(widths, at_column, width - label_width)

    heading = [span(printed.heading.ljust(label_width), DIM)]
    for column in columns:
        heading.append(span(f" {column:>{widths[column]}} ", BOLD if column == at_column else DIM))
    lines = [styled.line(*heading)]
    for row in rows:
        parts = [span(row.ljust(label_width), BOLD if row == at_row else DIM)]
        for column in columns:
            is_marked = (row, column) == (at_row, at_column)
            parts.append(styled.bracketed(cells[row, column].rjust(widths[column]), is_marked))
        lines.append(styled.line(*parts))
    return lines
