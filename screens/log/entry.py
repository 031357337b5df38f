"""One entry, whole."""

from functools import partial
from typing import Self

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Offset
from textual.widget import Widget

from screens.keys import bind
from screens.log.panels import details
from screens.playing import CampaignScreen
from screens.widgets.reader import Reader
from tracker.views import log


class EntryScreen(CampaignScreen):
    BINDINGS = [
        bind("space", "page_down", "A page down", "page down", id="entry.page-down"),
        Binding("enter,question_mark", "back"),
    ]
    FOOTER = ["reader.up", "entry.page-down", "back"]
    name_in_words = "Entry"

    def __init__(self) -> None:
        super().__init__()
        self.reader = Reader()

    def start(self, number: int) -> Self:
        line = log.line(self.campaign, number)
        heading = f"Entry {number} · {log.caption(self.campaign, line.entry)}"
        self.reader.start(heading, partial(details, line))
        return self

    def body(self) -> ComposeResult:
        yield self.reader

    def focus_place(self) -> Widget:
        return self.reader

    def cursor(self) -> Offset:
        return self.reader.content_region.offset

    def action_page_down(self) -> None:
        self.reader.action_turn(1)
