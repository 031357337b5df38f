"""Every track, a sheet at a time, and the game's reports."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget

from screens.pages.tracks import detail
from screens.pages.tracks.sheet import Sheet, tab_bar
from screens.shell.base import key_in_prose
from screens.shell.keys import letters_for
from screens.shell.track_keys import Cell, TrackGrid, TrackKeysScreen
from screens.text import styled
from screens.text.styled import BOLD, DIM, KEY, PLAIN, span
from screens.widgets.binding import bind
from screens.widgets.chart import ChartPanel
from screens.widgets.pane import Pane
from screens.widgets.reader import Reader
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
        bind("t", "pick_sheet", "Any sheet, by its letter", "sheets", id="tracks"),
        bind("tab", "turn_sheet(1)", "The next sheet", "next", id="tracks.next"),
        bind("shift+tab", "turn_sheet(-1)", "The sheet before", id="tracks.previous"),
        bind("enter", "read", "The track's breakdown and changes", "more", id="tracks.read"),
    ]
    FOOTER = ["tracks", "raise", "reader.up", "tracks.next", "set", "go-to", "peek", "undo"]
    FOOTER += ["back", "help"]
    name_in_words = "Tracks"

    def __init__(self) -> None:
        super().__init__()
        self.sheet = ""
        self.sheet_panel = SheetPanel(self)
        self.report_panel = ReportPanel(self)
        self.below = Horizontal(
            TrackDetail(self), ChartPanel(self.campaign, self.chosen_track), id="below"
        )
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
            yield SheetList(self)
            yield Vertical(self.sheet_panel, self.report_panel, self.below)

    # What there is

    def reports(self) -> dict[str, Report]:
        table = self.table
        if self._reports[0] is not table:
            found = summary.reports(table, key_in_prose("procedures", summary.LIST_KEY))
            self._reports = table, {report.name: report for report in found}
        return self._reports[1]

    def sheets(self) -> list[str]:
        own = [track.sheet for track in self.table.setup.tracks.values()]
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

    def title_for(self, width: int) -> Content | str:
        """Beside the list of sheets, the name is enough."""
        if self.has_class("-wide"):
            return self.sheet
        return tab_bar(self.sheets(), self.sheet, width)

    # Keys

    def select(self, cell: Cell) -> None:
        self.cell = cell
        self.sheet = self.table.setup.track(cell[1]).sheet

    def turn_to(self, sheet: str) -> None:
        """The cursor stays with its faction, if the sheet has a track of it."""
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
            about = detail.about(self, width, as_a_sum=True)
            return about + detail.changes(self.campaign, self.cell, width, MOST_CHANGES)

        self.tracker.open_page("text", self.table.label(*self.cell), lines)


class SheetList(Pane[TracksScreen]):
    def draw(self, width: int, height: int) -> list[Content]:
        owner = self.owner
        self.caption("Sheets", styled.key_hint(owner.key_for("tracks"), "+ letter"))
        sheets = owner.sheets()
        letters = {name: key for key, name in letters_for({each: each for each in sheets}).items()}
        lines = []
        for at in styled.window(len(sheets), sheets.index(owner.sheet), height):
            name = sheets[at]
            pointer = "▶" if name == owner.sheet else " "
            style = BOLD if name == owner.sheet else PLAIN
            lines.append(
                styled.line(pointer, span(letters.get(name, " "), KEY), span(f" {name}", style))
            )
        return lines


class SheetPanel(Pane[TracksScreen]):
    def draw(self, width: int, height: int) -> list[Content]:
        owner = self.owner
        rows = owner.rows()
        if not rows:  # a report has just taken its place
            return []
        sheet = Sheet(owner.table, rows, owner.cell, width)
        at = next((n for n, (key, _) in enumerate(rows) if key == owner.cell[1]), 0)
        shown = styled.window(len(rows), at, height - 1)
        notes = filter(None, [styled.place_note(shown, len(rows)), sheet.out_of_view()])
        self.caption(owner.title_for(width - 4), styled.join(notes))
        return [sheet.heading(), *(sheet.row(*rows[n]) for n in shown)]


class TrackDetail(Pane[TracksScreen]):
    def draw(self, width: int, height: int) -> list[Content]:
        owner = self.owner
        lines = detail.about(owner, width, as_a_sum=True)
        if len(lines) > height:
            lines = detail.about(owner, width, as_a_sum=False)
        more = styled.key_hint(owner.key_for("tracks.read"), "more")
        self.caption(owner.table.label(*owner.cell), more if len(lines) > height else styled.BLANK)
        lines += detail.changes(owner.campaign, owner.cell, width, height - len(lines))
        return styled.at_most(lines, height, width)


class ReportPanel(Reader):
    def __init__(self, owner: TracksScreen) -> None:
        super().__init__()
        self.owner = owner
        self.source = self.report_lines
        self._drawn: tuple[object, list[Content]] = None, []

    def draw(self, width: int, height: int) -> list[Content]:
        self.heading = self.owner.title_for(width - 2)
        return super().draw(width, height)

    def report_lines(self, width: int) -> list[Content]:
        table = self.owner.table
        report = self.owner.reports().get(self.owner.sheet, Report("", [], []))
        if self._drawn[0] != (report, width):
            rows = (
                report_lines(report, table, width) if report.rows else [span("Nothing yet.", DIM)]
            )
            self._drawn = (report, width), styled.wrap(report.about, width, DIM) + rows
        return self._drawn[1]
