"""A track over the game. Each faction has a band of its own, so colour is not needed."""

from collections.abc import Callable

from textual.content import Content

from screens.text import styled
from screens.text.odds import LEVELS
from screens.text.styled import BOLD, DIM, span
from screens.widgets.lines import Lines
from tracker.campaigns.campaign import Campaign
from tracker.state.table import Table
from tracker.views import history
from tracker.views.history import Chart

EIGHTHS = len(LEVELS) - 1
LONGEST_NAME = 12
LONGEST_WORD = 9  # of a track of words
TALLEST_BAND = 10


def chart_lines(chart: Chart, table: Table, width: int, height: int) -> list[Content]:
    """Draw a band for each faction, over a line of turns. Each band takes at least one line."""
    if not chart.lines:
        return styled.wrap("This track is a secret.", width, DIM)
    turn_name = table.setup.game.turn_name
    names = [span(each).cell_length for each in (turn_name, *map(table.name, chart.lines))]
    left = min(max(names), LONGEST_NAME) + 1
    latest = {faction: latest_value(chart, faction) for faction in chart.lines}
    right = max(each.cell_length for each in latest.values())
    room = max(1, width - left - right - 1)
    gap = 1 if height // len(chart.lines) > 2 else 0  # between bands
    rows = max(1, min(TALLEST_BAND, (height - 1 + gap) // len(chart.lines) - gap))
    low, high = chart.scale

    lines: list[Content] = []
    for faction, points in chart.lines.items():
        tint = styled.tint(table, faction)
        *upper, lowest = band(chart.sample(points, room), low, high, rows)
        name = styled.fit(
            span(table.name(faction), styled.tint(table, faction, bold=True)), left - 1
        )
        if gap and lines:
            lines.append(styled.BLANK)
        lines += [span(row, tint).pad_left(left) for row in upper]
        lines.append(styled.line(name, " ", span(lowest, tint), " ", latest[faction]))
    if len(lines) < height:
        lines.append(
            styled.line(styled.fit(span(turn_name, DIM), left), span(axis(chart, room), DIM))
        )
    return lines


def scale_note(chart: Chart) -> Content:
    if not chart.lines:
        return styled.BLANK
    if chart.choices:
        return span(f"low to high: {', '.join(chart.choices)}", DIM)
    low, high = chart.scale
    return span(f"each band runs from {low} to {high}", DIM)


def latest_value(chart: Chart, faction: str) -> Content:
    _, value = chart.lines[faction][-1]
    return span(str(chart.shown(value))[:LONGEST_WORD], BOLD)


def band(values: list[int], low: int, high: int, rows: int) -> list[str]:
    """Draw one band, from its top row down. Only the scale's lowest value draws as nothing."""
    heights = []
    for value in values:
        eighths = round(EIGHTHS * rows * (value - low) / max(1, high - low))
        heights.append(max(1, eighths) if value > low else 0)
    return [
        "".join(LEVELS[max(0, min(EIGHTHS, each - EIGHTHS * row))] for each in heights)
        for row in reversed(range(rows))
    ]


def axis(chart: Chart, width: int) -> str:
    """Write each turn's number under its first column, where there is room for it."""
    drawn = ""
    turns = chart.sample(chart.turns, width)
    for x, turn in enumerate(turns):
        is_new = x == 0 or turn != turns[x - 1]
        if is_new and len(drawn) <= x <= width - len(str(turn)):
            drawn = f"{drawn:<{x}}{turn} "
    return drawn.rstrip()


class ChartPanel(Lines):
    def __init__(self, campaign: Campaign, track: Callable[[], str]) -> None:
        super().__init__(classes="panel")
        self.campaign = campaign
        self.track = track

    def draw(self, width: int, height: int) -> list[Content]:
        chart = history.chart(self.campaign, self.track())
        self.caption(chart.name, scale_note(chart))
        lines = chart_lines(chart, self.campaign.view, width, height)
        return styled.at_most(lines, height, width)
