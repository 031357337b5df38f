"""A graph of a track. Each faction's line carries its own letter, so colour is not needed."""

from collections.abc import Callable
from itertools import groupby, pairwise

from textual.content import Content

from screens.text import graph, styled
from screens.text.styled import BOLD, DIM, span
from screens.widgets.lines import Lines
from tracker.campaigns.campaign import Campaign
from tracker.state.table import Table
from tracker.views import history
from tracker.views.history import Chart

LONGEST_WORD = 9  # on the scale of a track of words
NARROWEST = 24
CLEAR_OF_LABELS = 2  # columns at the end of a line that have no letter
SIGNS = {  # by the ways that lines lead from a cell: down, left, right and up
    "lr": "─",
    "du": "│",
    "dr": "╭",
    "dl": "╮",
    "ru": "╰",
    "lu": "╯",
    "dru": "├",
    "dlu": "┤",
    "dlr": "┬",
    "lru": "┴",
    "dlru": "┼",
}
Cells = dict[tuple[int, int], tuple[str, str]]  # the sign and style at each column and row


def chart_lines(chart: Chart, table: Table, width: int, height: int) -> list[Content]:
    """Draw the lines between a scale and their labels. With no room, give only the labels."""
    if not chart.lines:
        return styled.wrap("This track is a secret.", width, DIM)
    letters = graph.letters({each: table.name(each) for each in table.setup.holders})
    labels = [label(chart, table, each, letters[each], width // 2) for each in chart.series]
    rows = max(height - 1, len(labels))  # if need be, the line of turns gives way to a label
    if not 2 <= rows <= height or width < NARROWEST:
        return styled.flow(labels, width)

    scale = graph.Scale(chart, rows - 1)
    ticks = {round(scale.depth(each)): chart.shown(each) for each in scale.ticks(rows // 3)}
    turn_name = table.setup.game.turn_name
    left = min(LONGEST_WORD, max(span(each).cell_length for each in [turn_name, *ticks.values()]))
    room = max(2, width - left - max(each.cell_length for each in labels) - 3)
    cells = plot(chart, table, letters, scale, room)
    label_at = dict(zip(scale.label_depths(gap=1), labels, strict=True))

    lines = []
    for y in range(rows):
        tick = styled.fit(span(str(ticks.get(y, "")).rjust(left), DIM), left)
        runs = groupby((cells.get((x, y), (" ", "")) for x in range(room)), lambda cell: cell[1])
        drawn = [span("".join(sign for sign, _ in run), style) for style, run in runs]
        edge = span(" ┤" if y in ticks else " │", DIM)
        lines.append(styled.line(tick, edge, *drawn, " ", label_at.get(y, "")))
    numbers = span(graph.turn_numbers(chart, room), DIM)
    return [*lines, styled.line(styled.fit(span(turn_name, DIM), left), "  ", numbers)][:height]


def label(chart: Chart, table: Table, faction: str, letter: str, width: int) -> Content:
    value = span(f" {chart.shown(chart.series[faction][-1])}", BOLD)
    tint = styled.tint(table, faction, bold=True)
    name = span(f"{letter} {table.name_and_player(faction)}", tint)
    if name.cell_length > width // 2:
        name = span(f"{letter} {table.name(faction)}", tint)
    return styled.line(name.truncate(max(3, width - value.cell_length), ellipsis=True), value)


def plot(
    chart: Chart, table: Table, letters: dict[str, str], scale: graph.Scale, width: int
) -> Cells:
    """Draw the lines. Their letters take turns along the way, so level lines all show."""
    ways: dict[tuple[int, int], set[str]] = {}
    tints = {}
    marks: Cells = {}
    last_letter = width - 1 - CLEAR_OF_LABELS
    apart = 2 if last_letter > 2 * len(chart.series) else 1
    spacing = apart * len(chart.series) + 2
    for place, faction in reversed(list(enumerate(chart.series))):
        tint = styled.tint(table, faction)
        path = [round(scale.depth(each)) for each in graph.by_column(chart, faction, width)]
        for x, (before, y) in enumerate(pairwise([path[0], *path])):
            for row, leads in stroke(before, y).items():
                ways.setdefault((x, row), set()).update(leads)
                tints[x, row] = tint
            if x <= last_letter and (last_letter - x) % spacing == apart * place:
                marks[x, y] = letters[faction], f"{tint} bold"
    strokes = {at: (SIGNS["".join(sorted(leads))], tints[at]) for at, leads in ways.items()}
    return strokes | {at: mark for at, mark in marks.items() if strokes[at][0] == "─"}


def stroke(before: int, after: int) -> dict[int, str]:
    """Give the ways that a line leads in each row, as it goes from one to another in a column."""
    if before == after:
        return {after: "lr"}
    top, bottom = sorted((before, after))
    corners = {top: "dr", bottom: "lu"} if after < before else {top: "dl", bottom: "ru"}
    return dict.fromkeys(range(top, bottom), "du") | corners


class ChartPanel(Lines):
    def __init__(self, campaign: Campaign, track: Callable[[], str]) -> None:
        super().__init__(classes="panel")
        self.campaign = campaign
        self.track = track

    def draw(self, width: int, height: int) -> list[Content]:
        chart = history.chart(self.campaign, self.track())
        table = self.campaign.view
        self.caption(chart.name, span(chart.when(table.setup.game.turn_name), DIM))
        return styled.at_most(chart_lines(chart, table, width, height), height, width)
