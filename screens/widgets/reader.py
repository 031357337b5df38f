"""A panel of text that scrolls."""

from collections.abc import Callable

from textual.content import Content
from textual.geometry import Offset

from screens.text import styled
from screens.widgets.binding import bind
from screens.widgets.lines import Lines

FAR = 10**6  # lines
AROUND = 4  # lines of the title bar, the foot and its frame


class Reader(Lines, can_focus=True):
    BINDINGS = [
        bind("up", "roll(-1)", "Scroll up", "scroll", id="reader.up", shown_as="↑↓"),
        bind("down", "roll(1)", "Scroll down", id="reader.down"),
        bind("pageup", "turn(-1)", "A page up", id="reader.page-up"),
        bind("pagedown", "turn(1)", "A page down", id="reader.page-down"),
        bind("home", f"roll(-{FAR})", "To the start", id="reader.start"),
        bind("end", f"roll({FAR})", "To the end", id="reader.end"),
    ]

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.heading: Content | str = ""
        self.source: Callable[[int], list[Content]] = lambda width: []
        self.top = 0

    def start(self, heading: str, source: Callable[[int], list[Content]]) -> None:
        """Show a text from its top. `source` returns all its lines for a width."""
        self.heading = heading
        self.source = source
        self.top = 0

    def draw(self, width: int, height: int) -> list[Content]:
        lines = self.source(width)
        self.top = max(0, min(self.top, len(lines) - height))
        shown = range(self.top, min(len(lines), self.top + height))
        self.caption(self.heading, styled.place_note(shown, len(lines)))
        return lines[shown.start : shown.stop]

    def cursor(self) -> Offset:
        return self.content_region.offset

    def action_roll(self, lines: int) -> None:
        last = len(self.source(self.size.width or self.app.size.width)) - self.size.height
        self.top = max(0, min(self.top + lines, last))

    def action_turn(self, pages: int) -> None:
        height = self.size.height or self.app.size.height - AROUND  # typed ahead of its layout
        self.action_roll(pages * max(1, height - 2))
