"""Lays out a track's chart for the report. Each line is labelled at its end."""

from typing import NamedTuple

from tracker.state.table import Table
from tracker.views.history import Chart

WIDTH = 460
HEIGHT = 220
LEFT = 40  # the four edges of the area that the lines are drawn in
RIGHT = WIDTH - 112
TOP = 12
BOTTOM = HEIGHT - 26
TURNS_BASELINE = HEIGHT - 8
TURN_WIDTH = 18  # the room that a turn's number needs
TEXT_HEIGHT = 14
DASHES = ("none", "7 3", "2 3", "10 3 2 3")


class Scale:
    """Converts a chart's entries and values to positions in the drawing."""

    def __init__(self, chart: Chart) -> None:
        self.low, highest = chart.scale
        self.high = max(1, highest)
        self.end = chart.length + 1

    def x(self, entry: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * entry / self.end, 1)

    def y(self, value: int) -> float:
        return round(TOP + (BOTTOM - TOP) * (self.high - value) / (self.high - self.low), 1)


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
        self.name = chart.name
        self.grid: list[str] = []  # SVG paths
        self.lines: list[Line] = []
        self.labels: list[Label] = []
        self._scale = Scale(chart)
        self._add_value_axis()
        self._add_turn_axis(table, chart)
        self._add_lines(table, chart)

    def _add_value_axis(self) -> None:
        scale = self._scale
        middle = (scale.low + scale.high) // 2
        for value in sorted({scale.low, middle, scale.high}):
            y = scale.y(value)
            self.grid.append(f"M{LEFT} {y}H{RIGHT}")
            self.labels.append(Label(str(value), LEFT - 6, y + 4, anchor="end"))

    def _add_turn_axis(self, table: Table, chart: Chart) -> None:
        """Mark each turn, unless its number would run into the one before."""
        free_from = 0.0
        for entry, turn in chart.turns:
            x = self._scale.x(entry)
            if x >= free_from:
                self.grid.append(f"M{x} {TOP}V{BOTTOM + 4}")
                self.labels.append(Label(str(turn), x, TURNS_BASELINE, anchor="middle"))
                free_from = x + TURN_WIDTH
        self.labels.append(Label(table.setup.game.turn_name, RIGHT + 14, TURNS_BASELINE))

    def _add_lines(self, table: Table, chart: Chart) -> None:
        """Add the lines from the highest down, so that each label can avoid the one above."""
        last_values = {faction: points[-1][1] for faction, points in chart.lines.items()}
        ranked = sorted(last_values, key=lambda faction: -last_values[faction])
        label_y = -TEXT_HEIGHT
        for place, faction in enumerate(ranked, 1):
            color = table.setup.colors[faction]
            dashes = DASHES[table.setup.holders.index(faction) % len(DASHES)]
            self.lines.append(Line(stepped_path(chart.lines[faction], self._scale), color, dashes))

            beside_line = self._scale.y(last_values[faction]) + 4
            lowest = BOTTOM - TEXT_HEIGHT * (len(ranked) - place)  # leaves room for those below
            label_y = int(max(label_y + TEXT_HEIGHT, min(beside_line, lowest)))
            text = f"{table.name(faction)} {last_values[faction]}"
            self.labels.append(Label(text, RIGHT + 6, label_y, color=color))


def stepped_path(points: list[tuple[int, int]], scale: Scale) -> str:
    """Return a line's SVG path. Where several changes share a position, only the last is drawn."""
    (_, first_value), *changes = points
    steps = {scale.x(entry): scale.y(value) for entry, value in changes}
    moves = "".join(f"H{x}V{y}" for x, y in steps.items())
    return f"M{LEFT} {scale.y(first_value)}{moves}H{RIGHT}"
