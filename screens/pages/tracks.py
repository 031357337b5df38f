"""Every track, a sheet at a time, and the game's reports."""

from typing import TYPE_CHECKING

from screens import ink
from screens.ink import BOLD, DIM, PLAIN, Line, span
from screens.page import Key, moved
from screens.pages.cells import Cell, CellsPage, TrackGrid, bracketed
from screens.pages.playing import color
from screens.pages.reader import table_lines
from tracker.campaigns.campaign import Campaign
from tracker.rules import tracks
from tracker.rules.game import Report
from tracker.views import summary

if TYPE_CHECKING:
    from screens.desk import Desk


class TracksPage(CellsPage):
    title = "Tracks"

    def __init__(self, desk: "Desk", campaign: Campaign, cell: Cell | None = None) -> None:
        super().__init__(desk, campaign)
        self.tab, self.top = self.tabs()[0], 0
        faction = next(iter(self.table.active), self.table.factions[0])
        main = self.table.setup.main_track(faction)
        if cell or main:
            self.select(cell or (faction, main))

    def tabs(self) -> list[str]:
        sheets = [track.sheet for track in self.table.setup.tracks.values()]
        return list(dict.fromkeys(sheets + [report.name for report in summary.reports(self.table)]))

    def rows(self) -> list[tuple[str, str]]:
        table = self.table
        on_sheet = [track for track in table.setup.tracks.values() if track.sheet == self.tab]
        return [row for track in on_sheet for row in summary.track_rows(table, track)]

    def grid(self) -> TrackGrid:
        setup = self.table.setup
        return [
            [(faction, key) if setup.has(faction, key) else None for faction in setup.factions]
            for key, _ in self.rows()
        ]

    def select(self, cell: Cell) -> None:
        self.cell, self.tab = cell, self.table.setup.track(cell[1]).sheet

    def turn_tab(self, by: int) -> None:
        tabs = self.tabs()
        at = tabs.index(self.tab) if self.tab in tabs else 0
        self.tab, self.top = tabs[(at + by) % len(tabs)], 0
        cells = [cell for row in self.grid() for cell in row if cell]
        self.cell = min(cells, key=lambda cell: cell[0] != self.cell[0], default=self.cell)

    def take(self, key: str) -> bool:
        if not self.rows() and (top := moved(self.top, key, 10**4)) is not None:
            self.top = top
            return True
        return super().take(key)

    def bindings(self) -> list[Key]:
        return [
            Key("tab", "Next sheet", lambda: self.turn_tab(1)),
            Key("shift+tab", "Previous sheet", lambda: self.turn_tab(-1)),
            *super().bindings(),
        ]

    def hints(self) -> list[tuple[str, str]]:
        editing = [("+/-/=", "change"), ("g", "go to"), ("v", "peek"), ("u", "undo")]
        return [
            ("tab", "sheet"),
            *(editing if self.rows() else [("↑↓", "scroll")]),
            *super().hints(),
        ]

    def tab_bar(self, width: int) -> Line:
        tabs = self.tabs()
        first = 0
        while (
            self.tab in tabs and len("  ".join(tabs[first : tabs.index(self.tab) + 2])) > width - 8
        ):
            first += 1
        shown = (bracketed(tab, tab == self.tab, DIM) for tab in tabs[first:])
        return [span("…" * bool(first), DIM), *(part for tab in shown for part in tab)]

    def body(self, width: int, height: int) -> list[Line]:
        if not self.rows():
            found = [report for report in summary.reports(self.table) if report.name == self.tab]
            return self.report(found[0] if found else Report("", [], []), width, height)
        detail = ink.inset(self.detail(width - 4))
        return self.sheet(width, height - 5) + ink.box(
            self.table.label(*self.cell), detail, width, 5
        )

    def sheet(self, width: int, height: int) -> list[Line]:
        table, rows = self.table, self.rows()
        longest = max(ink.length([span(name)]) for _, name in rows) + 2
        each = max(7, min(13, (width - 2 - longest) // len(table.factions)))
        label = min(longest, width - 2 - each * len(table.factions))
        heading = [span(" " * label)]
        for faction in table.factions:
            name = table.name(faction)[: each - 1].rjust(each - 1)
            heading.append(span(f"{name} ", BOLD + color(table, faction)))
        at = next((n for n, (key, _) in enumerate(rows) if key == self.cell[1]), 0)
        shown, lines = ink.window(len(rows), at, height - 3), [heading]
        for key, name in (rows[n] for n in shown):
            line = ink.fit([span(f" {name}", BOLD if key == self.cell[1] else PLAIN)], label)
            for faction in table.factions:
                value = summary.cell(table, faction, key)
                text = str(value)[: each - 2].rjust(each - 2)
                line += bracketed(text, self.cell == (faction, key), PLAIN if value else DIM)
            lines.append(line)
        return ink.box(self.tab_bar(width), lines, width, height, ink.place_note(shown, len(rows)))

    def detail(self, width: int) -> list[Line]:
        table, (faction, key) = self.table, self.cell
        track, lines = table.setup.track(key), []
        if track.derived:
            text = tracks.spell_out(tracks.breakdown(table, faction, key))
            lines = ink.wrap(f"{table.value(faction, key)} = {text}", width, BOLD)
        if summary.is_masked(table, faction, key):
            how = "v peeks" if self.campaign.viewer.is_host else "only its own seat sees it"
            lines = ink.wrap(f"A secret: {how}.", width, BOLD)
        elif track.optional and not table.keeps(faction, key):
            lines = ink.wrap("Optional, and not kept here. Type a number and = to keep it.", width)
        return lines + ink.wrap(track.help, width)

    def report(self, report: Report, width: int, height: int) -> list[Line]:
        lines = table_lines([report.columns, *report.rows], width - 4)
        lines = lines if report.rows else [[span("Nothing yet.", DIM)]]
        lines = [*ink.wrap(report.about, width - 4, DIM), *lines]
        self.top, box = ink.scrolled(self.tab_bar(width), lines, self.top, width, height)
        return box
