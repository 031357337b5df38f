"""A list of any length. Only the rows in view are ever made."""

from typing import ClassVar

from textual.content import Content

from screens.text import styled
from screens.widgets.binding import bind
from screens.widgets.lines import Lines

FAR = 10**9  # rows


class LongList(Lines, can_focus=True):
    """A scrolling list. Subclasses give `count` and `item`."""

    BINDINGS = [
        bind("up", "move(-1)", "The one above", "choose", id="list.up", shown_as="↑↓"),
        bind("down", "move(1)", "The one below", id="list.down"),
        bind("pageup", "turn(-1)", "A page up", id="list.page-up"),
        bind("pagedown", "turn(1)", "A page down", id="list.page-down"),
        bind("home", f"move(-{FAR})", "The first", id="list.first"),
        bind("end", f"move({FAR})", "The last", id="list.last"),
    ]
    ITEM_HEIGHT: ClassVar[int] = 1
    MARGIN: ClassVar[int] = 2  # rows that stay in view beyond the cursor, where there is room
    heading = ""
    if_empty = ""

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self._at = 0
        self.top = 0

    def count(self) -> int:
        raise NotImplementedError

    def item(self, at: int, width: int) -> list[Content]:
        raise NotImplementedError

    def foot(self, shown: range) -> Content:
        return styled.place_note(shown, self.count())

    def place(self) -> int:
        """Return the index of the chosen item."""
        return max(0, min(self._at, self.count() - 1))

    def go_to(self, at: int) -> None:
        self._at = at

    def action_move(self, by: int) -> None:
        self.go_to(max(0, min(self.place() + by, self.count() - 1)))

    def action_turn(self, pages: int) -> None:
        height = self.size.height or self.app.size.height // 2
        self.action_move(pages * max(1, height // self.ITEM_HEIGHT - 1))

    def _in_view(self, room: int) -> range:
        """Return the rows to show, scrolling as little as possible so that few lines change."""
        at = self.place()
        margin = min(self.MARGIN, (room - 1) // 2)
        top = min(at - margin, max(self.top, at + margin + 1 - room))
        self.top = max(0, min(top, self.count() - room))
        return range(self.top, min(self.count(), self.top + room))

    def draw(self, width: int, height: int) -> list[Content]:
        shown = self._in_view(max(1, height // self.ITEM_HEIGHT))
        self.caption(self.heading, self.foot(shown))
        if not shown:
            return [each.pad_left(1) for each in styled.wrap(self.if_empty, width - 2, styled.DIM)]
        chosen = self.place()
        lines = []
        for at in shown:
            first, *rest = self.item(at, width - 3)
            lines.append(styled.marked(first, at == chosen, width))
            lines += [each.pad_left(2) for each in rest]
        return lines
