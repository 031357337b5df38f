"""The grid's cells, cut to the room there is around the cursor."""

from textual.content import Content

from screens.text import styled
from screens.text.styled import BOLD, DIM, GOOD, PLAIN, span
from tracker.forms.cell_grid import CellGrid
from tracker.state.narration import Place
from tracker.state.table import UNKNOWN

NARROWEST_CELL = 2


def grid_lines(
    grid: CellGrid, typed: str, width: int, height: int
) -> tuple[list[Content], Content]:
    """Draw the cells in view, and return with them a note of what is out of view."""
    _, at_row, at_column = grid.at
    all_rows = list(grid.rows)
    window = styled.window(len(all_rows), all_rows.index(at_row), max(1, height - 1))
    labels = [grid.printed.corner, *grid.rows.values()]
    label_width = min(max(span(label).cell_length for label in labels), width // 2)
    room = width - label_width
    widths = {column: min(column_width(grid, column), room - 2) for column in grid.columns}
    columns = styled.columns_in_view(widths, at_column, room)

    heading = [styled.fit(span(grid.printed.corner, DIM), label_width)]
    for column in columns:
        style = BOLD if column == at_column else DIM
        heading.append(span(f" {aligned(column, widths[column])} ", style))
    lines = [styled.line(*heading)]
    for row in all_rows[window.start : window.stop]:
        parts = [styled.fit(span(grid.rows[row], BOLD if row == at_row else DIM), label_width)]
        parts += [
            drawn_cell(grid, (grid.key, row, column), typed, widths[column]) for column in columns
        ]
        lines.append(styled.line(*parts))

    notes = [styled.place_note(window, len(all_rows))]
    if len(columns) < len(grid.columns):
        notes.append(span(f"{len(columns)} of {len(grid.columns)} columns", DIM))
    return lines, styled.join(filter(None, notes))


def column_width(grid: CellGrid, column: str) -> int:
    cells = (grid.cell((grid.key, row, column)) for row in grid.rows)
    return max(NARROWEST_CELL, *(span(each).cell_length for each in (column, *cells)))


def aligned(cell: object, width: int) -> str:
    content = span(cell)
    return styled.fit(content.pad_left(max(0, width - content.cell_length)), width).plain


def drawn_cell(grid: CellGrid, place: Place, typed: str, width: int) -> Content:
    cell = grid.cell(place)
    style = GOOD if place in grid.typed else PLAIN
    is_chosen = place == grid.at and not grid.is_at_end
    if is_chosen and typed:
        cell = typed
    return styled.bracketed(aligned(cell, width), is_chosen, DIM if cell == UNKNOWN else style)
