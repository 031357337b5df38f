"""The one widget. Pages draw lines, and only those that differ are sent to the terminal."""

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from screens.glyphs import needs_ascii, plainly
from screens.ink import Line, fit


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self.ascii = needs_ascii()

    def show(self, lines: list[Line]) -> None:
        before, self.lines = self.lines, lines
        if len(before) != len(lines):
            self.refresh()
        elif rows := [y for y, line in enumerate(lines) if line != before[y]]:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in rows))

    def render_line(self, y: int) -> Strip:
        line = fit(self.lines[y] if y < len(self.lines) else [], self.size.width)
        if self.ascii:
            line = [Segment(plainly(part.text), part.style) for part in line]
        return Strip(Segment.simplify(line), self.size.width)
