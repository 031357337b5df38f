"""What the bin and a campaign's backups share: a list of copies, one of which can come back."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget

from screens.shell.base import TrackerScreen
from screens.text import styled
from screens.text.styled import DIM, span
from screens.widgets.long_list import LongList


class CopyRow(NamedTuple):
    name: str
    facts: str


class CopyList(LongList):
    ITEM_HEIGHT = 2

    heading = ""
    if_none = ""
    rows: Sequence[CopyRow] = ()

    def start(self, heading: str, rows: list[CopyRow], if_none: str) -> None:
        self.if_none = if_none
        self.heading = heading
        self.rows = rows
        self.choose(0)

    def count(self) -> int:
        return len(self.rows)

    def describe(self, shown: range) -> None:
        self.caption(self.heading, styled.place_note(shown, len(self.rows)))

    def item(self, at: int, width: int) -> list[Content]:
        name, facts = self.rows[at]
        return [styled.fit(span(name), width), span(f"  {facts}", DIM)]

    def if_empty(self, width: int) -> list[Content]:
        return styled.wrap(self.if_none, width, DIM)


class CopiesScreen(TrackerScreen):
    """A subclass fills `list` in its `start`, and gives `action_restore`."""

    def __init__(self) -> None:
        super().__init__()
        self.list = CopyList()

    def body(self) -> ComposeResult:
        yield self.list

    def focus_place(self) -> Widget:
        return self.list

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "restore" or bool(self.list.rows)

    def restored(self, said: str) -> None:
        self.tracker.back()
        self.tracker.notices.unsaved = ""
        self.tracker.notices.tell(said)
