"""A whole screen of text to read."""

from collections.abc import Callable
from typing import Self

from textual.content import Content

from screens.shell.base import TrackerScreen
from screens.shell.keys import bind
from screens.shell.reading import ReaderScreen


class PageScreen(ReaderScreen):
    """It keeps the title bar of the screen that it was opened from."""

    BINDINGS = [
        bind("space", "page_down", "A page down", "page down", id="page.down"),
        bind("enter", "back", "Back", id="page.close"),
    ]
    FOOTER = ["reader.up", "page.down", "back"]
    name_in_words = "Reading"
    origin: TrackerScreen

    def show(
        self, origin: TrackerScreen, title: str, source: Callable[[int], list[Content]]
    ) -> Self:
        self.origin = origin
        self.holds_typing = origin.holds_typing
        self.reader.start(title, source)
        return self

    def heading(self, width: int) -> Content:
        return self.origin.heading(width)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "settings"

    def action_help(self) -> None:
        """The key that opens the help closes it, and any other page."""
        self.action_back()
