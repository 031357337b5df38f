"""The base of screens that are one panel of text."""

from textual.app import ComposeResult
from textual.widget import Widget

from screens.shell.base import TrackerScreen
from screens.widgets.reader import Reader


class ReaderScreen(TrackerScreen):
    """A subclass gives `reader` its heading and its lines. The arrows and page keys scroll it."""

    def __init__(self) -> None:
        super().__init__()
        self.reader = Reader()

    def body(self) -> ComposeResult:
        yield self.reader

    def focus_place(self) -> Widget | None:
        return self.reader

    def action_page_down(self) -> None:
        self.reader.action_turn(1)
