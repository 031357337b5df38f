"""Screens that are one panel of text."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.content import Content

from screens.shell.base import TrackerScreen
from screens.widgets.binding import bind
from screens.widgets.reader import Reader


class ReaderScreen(TrackerScreen):
    """A screen of one scrolling panel. A subclass gives `reader` its heading and lines."""

    def __init__(self) -> None:
        super().__init__()
        self.reader = Reader()
        self.main_widget = self.reader

    def body(self) -> ComposeResult:
        yield self.reader

    def action_page_down(self) -> None:
        self.reader.action_turn(1)


class TextScreen(ReaderScreen):
    """Shows any text, under the title bar of the screen that opened it."""

    BINDINGS = [
        bind("space", "page_down", "A page down", "page down", id="page.down"),
        bind("enter", "back", "Back", id="page.close"),
    ]
    FOOTER = ["reader.up", "page.down", "back"]
    name_in_words = "Reading"
    origin: TrackerScreen

    def start(self, title: str, source: Callable[[int], list[Content]]) -> None:
        """Show a text. `source` returns all its lines for a width."""
        self.origin = self.tracker.front
        self.holds_typing = self.origin.holds_typing
        self.reader.start(title, source)

    def heading(self, width: int) -> Content:
        return self.origin.heading(width)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "settings"

    def action_help(self) -> None:
        """Close the text, so that the key which opens the help also closes it."""
        self.action_back()
