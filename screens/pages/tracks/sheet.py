"""One sheet: a row for each track, and a column for each faction that has any of them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.content import Content
from textual.widget import Widget

from screens.shell.keys import letters_for
from screens.text import styled
from screens.text.styled import BOLD, DIM, KEY, PLAIN, span
from screens.widgets.figures import Cell
from screens.widgets.pane import Pane
from screens.widgets.reader import Reader
from tracker.state.table import Table
from tracker.views import summary

NARROWEST_COLUMN = 5  # so that columns stay put as a figure gains a digit
ROOMY_COLUMN = 11
LONGEST_HEADING = 16
SHORTEST_HELP = 44


class Sheet:
    """Lays out a sheet's columns. If not all factions fit, those near the cursor are shown."""

    def __init__(
        self, table: Table, rows: Sequence[tuple[str, str]], chosen: Cell, width: int
    ) -> None:
        self.table = table
        self.chosen = chosen
        self.width = width
        self.figures = {
            (faction, key): summary.cell(table, faction, key)
            for faction in table.setup.holders
            for key, _ in rows
            if table.setup.has(faction, key)
        }
        self.widths = self._column_widths()
        longest = max(cell_len(name) for _, name in rows) + 1
        self.name_width = min(longest, width - max(self.widths.values(), default=0))
        self.factions = self._in_view(width - self.name_width)
        self.headings = self._headings()
        self._widen()

    def _column_widths(self) -> dict[str, int]:
        widths: dict[str, int] = {}
        for (faction, _), figure in self.figures.items():
            if faction not in widths:
                heading = min(cell_len(self.table.name(faction)), LONGEST_HEADING)
                widths[faction] = max(NARROWEST_COLUMN, heading + 1)
            bracketed = min(cell_len(str(figure)), LONGEST_HEADING) + 2
            widths[faction] = max(widths[faction], bracketed)
        return widths

    def _in_view(self, room: int) -> list[str]:
        shown = list(self.widths)
        while len(shown) > 1 and sum(self.widths[each] for each in shown) > room:
            shown.pop(0 if shown[-1] == self.chosen[0] else -1)
        return shown

    @property
    def spare(self) -> int:
        return self.width - self.name_width - sum(self.widths[each] for each in self.factions)

    def _headings(self) -> dict[str, str]:
        """Name each column, and widen them all for the players' names if there is room."""
        named = {each: self.table.name_and_player(each) for each in self.factions}
        wider = {each: max(self.widths[each], cell_len(named[each]) + 1) for each in named}
        if sum(wider.values()) > self.width - self.name_width:
            return {each: self.table.name(each) for each in self.factions}
        self.widths |= wider
        return named

    def _widen(self) -> None:
        each = self.spare // max(1, len(self.factions))
        for faction in self.factions:
            now = self.widths[faction]
            self.widths[faction] = min(now + each, max(now + 1, ROOMY_COLUMN))

    def out_of_view(self) -> Content:
        """Say how many factions are to either side."""
        if len(self.factions) == len(self.widths):
            return styled.BLANK
        before = list(self.widths).index(self.factions[0])
        after = len(self.widths) - len(self.factions) - before
        sides = [f"← {before} more" if before else "", f"{after} more →" if after else ""]
        return span("  ".join(filter(None, sides)), BOLD)

    def heading(self) -> Content:
        parts = [span(" " * self.name_width)]
        for faction in self.factions:
            name = span(self.headings[faction], styled.tint(self.table, faction, bold=True))
            parts += [to_the_right(name, self.widths[faction] - 1), span(" ")]
        return styled.line(*parts)

    def row(self, key: str, name: str) -> Content:
        style = BOLD if key == self.chosen[1] else PLAIN
        parts = [styled.fit(span(f" {name}", style), self.name_width)]
        for faction in self.factions:
            figure = self.figures.get((faction, key), "")
            shown = span(f"{figure:>2}").truncate(self.widths[faction] - 2, ellipsis=True)
            is_chosen = self.chosen == (faction, key)
            cell = styled.bracketed(shown.plain, is_chosen, PLAIN if figure else DIM)
            parts.append(to_the_right(cell, self.widths[faction]))
        track = self.table.setup.track(key)
        if self.spare > SHORTEST_HELP and not track.rows:
            parts.append(styled.fit(span(f"  {track.help}", DIM), self.spare - 1))
        return styled.line(*parts)


def to_the_right(content: Content, width: int) -> Content:
    cut = content.truncate(width, ellipsis=True)
    return cut.pad_left(width - cut.cell_length)


class Tabs(NamedTuple):
    names: list[str]  # of the sheets
    chosen: str


class OpenSheet(NamedTuple):
    table: Table
    tabs: Tabs
    rows: list[tuple[str, str]]  # each track's key and name
    cell: Cell


def tab_bar(names: Sequence[str], chosen: str, width: int) -> Content:
    """Draw the chosen sheet's tab, and as many of its neighbours as fit."""
    at = names.index(chosen)
    first = 0
    end = len(names)
    lengths = [cell_len(name) + 2 for name in names]
    while end - first > 1 and sum(lengths[first:end]) + 2 > width:
        if end > at + 2 or first == at:
            end -= 1
        else:
            first += 1
    tabs = [styled.bracketed(name, name == chosen, DIM) for name in names[first:end]]
    before = span("…" if first else "", DIM)
    after = span("…" if end < len(names) else "", DIM)
    return styled.line(before, *tabs, after)


def sheet_title(panel: Widget, tabs: Tabs, width: int) -> Content | str:
    """Return the tab bar, or just the sheet's name in a wide window, which lists the sheets."""
    return tabs.chosen if panel.screen.has_class("-wide") else tab_bar(*tabs, width)


class SheetList(Pane[Tabs]):
    def draw(self, width: int, height: int) -> list[Content]:
        sheets, chosen = self.data
        self.caption("Sheets", self.key_hint("tracks", "then a letter"))
        letters = {name: key for key, name in letters_for({each: each for each in sheets}).items()}
        lines = []
        for at in styled.window(len(sheets), sheets.index(chosen), height):
            name = sheets[at]
            pointer = "▶" if name == chosen else " "
            label = span(f" {name}", BOLD if name == chosen else PLAIN)
            lines.append(styled.line(pointer, span(letters.get(name, " "), KEY), label))
        return lines


class SheetPanel(Pane[OpenSheet]):
    def draw(self, width: int, height: int) -> list[Content]:
        table, tabs, rows, cell = self.data
        if not rows:  # a report has just taken its place
            return []
        sheet = Sheet(table, rows, cell, width)
        at = next((n for n, (key, _) in enumerate(rows) if key == cell[1]), 0)
        shown = styled.window(len(rows), at, height - 1)
        notes = filter(None, [styled.place_note(shown, len(rows)), sheet.out_of_view()])
        self.caption(sheet_title(self, tabs, width - 4), styled.join(notes))
        return [sheet.heading(), *(sheet.row(*rows[n]) for n in shown)]


class ReportPanel(Reader):
    def __init__(self, tabs: Callable[[], Tabs], lines: Callable[[int], list[Content]]) -> None:
        super().__init__()
        self.tabs = tabs
        self.source = lines

    def draw(self, width: int, height: int) -> list[Content]:
        self.heading = sheet_title(self, self.tabs(), width - 2)
        return super().draw(width, height)
