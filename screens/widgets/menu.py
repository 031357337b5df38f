"""Textual's OptionList, with a pointer that shows without colour and a note of what is in view."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from rich.segment import Segment
from textual.content import Content
from textual.geometry import Offset
from textual.strip import Strip
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from screens.text import styled
from screens.widgets.binding import bind
from screens.widgets.lines import Framed

T = TypeVar("T")


@dataclass
class Item(Generic[T]):
    """One line. With no value it is a heading or a remark, which the cursor passes over."""

    row: Content
    value: T | None = None


class Menu(OptionList, Framed, Generic[T]):
    """A list to choose from. Its screen binds Enter, with priority, and reads `chosen`."""

    BINDINGS = [
        bind("up", "cursor_up", "The one above", id="list.up"),
        bind("down", "cursor_down", "The one below", id="list.down"),
        bind("pageup", "page_up", "A page up", id="list.page-up"),
        bind("pagedown", "page_down", "A page down", id="list.page-down"),
        bind("home", "first", "The first", id="list.first"),
        bind("end", "last", "The last", id="list.last"),
    ]

    def __init__(self, title: str, id: str | None = None) -> None:
        super().__init__(id=id, classes="panel", markup=False)
        self.heading: Content | str = title
        self.items: Sequence[Item[T]] = []

    @property
    def chosen(self) -> T | None:
        return None if self.highlighted is None else self.items[self.highlighted].value

    def fill(self, items: Sequence[Item[T]], from_top: bool = False) -> None:
        """Set the items. The cursor stays on its value if that is still listed, or else nearby."""
        chosen = None if from_top else self.chosen
        place = 0 if from_top else self.highlighted or 0
        if not self._shows(items):
            self.set_options(
                Option(self._prompt(each), disabled=each.value is None) for each in items
            )
        self.items = items
        usable = [at for at, each in enumerate(items) if each.value is not None]
        same = [at for at in usable if items[at].value == chosen]
        self.highlighted = min(same or usable, key=lambda at: abs(at - place), default=None)

    def _shows(self, items: Sequence[Item[T]]) -> bool:
        if len(items) != len(self.items):
            return False
        return all(new.row.is_same(old.row) for new, old in zip(items, self.items, strict=True))

    @staticmethod
    def _prompt(item: Item[T]) -> Content:
        return styled.line(" " if item.value is None else "  ", item.row)

    def choose(self, value: T) -> None:
        for at, item in enumerate(self.items):
            if item.value == value:
                self.highlighted = at

    def render_line(self, y: int) -> Strip:
        strip = super().render_line(y)
        if self.scroll_offset.y + y != self.highlighted:
            return strip
        bar = self.get_component_rich_style("option-list--option-highlighted")
        return Strip([Segment(f"▶{strip.text[1:]}", bar)])

    def redraw(self) -> None:
        top = self.scroll_offset.y
        shown = range(top, min(len(self.items), top + self.size.height))
        note = styled.place_note(shown, len(self.items)) if self.size.height else styled.BLANK
        self.caption(self.heading, note)

    def on_resize(self) -> None:
        self.scroll_to_highlight()
        self.redraw()

    def cursor(self) -> Offset | None:
        if self.highlighted is None:
            return None
        return self.content_region.offset + Offset(0, self.highlighted - self.scroll_offset.y)
