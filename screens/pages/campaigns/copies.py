"""The list that the bin and a campaign's backups are shown in."""

from typing import NamedTuple

from textual.content import Content

from screens.text import styled
from screens.text.styled import DIM, span
from screens.widgets.long_list import LongList


class CopyRow(NamedTuple):
    name: str
    facts: str


class CopyList(LongList):
    ITEM_HEIGHT = 2

    def __init__(self, if_none: str) -> None:
        super().__init__()
        self.if_none = if_none
        self.heading = ""
        self.rows: list[CopyRow] = []

    def start(self, heading: str, rows: list[CopyRow]) -> None:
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
