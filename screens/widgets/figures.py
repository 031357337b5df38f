"""The home screen's grid: a row for each faction, and a column for each main track."""

from textual.content import Content

from screens.text import styled
from screens.text.styled import DIM, span
from tracker.state.setup import TABLE, Track
from tracker.state.table import Table
from tracker.views import summary

Cell = tuple[str, str]
"""A faction and a track."""

LONGEST_HEADING = 22
MOST_PIPS = 30
SHORTEST_BAR = 4
LONGEST_BAR = 26
SHORTEST_PERSON = 5
WIDE = 120
BESIDE_FIGURES = 64  # columns of a wide window for the sequence, the names and a bar


def figure(table: Table, faction: str, track: Track) -> str:
    value = summary.cell(table, faction, track.id)
    highest = track.highest(faction)
    if isinstance(value, int) and track.show == "pips" and highest and highest <= MOST_PIPS:
        return "●" * value + "○" * (highest - value)
    if isinstance(value, int) and faction in track.of:
        digits = len(str(max(track.of.values())))
        return f"{value:>{digits}} of {track.of[faction]:<{digits}}"
    return str(value)


def bar(table: Table, faction: str, track: Track, width: int) -> Content:
    """Draw a faction's bar, on one scale for the whole column."""
    values = {each: summary.cell(table, each, track.id) for each in table.factions}
    numbers = {each: value for each, value in values.items() if isinstance(value, int)}
    if faction not in numbers:
        return span(" " * width)
    top = max(1, *numbers.values(), *track.of.values())
    scale = width // top if track.of and width >= top else width / top
    full = max(int(numbers[faction] > 0), round(numbers[faction] * scale))
    rest = round(track.of.get(faction, 0) * scale) - full
    drawn = styled.line(span("■" * full, styled.tint(table, faction)), span("·" * rest, DIM))
    return styled.fit(drawn, width)


def heading_lines(track: Track) -> list[str]:
    """Split a column's heading into lines: one for a home track, and up to two for others."""
    name = span(track.short or track.name).truncate(LONGEST_HEADING, ellipsis=True).plain
    if track.home or " " not in name:
        return [name]
    breaks = [at for at, letter in enumerate(name) if letter == " "]
    middle = min(breaks, key=lambda at: max(at, len(name) - at - 1))
    return [name[:middle], name[middle + 1 :]]


def column_width(table: Table, track: Track) -> int:
    figures = (figure(table, faction, track) for faction in table.factions)
    return max(max(map(len, heading_lines(track))) - 1, *map(len, figures))


def shown_tracks(table: Table, window_width: int) -> list[Track]:
    """List the home screen's tracks, and in a wide window as many more as fit."""
    tracks = summary.home_tracks(table)
    of_the_step = table.setup.tracks.get(table.step.cursor or "")
    if of_the_step and not of_the_step.table and of_the_step not in tracks:
        tracks.append(of_the_step)
    room = window_width - BESIDE_FIGURES
    if window_width < WIDE:
        return tracks
    room -= sum(column_width(table, track) + 2 for track in tracks)
    for track in summary.more_tracks(table):
        if track in tracks:
            continue
        room -= column_width(table, track) + 2
        if room < 0:
            break
        tracks.append(track)
    return tracks


def shared_figures(table: Table, chosen: Cell, width: int) -> list[Content]:
    """Draw the tracks that belong to no faction, side by side."""
    parts = []
    for track in summary.shared_tracks(table):
        shown = styled.bracketed(figure(table, TABLE, track), chosen == (TABLE, track.id))
        parts.append(styled.line(span(track.short or track.name, DIM), shown))
    return styled.flow(parts, width, " ")


class Figures:
    """Lays out the grid. To fit, it drops the bars and then the columns far from the cursor."""

    def __init__(self, table: Table, tracks: list[Track], chosen: Cell, width: int) -> None:
        self.table = table
        self.chosen = chosen
        self.figures = {
            (faction, track.id): figure(table, faction, track)
            for faction in table.factions
            for track in tracks
        }
        self.widths = {track.id: column_width(table, track) for track in tracks}
        names = (span(table.name(faction)).cell_length for faction in table.factions)
        self.name_width = min(max(names), width // 2)
        self.tracks = self._in_view(tracks, width - 1 - self.name_width)
        self.shows_people = False
        self.bar_width = 0
        self._share(width - 1 - sum(self.widths[track.id] + 2 for track in self.tracks))

    def _in_view(self, tracks: list[Track], room: int) -> list[Track]:
        shown = list(tracks)
        while len(shown) > 1 and sum(self.widths[track.id] + 2 for track in shown) > room:
            shown.pop(0 if shown[-1].id == self.chosen[1] else -1)
        return shown

    def _share(self, room: int) -> None:
        """Share what the figures leave between the players' names and the bars."""
        barred = [track for track in self.tracks if track.show == "bar"]
        for_bars = sum(max(SHORTEST_BAR, *track.of.values(), 0) for track in barred)
        has_people = any(map(self.table.player, self.table.factions))
        if has_people and room - self.name_width >= SHORTEST_PERSON + for_bars:
            self.shows_people = True
            longest = max(self.label(faction).cell_length for faction in self.table.factions)
            self.name_width = min(longest, room - for_bars)
        each = (room - self.name_width) // max(1, len(barred))
        if each >= SHORTEST_BAR:
            self.bar_width = min(LONGEST_BAR, each)

    def label(self, faction: str) -> Content:
        style = styled.tint(self.table, faction, bold=faction in self.table.active)
        name = span(self.table.name(faction), style)
        person = self.table.player(faction)
        return styled.line(name, span(f" {person}", DIM)) if person and self.shows_people else name

    def headings(self) -> list[Content]:
        lines = []
        for back in range(max(len(heading_lines(track)) for track in self.tracks), 0, -1):
            parts = [" " * (self.name_width + 1)]
            for track in self.tracks:
                words = ["", *heading_lines(track)][-back]
                parts.append(f"{words:>{self.widths[track.id] + 1}} ")
                if track.show == "bar":
                    parts.append(" " * self.bar_width)
            lines.append(span("".join(parts), DIM))
        return lines

    def row(self, faction: str) -> Content:
        pointer = "▶" if faction in self.table.active else " "
        parts = [span(pointer, styled.tint(self.table, faction))]
        parts.append(styled.fit(self.label(faction), self.name_width))
        for track in self.tracks:
            shown = self.figures[faction, track.id].rjust(self.widths[track.id])
            parts.append(styled.bracketed(shown, self.chosen == (faction, track.id)))
            if track.show == "bar" and self.bar_width:
                parts.append(bar(self.table, faction, track, self.bar_width))
        return styled.line(*parts)


def main_tracks(table: Table, width: int) -> list[Content]:
    """Draw the home screen's figures with no cursor, for a side panel."""
    figures = Figures(table, summary.home_tracks(table), ("", ""), width)
    return [*figures.headings(), *map(figures.row, summary.in_order(table))]
