"""A list of values to choose from, which may have headings between them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from textual.content import Content

from screens.text import styled
from screens.widgets.long_list import LongList

T = TypeVar("T")


@dataclass
class Item(Generic[T]):
    """One line. With no value it is a heading or a remark, which the cursor passes over."""

    row: Content
    value: T | None = None


class Menu(LongList, Generic[T]):
    MARGIN = 0
    items: Sequence[Item[T]] = ()

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.heading = heading

    @property
    def chosen(self) -> T | None:
        return self.items[self.place()].value if self.items else None

    def count(self) -> int:
        return len(self.items)

    def _stops(self) -> list[int]:
        return [at for at, item in enumerate(self.items) if item.value is not None]

    def fill(self, items: Sequence[Item[T]], from_top: bool = False) -> None:
        """Set the items. The cursor stays on its value if that is still listed, or else nearby."""
        chosen = None if from_top else self.chosen
        place = 0 if from_top else self.place()
        self.items = items
        self.go_to(min(self._stops(), key=lambda at: abs(at - place), default=0))
        self.choose(chosen)

    def choose(self, value: T | None) -> None:
        for at in self._stops():
            if self.items[at].value == value:
                self.go_to(at)

    def action_move(self, by: int, wraps: bool = True) -> None:
        """Move past the headings. A single step leads from one end round to the other."""
        if stops := self._stops():
            at = stops.index(self.place()) + by
            at = at % len(stops) if wraps and abs(by) == 1 else max(0, min(at, len(stops) - 1))
            self.go_to(stops[at])

    def draw(self, width: int, height: int) -> list[Content]:
        chosen = self.place()
        if chosen and self.items[chosen - 1].value is None:  # keep its heading in view
            self.top = min(self.top, chosen - 1)
        shown = self._in_view(max(1, height))
        self.caption(self.heading, self.foot(shown))
        return [
            item.row.pad_left(1)
            if item.value is None
            else styled.marked(item.row, at == chosen, width)
            for at, item in enumerate(self.items[shown.start : shown.stop], shown.start)
        ]
