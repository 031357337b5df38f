"""One entry, whole."""

from functools import partial

from textual.binding import Binding

from screens.pages.log.panels import details
from screens.shell.campaign_screen import CampaignScreen
from screens.shell.reading import ReaderScreen
from screens.widgets.binding import bind
from tracker.views import log


class EntryScreen(ReaderScreen, CampaignScreen):
    BINDINGS = [
        bind("space", "page_down", "A page down", "page down", id="entry.page-down"),
        Binding("enter,question_mark", "back"),
    ]
    FOOTER = ["reader.up", "entry.page-down", "back"]
    name_in_words = "Entry"

    def start(self, number: int) -> None:
        line = log.line(self.campaign, number)
        heading = f"Entry {number} · {log.caption(self.campaign, line.entry)}"
        self.reader.start(heading, partial(details, line))
