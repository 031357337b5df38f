"""Each faction's dice against their average."""

from collections.abc import Sequence

from textual.content import Content

from screens import text
from screens.text import DIM, span
from screens.widgets.report import table_lines
from tracker.state.table import Table
from tracker.views.history import LUCK_COLUMNS, Luck

FULL_BAR = 3  # standard deviations
SHORTEST_ARM = 6
LONGEST_ARM = 18


def luck_lines(luck: Sequence[Luck], table: Table, width: int) -> list[Content]:
    """The figures, and where there is room a bar to the left or right of the average."""
    lines = table_lines([LUCK_COLUMNS, *(each.row(table) for each in luck)], table, width)
    used = max(line.cell_length for line in lines) + 2
    arm = min(LONGEST_ARM, (width - used - 1) // 2)
    if arm < SHORTEST_ARM or len(lines) != len(luck) + 1:
        return lines
    bars = [span(f"{'below':>{arm}} above", DIM), *(bar(each, table, arm) for each in luck)]
    return [text.line(text.fit(line, used), each) for line, each in zip(lines, bars, strict=True)]


def bar(luck: Luck, table: Table, arm: int) -> Content:
    length = min(arm, round(abs(luck.deviations) * arm / FULL_BAR))
    drawn = span("■" * length, text.tint(table, luck.faction))
    middle = span("│", DIM)
    if luck.deviations < 0:
        return text.line(drawn.pad_left(arm - length), middle)
    return text.line(middle.pad_left(arm), drawn)
