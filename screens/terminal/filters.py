"""The filter that every widget's lines pass through on their way to the terminal."""

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from screens.text.glyphs import needs_ascii, plainly
from screens.text.safe import steady


class Sendable(LineFilter):
    """Removes control characters, and draws with ASCII on a terminal that needs it."""

    def __init__(self) -> None:
        super().__init__()
        self.is_ascii = needs_ascii()

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        safe = (Segment(self.sendable(each.text), each.style) for each in segments)
        return list(Segment.simplify(safe))

    def sendable(self, text: str) -> str:
        """Make the text safe and keep its width, since the line is laid out already."""
        safe = plainly(steady(text)) if self.is_ascii else steady(text)
        return text if safe == text else set_cell_size(safe, cell_len(text))
