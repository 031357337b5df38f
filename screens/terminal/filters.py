"""The last step before the terminal, for every widget's lines."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from screens.glyphs import needs_ascii, plainly
from screens.safe import steady


class Sendable(LineFilter):
    """Takes out what a terminal would obey, and draws with ASCII where it has nothing else."""

    def __init__(self) -> None:
        super().__init__()
        self.is_ascii = needs_ascii()

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        texts = [steady(segment.text) for segment in segments]
        if self.is_ascii:
            texts = [plainly(text) for text in texts]
        safe = (Segment(text, old.style) for text, old in zip(texts, segments, strict=True))
        return list(Segment.simplify(safe))
