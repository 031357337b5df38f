"""Draws a chart as a grid or as a track of boxes, and the list that a value is chosen from."""

from itertools import zip_longest

from textual.content import Content

from screens.text import styled
from screens.text.styled import BOLD, DIM, GOOD, PLAIN, span
from tracker.forms.cell_grid import CellGrid
from tracker.forms.cell_list import CellList
from tracker.rules.printed_tables import END
from tracker.state.narration import Place
from tracker.state.table import UNKNOWN

NARROWEST_CELL = 2
NARROWEST_BOX = 4
LOWEST_BOX = 2  # lines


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


def track_lines(grid: CellGrid, width: int, shows_cursor: bool = True) -> list[Content]:
    """Draw the boxes that are copied so far and the next one, in as many rows as they need."""
    rows: list[list[list[Content]]] = [[]]
    for place in grid.reached():
        is_chosen = shows_cursor and place == grid.at and not grid.is_at_end
        if grid.cell(place) == END and not is_chosen:
            continue
        box = box_content(grid, place, is_chosen)
        if rows[-1] and sum(box_width(each) + 1 for each in [*rows[-1], box]) >= width:
            rows.append([])
        rows[-1].append(box)
    return [line for row in rows for line in row_of_boxes(row)]


def box_content(grid: CellGrid, place: Place, is_chosen: bool) -> list[Content]:
    assert grid.guide and grid.guide.box_lines
    cell = str(grid.cell(place))
    texts = [cell] if cell in (UNKNOWN, END) else grid.guide.box_lines(cell)
    style = GOOD if place in grid.typed else PLAIN
    return [styled.bracketed(place[1], is_chosen, DIM), *(span(text, style) for text in texts)]


def box_width(box: list[Content]) -> int:
    return max(NARROWEST_BOX, *(line.cell_length for line in box))


def row_of_boxes(boxes: list[list[Content]]) -> list[Content]:
    widths = [box_width(box) for box in boxes]
    rules = ["─" * width for width in widths]
    wall = span("│", DIM)
    lines = [span(f"┌{'┬'.join(rules)}┐", DIM)]
    for *texts, _ in zip_longest(*boxes, [styled.BLANK] * (LOWEST_BOX + 1), fillvalue=styled.BLANK):
        parts = (
            styled.fit(styled.centered(text, width), width)
            for text, width in zip(texts, widths, strict=True)
        )
        lines.append(styled.line(wall, wall.join(parts), wall))
    return [*lines, span(f"└{'┴'.join(rules)}┘", DIM)]


def choice_lines(choices: CellList, width: int, height: int) -> list[Content]:
    """Draw a question with its numbered answers, keeping the chosen one in view."""
    question = choices.question
    heading = styled.flow(
        filter(None, [span(question.text, BOLD), span(question.help, DIM)]), width
    )
    answers = [
        styled.marked(styled.key_hint(number, label), index == choices.at, width)
        for index, (number, label) in enumerate(choices.numbered.items())
    ]
    shown = styled.window(len(answers), choices.at or 0, max(1, height - len(heading)))
    return heading + answers[shown.start : shown.stop]
