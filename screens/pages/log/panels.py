"""The log's list of entries, and all that one entry says."""

from collections.abc import Callable, Sequence

from textual.content import Content

from screens.text import styled
from screens.text.styled import BOLD, DIM, WARNING, span
from screens.widgets.figures import main_tracks
from screens.widgets.log_row import log_row
from screens.widgets.long_list import LongList
from screens.widgets.pane import Pane
from tracker.campaigns.campaign import Campaign
from tracker.views import log
from tracker.views.timeline import Timeline

NEWEST = 0  # in place of an entry's number: the cursor follows new entries


def details(line: log.Line, width: int) -> list[Content]:
    lines = styled.wrap(line.text, width, BOLD)
    lines += styled.flow(map(span, line.changes), width, " · ")
    for warning in line.entry.warnings:
        lines += styled.wrap(f"! {warning}", width, WARNING, 2)
    for working in line.entry.working:
        lines += styled.wrap(working, width, indent=2)
    if line.command:
        lines += styled.wrap(f":{line.command}", width, DIM, 1)
    return lines


class Entries(LongList):
    def __init__(self, campaign: Campaign, key_for: Callable[[str], str]) -> None:
        super().__init__()
        self.campaign = campaign
        self.key_for = key_for
        self.only = log.Filter()
        self.held = NEWEST
        self._searched: object = None  # all that the last search depended on
        self._found: Sequence[int] = []

    @property
    def numbers(self) -> Sequence[int]:
        campaign = self.campaign
        wanted = self.only, campaign.view, campaign.length
        if self._searched != wanted:
            self._searched = wanted
            self._found = log.search(campaign, self.only)
        return self._found

    @property
    def chosen(self) -> int | None:
        return self.numbers[self.place()] if self.numbers else None

    def count(self) -> int:
        return len(self.numbers)

    def place(self) -> int:
        if self.held in self.numbers:
            return self.numbers.index(self.held)
        return max(0, self.count() - 1)

    def go_to(self, at: int) -> None:
        self.held = self.numbers[at] if at < self.count() - 1 else NEWEST

    def draw(self, width: int, height: int) -> list[Content]:
        only = self.only.describe(self.campaign.view)
        self.heading = f"Log: {only}" if only else "Log"
        self.if_empty = "Nothing has happened yet."
        if self.only != log.Filter():
            self.if_empty = f"No entry matches. Keys {self.key_for('log.filter')} c clear it."
        return super().draw(width, height)

    def item(self, at: int, width: int) -> list[Content]:
        campaign = self.campaign
        line = log.line(campaign, self.numbers[at])
        margin = self.turn_margin(at, line.entry.turn)
        row = log_row(
            line,
            width - margin.cell_length,
            struck=log.fate(campaign, line.entry),
            digits=len(str(campaign.length)),
        )
        return [styled.line(margin, row)]

    def turn_margin(self, at: int, turn: int) -> Content:
        """The turn, as in T3, beside the top row and wherever it changes."""
        table = self.campaign.view
        initial = table.setup.game.turn_name[:1]
        is_new = at == self.top or log.turn_of(self.campaign, self.numbers[at - 1]) != turn
        widest = span(f"{initial}{max(turn, table.turn)} ").cell_length
        return styled.fit(span(f"{initial}{turn}" if is_new else "", BOLD), widest)


class Details(Pane[tuple[Campaign, int | None]]):
    """Shows as much of an entry as there is room for."""

    def draw(self, width: int, height: int) -> list[Content]:
        campaign, number = self.data
        if not number:
            self.caption("")
            return []
        line = log.line(campaign, number)
        lines = details(line, width)
        key = self.key_for("log.read")
        more = styled.key_hint(key, "read on") if key and len(lines) > height else styled.BLANK
        self.caption(log.caption(campaign, line.entry), more)
        return lines if more else styled.at_most(lines, height, width)


class TracksThen(Pane[tuple[Campaign, int | None]]):
    """The main tracks after the chosen entry, for a window with room to spare."""

    _timeline: Timeline | None = None

    def draw(self, width: int, height: int) -> list[Content]:
        campaign, chosen = self.data
        number = chosen or campaign.length
        timeline = self._timeline
        if not (timeline and timeline.is_up_to_date(campaign) and timeline.reaches(number)):
            self._timeline = timeline = Timeline(campaign, number)
        timeline.go_after(number)
        self.caption(f"Tracks after entry {number}" if number else "Tracks")
        return main_tracks(timeline.table, width)
