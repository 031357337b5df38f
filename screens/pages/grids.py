"""A printed table with one cell marked, cut to the room there is around that cell."""

from screens import ink
from screens.ink import BOLD, DIM, PLAIN, Line, span
from screens.pages.cells import bracketed
from tracker.state.table import Table


def marked_grid(table: Table, marked: tuple[str, str, str], width: int, height: int) -> list[Line]:
    key, at_row, at_column = marked
    grid = table.printed(key)
    names = list(grid.rows)
    rows = [names[n] for n in ink.window(len(names), names.index(at_row), max(1, height - 1))]
    cells = {(row, c): str(table.cell(key, row, c)) for row in rows for c in grid.columns}
    widths = {c: max(len(c), *(len(cells[row, c]) for row in rows)) for c in grid.columns}
    label, columns = max(len(grid.heading), *map(len, rows)), list(grid.columns)
    while len(columns) > 1 and label + sum(widths[c] + 2 for c in columns) > width:
        columns.pop(0 if columns.index(at_column) > len(columns) // 2 else -1)
    heading = [span(f" {c:>{widths[c]}} ", BOLD if c == at_column else DIM) for c in columns]
    lines = [[span(grid.heading.ljust(label), DIM), *heading]]
    for row in rows:
        line = [span(row.ljust(label), BOLD if row == at_row else DIM)]
        for column in columns:
            text = cells[row, column].rjust(widths[column])
            line += bracketed(text, (row, column) == (at_row, at_column), PLAIN)
        lines.append(line)
    return lines
