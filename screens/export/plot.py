"""Lays out a track's graph for the report. Each line is labelled at its end."""

from typing import NamedTuple

from screens.text.graph import Scale
from tracker.state.table import Table
from tracker.views.history import Chart

WIDTH = 760
HEIGHT = 320
LEFT = 56  # the four edges of the area that the lines are drawn in
RIGHT = WIDTH - 170
TOP = 12
BOTTOM = HEIGHT - 30
TURNS_BASELINE = HEIGHT - 8
MOST_TURN_NUMBERS = 25
MOST_TICKS = 6
TEXT_HEIGHT = 16
TEXT_DROP = 4  # from the middle of a text to its baseline
DASHES = ("none", "9 4", "2 4", "12 4 2 4", "5 5", "12 4 2 4 2 4")


class Line(NamedTuple):
    path: str
    color: str
    dashes: str


class Label(NamedTuple):
    text: str
    x: float
    y: float
    anchor: str = "start"
    color: str = ""


class Plot:
    """The grid, lines and labels that templates/chart.html draws."""

    width = WIDTH
    height = HEIGHT

    def __init__(self, table: Table, chart: Chart) -> None:
        self.name = f"{chart.name}, {chart.when(table.setup.game.turn_name)}"
        self.grid: list[str] = []  # SVG paths
        self.lines: list[Line] = []
        self.labels: list[Label] = []
        self._chart = chart
        self._scale = Scale(chart, BOTTOM - TOP)
        self._add_value_axis()
        self._add_turn_axis(table)
        self._add_lines(table)

    def _x(self, stretches: float) -> int:
        """Measure along the graph, where the start and each turn have an equal stretch."""
        return LEFT + int((RIGHT - LEFT) * stretches / (len(self._chart.turn_ends) + 1))

    def _y(self, value: int) -> int:
        return TOP + round(self._scale.depth(value))

    def _add_value_axis(self) -> None:
        for value in self._scale.ticks(MOST_TICKS):
            y = self._y(value)
            self.grid.append(f"M{LEFT} {y}H{RIGHT}")
            self.labels.append(Label(str(self._chart.shown(value)), LEFT - 6, y + TEXT_DROP, "end"))

    def _add_turn_axis(self, table: Table) -> None:
        turns = list(enumerate(self._chart.point_names, 1))
        every = 1 + len(turns) // MOST_TURN_NUMBERS
        for place, turn in turns[::-every]:
            self.grid.append(f"M{self._x(place)} {TOP}V{BOTTOM + 4}")
            self.labels.append(Label(turn, self._x(place + 0.5), TURNS_BASELINE, "middle"))
        self.labels.append(Label("start", LEFT, TURNS_BASELINE))
        self.labels.append(Label(table.setup.game.turn_name, LEFT - 6, TURNS_BASELINE, "end"))

    def _add_lines(self, table: Table) -> None:
        """Add each line, and its label with a sample of its dashes."""
        depths = self._scale.label_depths(TEXT_HEIGHT)
        for (faction, values), depth in zip(self._chart.series.items(), depths, strict=True):
            color = table.setup.colors[faction]
            dashes = DASHES[table.setup.holders.index(faction) % len(DASHES)]
            steps = list(enumerate(values))[1:]
            turns = "".join(f"H{self._x(when)}V{self._y(value)}" for when, value in steps)
            path = f"M{LEFT} {self._y(values[0])}{turns}H{RIGHT}M{RIGHT + 8} {TOP + depth}h28"
            self.lines.append(Line(path, color, dashes))
            text = f"{table.name(faction)} {self._chart.shown(values[-1])}"
            self.labels.append(Label(text, RIGHT + 42, TOP + depth + TEXT_DROP, color=color))
