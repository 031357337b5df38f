"""A whole screen of text to read."""

from collections.abc import Callable
from typing import Self

from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget

from screens.base import TrackerScreen
from screens.keys import bind
from screens.widgets.reader import Reader


class PageScreen(TrackerScreen):
    """It keeps the title bar of the screen that it was opened from."""

    BINDINGS = [
        bind("space", "page_down", "A page down", "page down", id="page.down"),
        bind("enter", "back", "Back", id="page.close"),
    ]
    FOOTER = ["reader.up", "page.down", "back"]
    name_in_words = "Reading"
    origin: TrackerScreen

    def __init__(self) -> None:
        super().__init__()
        self.reader = Reader()

    def show(
        self, origin: TrackerScreen, title: str, source: Callable[[int], list[Content]]
    ) -> Self:
        self.origin = origin
        self.holds_typing = origin.holds_typing
        self.reader.start(title, source)
        return self

    def body(self) -> ComposeResult:
        yield self.reader

    def heading(self, width: int) -> Content:
        return self.origin.heading(width)

    def focus_place(self) -> Widget:
        return self.reader

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "settings"

    def action_page_down(self) -> None:
        self.reader.action_turn(1)

    def action_help(self) -> None:
        """The key that opens the help closes it, and any other page."""
        self.action_back()
