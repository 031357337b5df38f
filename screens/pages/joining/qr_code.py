"""A QR code, drawn with two of its rows to a line."""

from collections.abc import Sequence

from textual.content import Content
from textual.filter import LineFilter

from screens.text import styled
from screens.widgets.pane import Drawing

QUIET_ZONES = (4, 3, 2)  # modules of white around the code: the standard's, down to what scans
INK = {"1": "#000000", "0": "#ffffff"}


def with_quiet_zone(rows: Sequence[str], width: int, height: int) -> list[str]:
    """Add the widest white border that fits so many columns and lines. Empty if none does."""
    for zone in QUIET_ZONES:
        side = len(rows) + 2 * zone
        if rows and side <= min(width, 2 * height):
            blank = ["0" * side] * zone
            return [*blank, *(row.center(side, "0") for row in rows), *blank, "0" * side]
    return []


class QrCode(Drawing[list[str]]):
    """Draws rows of "1" for black and "0" for white."""

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Stay black on white even under NO_COLOR, since many cameras read nothing else."""
        return []

    def draw(self, width: int, height: int) -> list[Content]:
        rows = self.data
        pairs = zip(rows[::2], rows[1::2], strict=False)
        return [styled.line(*map(cell, upper, lower)) for upper, lower in pairs]


def cell(upper: str, lower: str) -> Content:
    """Fill with the background where possible, since a font's blocks may leave gaps."""
    return styled.span(" " if upper == lower else "▄", f"{INK[lower]} on {INK[upper]}")
