"""A list of any length. Only the rows in view are ever made."""

from typing import ClassVar

from textual.content import Content

from screens.text import styled
from screens.widgets.binding import bind
from screens.widgets.lines import Lines

FAR = 10**9  # rows
MARGIN = 2  # rows that stay in view beyond the cursor, where there is room


class LongList(Lines, can_focus=True):
    """A scrolling list. Subclasses give `count` and `item`, and set the caption in `describe`."""

    BINDINGS = [
        bind("up", "move(-1)", "The one above", "choose", id="list.up", shown_as="↑↓"),
        bind("down", "move(1)", "The one below", id="list.down"),
        bind("pageup", "turn(-1)", "A page up", id="list.page-up"),
        bind("pagedown", "turn(1)", "A page down", id="list.page-down"),
        bind("home", f"move(-{FAR})", "The first", id="list.first"),
        bind("end", f"move({FAR})", "The last", id="list.last"),
    ]
    ITEM_HEIGHT: ClassVar[int] = 1

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self._at = 0
        self._top = 0

    def count(self) -> int:
        raise NotImplementedError

    def item(self, at: int, width: int) -> list[Content]:
        raise NotImplementedError

    def describe(self, shown: range) -> None:
        raise NotImplementedError

    def if_empty(self, width: int) -> list[Content]:
        return []

    def place(self) -> int:
        """Return the index of the chosen item."""
        return max(0, min(self._at, self.count() - 1))

    def choose(self, at: int) -> None:
        self._at = at

    def action_move(self, by: int) -> None:
        self.choose(max(0, min(self.place() + by, self.count() - 1)))

    def action_turn(self, pages: int) -> None:
        height = self.size.height or self.app.size.height // 2
        self.action_move(pages * max(1, height // self.ITEM_HEIGHT - 1))

    def _in_view(self, room: int) -> range:
        """Return the rows to show, scrolling as little as possible so that few lines change."""
        at = self.place()
        margin = min(MARGIN, (room - 1) // 2)
        top = min(at - margin, max(self._top, at + margin + 1 - room))
        self._top = max(0, min(top, self.count() - room))
        return range(self._top, min(self.count(), self._top + room))

    def draw(self, width: int, height: int) -> list[Content]:
        shown = self._in_view(max(1, height // self.ITEM_HEIGHT))
        self.describe(shown)
        if not shown:
            return [each.pad_left(1) for each in self.if_empty(width - 2)]
        chosen = self.place()
        lines = []
        for at in shown:
            first, *rest = self.item(at, width - 3)
            lines.append(styled.marked(first, at == chosen, width))
            lines += [each.pad_left(2) for each in rest]
        return lines
