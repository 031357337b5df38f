"""A page of text that scrolls."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from screens import ink, layout
from screens.ink import BOLD, PLAIN, Line
from screens.page import Key, Page, moved

if TYPE_CHECKING:
    from screens.desk import Desk


def table_lines(rows: Sequence[Sequence[object]], width: int) -> list[Line]:
    """Rows under bold headings. A row too long for the width runs on below."""
    texts = layout.columns(rows)
    if any(layout.width(text) > width for text in texts):
        texts = layout.columns(rows, gap=1)
    return [
        line
        for at, text in enumerate(texts)
        for line in ink.wrap(text, width, PLAIN if at else BOLD, indent=4) or [[]]
    ]


class ReaderPage(Page):
    def __init__(self, desk: "Desk", title: str, text: Callable[[int], list[Line]]) -> None:
        super().__init__(desk)
        self.title, self.text, self.top = title, text, 0

    def take(self, key: str) -> bool:
        top = moved(self.top, "pagedown" if key == " " else key, 10**5, page=18)
        self.top = self.top if top is None else top
        return top is not None

    def bindings(self) -> list[Key]:
        closers = [Key(key, "Back", self.desk.back) for key in ("enter", "?")]
        return closers + [key for key in super().bindings() if key.key != "?"]

    def hints(self) -> list[tuple[str, str]]:
        return [("↑↓", "scroll"), ("space", "page down"), *super().hints()]

    def body(self, width: int, height: int) -> list[Line]:
        self.top, box = ink.scrolled(self.title, self.text(width - 4), self.top, width, height)
        return box
