"""The home screen's grid: a row for each faction, and a column for each main track."""

from textual.content import Content

from screens.text import styled
from screens.text.styled import BOLD, DIM, span
from tracker import words
from tracker.rules.game import rules_of
from tracker.state.setup import TABLE, Track
from tracker.state.table import Table
from tracker.views import summary

Cell = tuple[str, str]
"""A faction and a track."""

LONGEST_HEADING = 22
SHORT_WORDS = (8, 6, 5, 4)  # the letters that a heading keeps of each word, as room runs out
MOST_PIPS = 30
SHORTEST_BAR = 4
LONGEST_BAR = 26
SHORTEST_PERSON = 5
GOOD_BAR = 12


def figure(table: Table, faction: str, track: Track) -> str:
    value = summary.cell(table, faction, track.id)
    highest = track.highest(faction)
    if isinstance(value, int) and track.show == "pips" and highest and highest <= MOST_PIPS:
        return "●" * value + "○" * (highest - value)
    if isinstance(value, int) and faction in track.of:
        digits = len(str(max(track.of.values())))
        return f"{value:>{digits}} of {track.of[faction]:<{digits}}"
    return str(value)


def all_figures(table: Table, tracks: list[Track]) -> dict[Cell, str]:
    return {(each, x.id): figure(table, each, x) for each in table.factions for x in tracks}


def bar(table: Table, faction: str, track: Track, width: int) -> Content:
    """Draw a faction's bar, on one scale for the whole column. Dots lead up to its full amount."""
    values = {each: summary.cell(table, each, track.id) for each in table.factions}
    numbers = {each: value for each, value in values.items() if isinstance(value, int)}
    if faction not in numbers:
        return span(" " * width)
    goal = rules_of(table).goal(table)
    amounts = dict.fromkeys(numbers, goal.amount) if goal.track == track.id else track.of
    top = max(1, *numbers.values(), *amounts.values())
    scale = width // top if amounts and width >= top else width / top
    full = max(int(numbers[faction] > 0), round(numbers[faction] * scale))
    rest = round(amounts.get(faction, 0) * scale) - full
    drawn = styled.line(span("■" * full, styled.tint(table, faction)), span("·" * rest, DIM))
    return styled.fit(drawn, width)


def shortened(name: str, letters: int) -> str:
    """Cut each long word of a name, as in "Mili. oper." for "Military operations"."""
    return " ".join(f"{word[:letters]}." if word[letters + 1 :] else word for word in name.split())


def labels(tracks: list[Track], letters: int) -> dict[str, str]:
    """Label each column with its `short`, or its name cut short unless two would then be alike."""
    cut = [track.short or shortened(track.name, letters) for track in tracks]
    return {
        track.id: label if cut.count(label) == 1 else track.short or track.name
        for track, label in zip(tracks, cut, strict=True)
    }


def heading_lines(label: str, may_break: bool) -> list[str]:
    """Give a column's heading as one line, or as two of about the same length."""
    name = span(label).truncate(LONGEST_HEADING, ellipsis=True).plain
    if not may_break or " " not in name:
        return [name]
    breaks = [at for at, letter in enumerate(name) if letter == " "]
    middle = min(breaks, key=lambda at: max(at, len(name) - at - 1))
    return [name[:middle], name[middle + 1 :]]


def shown_tracks(table: Table) -> list[Track]:
    """List the home screen's tracks and the step's own, but for any that nobody keeps."""
    tracks = summary.home_tracks(table)
    kept = [x for x in tracks if any(table.keeps(each, x.id) for each in table.factions)] or tracks
    of_the_step = table.setup.tracks.get(table.step.cursor or "")
    if of_the_step and not of_the_step.table and of_the_step not in kept:
        kept.append(of_the_step)
    return kept


def leader_line(table: Table, width: int) -> Content:
    leader = span(rules_of(table).leader(table), BOLD)
    whole = styled.line(span("Closest to winning: ", DIM), leader)
    return whole if whole.cell_length <= width else styled.line(span("Leading: ", DIM), leader)


def shared_figures(table: Table, chosen: Cell, width: int) -> list[Content]:
    """Draw the tracks that belong to no faction, side by side."""
    parts = []
    for track in summary.shared_tracks(table):
        shown = styled.bracketed(figure(table, TABLE, track), chosen == (TABLE, track.id))
        parts.append(styled.line(span(track.short or track.name, DIM), shown))
    return styled.flow(parts, width, " ")


