"""Every track, a sheet at a time, and the game's reports."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget

from screens.pages.tracks import detail
from screens.pages.tracks.sheet import OpenSheet, ReportPanel, SheetList, SheetPanel, Tabs
from screens.shell.base import key_in_prose
from screens.shell.track_keys import TrackGrid, TrackKeysScreen
from screens.text import styled
from screens.text.styled import DIM, span
from screens.widgets.binding import bind
from screens.widgets.chart import ChartPanel
from screens.widgets.figures import Cell
from screens.widgets.report import report_lines
from tracker.rules.game import Report
from tracker.state.setup import Track
from tracker.state.table import Table
from tracker.views import summary

MOST_CHANGES = 100  # on a track's own page
FRAME_AND_HEADING = 3  # lines of a sheet's panel


def is_others_secret(track: Track, visible: frozenset[str]) -> bool:
    return track.secret and bool(track.factions) and visible.isdisjoint(track.factions)


class TracksScreen(TrackKeysScreen):
    BINDINGS = [
        bind("t", "pick_sheet", "Choose a sheet by its letter", "sheets", id="tracks"),
        bind("tab", "turn_sheet(1)", "The next sheet", "next sheet", id="tracks.next"),
        bind("shift+tab", "turn_sheet(-1)", "The sheet before", id="tracks.previous"),
        bind("enter", "read", "How the track adds up, and its changes", "more", id="tracks.read"),
    ]
    FOOTER = ["tracks", "raise", "reader.up", "tracks.next", "set", "go-to", "peek", "undo"]
    FOOTER += ["back", "help"]
    name_in_words = "Tracks"

    def __init__(self) -> None:
        super().__init__()
        self.sheet = ""
        self.sheet_panel = SheetPanel(self.open_sheet)
        self.report_panel = ReportPanel(self.tabs, self.report_lines)
        about = detail.TrackDetail(lambda: (self.campaign, self.cell), self.key_for)
        self.below = Horizontal(about, ChartPanel(self.campaign, self.chosen_track), id="below")
        self._reports: tuple[Table | None, dict[str, Report]] = None, {}

    def start(self, cell: Cell | None = None) -> None:
        table = self.table
        faction = next(iter(table.active), table.factions[0])
        main = table.setup.main_track(faction)
        self.amount = ""
        self.cell = faction, main
        self.turn_to(self.sheets()[0])
        if cell or main:
            self.select(cell or (faction, main))

    def body(self) -> ComposeResult:
        with Horizontal():
            yield SheetList(self.tabs, self.key_for)
            yield Vertical(self.sheet_panel, self.report_panel, self.below)

    # What there is

    def reports(self) -> dict[str, Report]:
        table = self.table
        if self._reports[0] is not table:
            found = summary.reports(table, key_in_prose("procedures", summary.LIST_KEY))
            self._reports = table, {report.name: report for report in found}
        return self._reports[1]

    def sheets(self) -> list[str]:
        unlisted = set(self.campaign.rules.unlisted_sheets) - {self.sheet}
        own = [x.sheet for x in self.table.setup.tracks.values() if x.sheet not in unlisted]
        return list(dict.fromkeys([*own, *self.reports()]))

    def rows(self) -> list[tuple[str, str]]:
        table = self.table
        on_sheet = [track for track in table.setup.tracks.values() if track.sheet == self.sheet]
        if visible := self.campaign.visible:  # the viewer's own secrets before those of others
            on_sheet.sort(key=lambda track: is_others_secret(track, visible))
        return [row for track in on_sheet for row in summary.track_rows(table, track)]

    def grid(self) -> TrackGrid:
        setup = self.table.setup
        return [
            [(faction, key) if setup.has(faction, key) else None for faction in setup.holders]
            for key, _ in self.rows()
        ]

    def has_cell(self) -> bool:
        faction, key = self.cell
        setup = self.table.setup
        return bool(key) and setup.track(key).sheet == self.sheet and setup.has(faction, key)

    def tabs(self) -> Tabs:
        return Tabs(self.sheets(), self.sheet)

    def open_sheet(self) -> OpenSheet:
        return OpenSheet(self.table, self.tabs(), self.rows(), self.cell)

    def report_lines(self, width: int) -> list[Content]:
        report = self.reports().get(self.sheet, Report("", [], []))
        about = styled.wrap(report.about, width, DIM)
        if not report.rows:
            return [*about, span("Nothing yet.", DIM)]
        return about + report_lines(report, self.table, width)

    # Keys

    def select(self, cell: Cell) -> None:
        self.cell = cell
        self.sheet = self.table.setup.track(cell[1]).sheet

    def turn_to(self, sheet: str) -> None:
        """Show a sheet, keeping the cursor on the same faction if the sheet has it."""
        self.sheet = sheet
        self.report_panel.top = 0
        cells = [cell for row in self.grid() for cell in row if cell]
        self.cell = min(cells, key=lambda cell: cell[0] != self.cell[0], default=self.cell)

    def update(self) -> None:
        if self.sheet not in self.sheets():  # a report that has gone, as when peeking ends
            self.turn_to(self.sheets()[0])
        has_cell = self.has_cell()
        self.sheet_panel.display = has_cell
        self.below.display = has_cell
        self.report_panel.display = not has_cell
        self.sheet_panel.styles.height = len(self.rows()) + FRAME_AND_HEADING

    def focus_place(self) -> Widget | None:
        return None if self.has_cell() else self.report_panel

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("move", "change", "set", "read"):
            return self.has_cell()
        return super().check_action(action, parameters)

    def action_turn_sheet(self, by: int) -> None:
        sheets = self.sheets()
        self.turn_to(sheets[(sheets.index(self.sheet) + by) % len(sheets)])

    def action_pick_sheet(self) -> None:
        self.pick("Sheet:", {name: name for name in self.sheets()}, self.turn_to)

    def action_read(self) -> None:
        def lines(width: int) -> list[Content]:
            about = detail.about(self.campaign, self.cell, self.key_for, width, as_a_sum=True)
            return about + detail.changes(self.campaign, self.cell, width, MOST_CHANGES)

        self.tracker.open_page("text", self.table.label(*self.cell), lines)
