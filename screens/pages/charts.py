"""Any track over the game, and the luck of the dice.

Each faction has a band of its own on one scale, so nothing overlaps and colour is not needed.
"""

from bisect import bisect_right
from typing import TYPE_CHECKING

from screens import ink
from screens.ink import BOLD, DIM, Line, span
from screens.odds_text import LEVELS
from screens.page import Key
from screens.pages.playing import PlayPage, color
from screens.pages.reader import table_lines
from screens.prompts import Pick
from tracker.campaigns.campaign import Campaign
from tracker.views import history
from tracker.views.history import Chart, Points

if TYPE_CHECKING:
    from screens.desk import Desk


def sample(points: Points, length: int, width: int) -> list[int]:
    """The value at the end of each column's share of the entries."""
    places = [at for at, _ in points]
    ends = (-(-(length + 1) * (x + 1) // width) - 1 for x in range(width))
    return [points[bisect_right(places, end) - 1][1] for end in ends]


def band(values: list[int], low: int, high: int, rows: int) -> list[str]:
    """From the top row down. Only the lowest value of the scale draws as nothing."""
    eighths = [max(v > low, round(8 * rows * (v - low) / max(1, high - low))) for v in values]
    return ["".join(LEVELS[max(0, min(8, n - 8 * row))] for n in eighths) for row in range(rows)][
        ::-1
    ]


def axis(chart: Chart, width: int) -> str:
    text, turns = "", sample(chart.turns, chart.length, width)
    for x, turn in enumerate(turns):
        if (x == 0 or turn != turns[x - 1]) and len(text) <= x <= width - len(str(turn)):
            text = f"{text:<{x}}{turn} "
    return text


def luck_lines(campaign: Campaign, width: int) -> list[Line]:
    rows = history.luck_rows(campaign)
    if not rows:
        return [[span("No dice have been entered for any faction.", DIM)]]
    return [
        *table_lines([history.LUCK_COLUMNS, *rows], width),
        [],
        *ink.wrap(history.ABOUT_LUCK, width, DIM),
    ]


class ChartsPage(PlayPage):
    title = "Charts"
    shows_luck = False

    def __init__(self, desk: "Desk", campaign: Campaign, track: str) -> None:
        super().__init__(desk, campaign)
        self.track = track or history.chartable(self.table)[0]
        self._drawn: tuple[object, list[Line]] = None, []

    def take(self, key: str) -> bool:
        if key in ("left", "right", "up", "down"):
            tracks = list(dict.fromkeys([*history.chartable(self.table), self.track]))
            by = 1 if key in ("right", "down") else -1
            self.choose(tracks[(tracks.index(self.track) + by) % len(tracks)])
        elif key == "tab":
            self.shows_luck = not self.shows_luck
        return key in ("left", "right", "up", "down", "tab")

    def choose(self, track: str) -> None:
        self.track, self.shows_luck = track, False

    def bindings(self) -> list[Key]:
        names = {key: x.name for key, x in self.table.setup.tracks.items() if not x.rows}
        pick = Key(
            "g", "Go to a track", lambda: self.ask(Pick("Chart:", names, self.choose)), "go to"
        )
        return [pick, *super().bindings()]

    def hints(self) -> list[tuple[str, str]]:
        return [("←→", "track"), ("tab", "chart" if self.shows_luck else "luck"), *super().hints()]

    def body(self, width: int, height: int) -> list[Line]:
        key = self.table, self.track, self.shows_luck, width, height
        if self._drawn[0] != key and self.shows_luck:
            self._drawn = (
                key,
                ink.box("Luck", ink.inset(luck_lines(self.campaign, width - 4)), width, height),
            )
        elif self._drawn[0] != key:
            self._drawn = key, self.chart(history.chart(self.campaign, self.track), width, height)
        return self._drawn[1]

    def chart(self, chart: Chart, width: int, height: int) -> list[Line]:
        table = self.table
        if not chart.lines:
            return ink.box(chart.name, [[span(" This track is a secret.", DIM)]], width, height)
        values = [value for points in chart.lines.values() for _, value in points]
        low, high = (
            (-1, len(chart.choices) - 1) if chart.choices else (min(0, *values), max(values))
        )
        labels = {
            f: (table.name(f)[:12], chart.choices[x[-1][1]][:9] if chart.choices else str(x[-1][1]))
            for f, x in chart.lines.items()
        }
        left = max(len(table.setup.game.turn_name), *(len(name) for name, _ in labels.values())) + 2
        room = width - 4 - left - max(len(now) for _, now in labels.values())
        each = max(1, min(8, (height - 3) // len(labels)))
        gap, lines = int(each > 3), list[Line]()
        for faction, (name, now) in labels.items():
            tint = color(table, faction)
            *upper, last = band(
                sample(chart.lines[faction], chart.length, room), low, high, each - gap
            )
            lines += [[]] * gap + [[span(" " * left), span(row, tint)] for row in upper]
            lines.append(
                [
                    *ink.fit([span(f" {name}", tint + BOLD)], left),
                    span(last, tint),
                    span(f" {now}", BOLD),
                ]
            )
        lines.append([span(f" {table.setup.game.turn_name}".ljust(left) + axis(chart, room), DIM)])
        scale = (
            f"low to high: {', '.join(chart.choices)}"
            if chart.choices
            else f"each band runs from {low} to {high}"
        )
        return ink.box(chart.name, lines, width, height, [span(scale, DIM)])