class Figures:
    """Lays out the grid. To fit, it drops the bars, shortens headings, and then drops columns."""

    def __init__(
        self, table: Table, tracks: list[Track], figures: dict[Cell, str], chosen: Cell, width: int
    ) -> None:
        self.table = table
        self.chosen = chosen
        self.figures = figures
        names = (span(table.name(faction)).cell_length for faction in table.factions)
        self.name_width = min(max(names), width // 2)
        for may_break in (False, True):
            self.least_width = self._head(tracks, LONGEST_HEADING, may_break)
            if self.least_width <= width:
                break
        if self.least_width > width and table.setup.game.own:
            for letters in SHORT_WORDS:
                if self._head(tracks, letters, may_break=True) <= width:
                    break
        self.tracks = self._in_view(tracks, width - 1 - self.name_width)
        self.shows_people = False
        self.bar_width = 0
        self._share(width - 1 - sum(self.widths[track.id] + 2 for track in self.tracks))

    def _head(self, tracks: list[Track], letters: int, may_break: bool) -> int:
        """Set the columns' headings, and return the width that the grid then needs."""
        named = labels(tracks, letters)
        self.titles = {key: heading_lines(label, may_break) for key, label in named.items()}
        self.widths = {track.id: self._column_width(track) for track in tracks}
        return 1 + self.name_width + sum(each + 2 for each in self.widths.values())

    def _column_width(self, track: Track) -> int:
        figures = (self.figures[faction, track.id] for faction in self.table.factions)
        return max(max(map(len, self.titles[track.id])) - 1, *map(len, figures))

    def _in_view(self, tracks: list[Track], room: int) -> list[Track]:
        shown = list(tracks)
        while len(shown) > 1 and sum(self.widths[track.id] + 2 for track in shown) > room:
            shown.pop(0 if shown[-1].id == self.chosen[1] else -1)
        return shown

    def _share(self, room: int) -> None:
        """Share what the figures leave between the players' names and the bars.

        If there is room for only one of the two, the names have it.
        """
        barred = [track for track in self.tracks if track.show == "bar"]
        for_bars = sum(max(SHORTEST_BAR, *track.of.values(), 0) for track in barred)
        has_people = any(map(self.table.player, self.table.factions))
        longest = max(
            self.label(each, with_person=True).cell_length for each in self.table.factions
        )
        least = min(longest, self.name_width + SHORTEST_PERSON)
        if has_people and least <= room:
            self.shows_people = True
            self.name_width = min(longest, room - for_bars if least + for_bars <= room else room)
        each = (room - self.name_width) // max(1, len(barred))
        if each >= SHORTEST_BAR:
            self.bar_width = min(LONGEST_BAR, each)

    def label(self, faction: str, with_person: bool) -> Content:
        style = styled.tint(self.table, faction, bold=faction in self.table.active)
        name = span(self.table.name(faction), style)
        person = self.table.player(faction)
        return styled.line(name, span(f" {person}", DIM)) if person and with_person else name

    def headings(self) -> list[Content]:
        lines = []
        for back in range(max(len(self.titles[track.id]) for track in self.tracks), 0, -1):
            parts = [" " * (self.name_width + 1)]
            for track in self.tracks:
                title = ["", *self.titles[track.id]][-back]
                parts.append(f"{title:>{self.widths[track.id] + 1}} ")
                if track.show == "bar":
                    parts.append(" " * self.bar_width)
            lines.append(span("".join(parts), DIM))
        return lines

    def row(self, faction: str) -> Content:
        pointer = "▶" if faction in self.table.active else " "
        parts = [span(pointer, styled.tint(self.table, faction))]
        parts.append(styled.fit(self.label(faction, self.shows_people), self.name_width))
        for track in self.tracks:
            shown = self.figures[faction, track.id].rjust(self.widths[track.id])
            parts.append(styled.bracketed(shown, self.chosen == (faction, track.id)))
            if track.show == "bar" and self.bar_width:
                parts.append(bar(self.table, faction, track, self.bar_width))
        return styled.line(*parts)


class Scores:
    """The home screen's grid, with the table's own tracks below it."""

    def __init__(self, table: Table, chosen: Cell) -> None:
        self.table = table
        self.chosen = chosen
        self.tracks = shown_tracks(table)
        self._all = all_figures(table, self.tracks)
        self._by_width: dict[int, Figures] = {}

    def figures(self, width: int) -> Figures:
        if width not in self._by_width:
            self._by_width[width] = Figures(self.table, self.tracks, self._all, self.chosen, width)
        return self._by_width[width]

    def fits(self, width: int) -> bool:
        return self.figures(width).least_width <= width

    def good_width(self, at_most: int) -> int:
        """Find the width that has room for the bars and the players' names too."""
        bars = sum(GOOD_BAR for track in self.tracks if track.show == "bar")
        people = max(span(self.table.player(each)).cell_length for each in self.table.factions)
        return min(at_most, self.figures(at_most).least_width + bars + people + 1)

    def height(self, width: int) -> int:
        headings = max(map(len, self.figures(width).titles.values()))
        shared = shared_figures(self.table, self.chosen, width - 1)
        return headings + len(self.table.factions) + len(shared)

    def lines(self, width: int, most: int) -> tuple[list[Content], Content]:
        """Draw the rows that fit round the cursor, and say which they are if any are left out."""
        figures = self.figures(width)
        headings = figures.headings()
        rows = [figures.row(faction) for faction in summary.in_order(self.table)]
        rows += [line.pad_left(1) for line in shared_figures(self.table, self.chosen, width - 1)]
        at = next((n for n, row in enumerate(rows) if styled.has_cursor(row)), 0)
        if most <= len(headings):
            headings = []
        in_view = styled.window(len(rows), at, most - len(headings))
        notes = [styled.place_note(in_view, len(rows)), self._hidden_note(figures)]
        return headings + [rows[n] for n in in_view], styled.join(filter(None, notes), " · ")

    def _hidden_note(self, figures: Figures) -> Content:
        """Say how many columns are out of view, and on which side."""
        before = self.tracks.index(figures.tracks[0])
        after = len(self.tracks) - before - len(figures.tracks)
        if not before + after:
            return styled.BLANK
        hidden = words.count(before + after, "more track")
        return span(f"{'← ' if before else ''}{hidden}{' →' if after else ''}", DIM)


def main_tracks(table: Table, width: int) -> list[Content]:
    """Draw the home screen's figures with no cursor, for a side panel."""
    tracks = summary.home_tracks(table)
    figures = Figures(table, tracks, all_figures(table, tracks), ("", ""), width)
    return [*figures.headings(), *map(figures.row, summary.in_order(table))]
