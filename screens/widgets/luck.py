"""Each faction's dice against their average."""

from collections.abc import Sequence
from itertools import compress

from textual.content import Content

from screens.text import styled
from screens.text.styled import DIM, span
from screens.widgets.report import table_lines
from tracker.state.table import Table
from tracker.views.history import LUCK_COLUMNS, Luck

FULL_BAR = 3  # standard deviations
SHORTEST_ARM = 6
LONGEST_ARM = 18
LEFT_OUT_IN_TURN = ((), ("Difference",), ("Difference", "Dice"), ("Difference", "Dice", "Dice ran"))


def luck_lines(luck: Sequence[Luck], table: Table, width: int) -> list[Content]:
    """Draw the figures and, if there is room, a bar to the left or right of the average."""
    lines = figures(luck, table, width)
    used = max(line.cell_length for line in lines) + 2
    arm = min(LONGEST_ARM, (width - used - 1) // 2)
    if arm < SHORTEST_ARM or len(lines) != len(luck) + 1:
        return lines
    bars = [span(f"{'low':>{arm}} high", DIM), *(bar(each, table, arm) for each in luck)]
    return [
        styled.line(styled.fit(line, used), each) for line, each in zip(lines, bars, strict=True)
    ]


def figures(luck: Sequence[Luck], table: Table, width: int) -> list[Content]:
    """Draw the table of luck, dropping columns until each faction fits on one line."""
    rows = [LUCK_COLUMNS, *(each.row(table) for each in luck)]
    for left_out in LEFT_OUT_IN_TURN:
        kept = [name not in left_out for name in LUCK_COLUMNS]
        lines = table_lines([list(compress(row, kept)) for row in rows], table, width)
        if len(lines) == len(rows):
            break
    return lines


def bar(luck: Luck, table: Table, arm: int) -> Content:
    length = min(arm, round(abs(luck.deviations) * arm / FULL_BAR))
    drawn = span("■" * length, styled.tint(table, luck.faction))
    middle = span("│", DIM)
    if luck.deviations < 0:
        return styled.line(drawn.pad_left(arm - length), middle)
    return styled.line(middle.pad_left(arm), drawn)
