"""Widgets that draw one value, which they are given. They know nothing of their screen."""

from collections.abc import Callable
from typing import Generic, TypeVar

from textual.content import Content

from screens.text import styled
from screens.widgets.binding import KeyFor
from screens.widgets.lines import Lines

T = TypeVar("T")


class Drawn(Lines):
    """Shows the lines that a function draws for its width and height."""

    def __init__(self, lines: Callable[[int, int], list[Content]], id: str) -> None:
        super().__init__(id=id)
        self.lines = lines

    def draw(self, width: int, height: int) -> list[Content]:
        return self.lines(width, height)


class Drawing(Lines, Generic[T]):
    """Draws what `source` returns. `key_for` lets it name the keys that work on its screen."""

    def __init__(self, source: Callable[[], T], key_for: KeyFor = lambda binding_id: "") -> None:
        super().__init__()
        self.source = source
        self.key_for = key_for

    @property
    def data(self) -> T:
        return self.source()

    def key_hint(self, binding_id: str, does: str) -> Content:
        """Name a key and what it does. The hint is blank if the key does nothing here."""
        key = self.key_for(binding_id)
        return styled.key_hint(key, does) if key else styled.BLANK


class Pane(Drawing[T]):
    """A drawing with a frame."""

    DEFAULT_CLASSES = "panel"


class OneLine(Drawing[Content]):
    """A label, such as the question before an input."""

    def draw(self, width: int, height: int) -> list[Content]:
        return [self.data]
