"""A track over the game as an SVG drawing. Each line is named at its end."""

from collections.abc import Iterator

from screens.export.markup import Markup, tag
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
    """Where a chart's entries and values fall in the drawing."""

    def __init__(self, chart: Chart) -> None:
        values = [value for points in chart.lines.values() for _, value in points]
        self.low = min(0, *values)
        self.high = max(1, *values)
        self.end = chart.length + 1

    def x(self, entry: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * entry / self.end, 1)

    def y(self, value: int) -> float:
        return round(TOP + (BOTTOM - TOP) * (self.high - value) / (self.high - self.low), 1)


def plot(table: Table, chart: Chart) -> Markup:
    scale = Scale(chart)
    parts = [*value_axis(scale), *turn_axis(table, chart, scale), *lines(table, chart, scale)]
    drawing = tag("svg", *parts, viewBox=f"0 0 {WIDTH} {HEIGHT}", role="img", aria_label=chart.name)
    return tag("figure", tag("figcaption", chart.name), drawing)


def value_axis(scale: Scale) -> Iterator[Markup]:
    middle = (scale.low + scale.high) // 2
    for value in sorted({scale.low, middle, scale.high}):
        yield tag("path", d=f"M{LEFT} {scale.y(value)}H{RIGHT}", class_="rule")
        yield tag("text", value, x=LEFT - 6, y=scale.y(value) + 4, text_anchor="end")


def turn_axis(table: Table, chart: Chart, scale: Scale) -> Iterator[Markup]:
    """A turn is left out where its number would run into the one before."""
    free_from = 0.0
    for entry, turn in chart.turns:
        x = scale.x(entry)
        if x >= free_from:
            yield tag("path", d=f"M{x} {TOP}V{BOTTOM + 4}", class_="rule")
            yield tag("text", turn, x=x, y=TURNS_BASELINE, text_anchor="middle")
            free_from = x + TURN_WIDTH
    yield tag("text", table.setup.game.turn_name, x=RIGHT + 14, y=TURNS_BASELINE)


def lines(table: Table, chart: Chart, scale: Scale) -> Iterator[Markup]:
    """From the highest down, so that each label can keep clear of the one above."""
    last_values = {faction: points[-1][1] for faction, points in chart.lines.items()}
    ranked = sorted(last_values, key=lambda faction: -last_values[faction])
    label_y = -TEXT_HEIGHT
    for place, faction in enumerate(ranked, 1):
        color = table.setup.colors[faction]
        dashes = DASHES[table.setup.holders.index(faction) % len(DASHES)]
        path = stepped_path(chart.lines[faction], scale)
        yield tag("path", d=path, class_=f"line {color}", stroke_dasharray=dashes)

        beside_line = scale.y(last_values[faction]) + 4
        lowest = BOTTOM - TEXT_HEIGHT * (len(ranked) - place)  # leaves room for those below
        label_y = int(max(label_y + TEXT_HEIGHT, min(beside_line, lowest)))
        label = f"{table.name(faction)} {last_values[faction]}"
        yield tag("text", label, x=RIGHT + 6, y=label_y, class_=color)


def stepped_path(points: list[tuple[int, int]], scale: Scale) -> str:
    """Of the changes that fall on one spot, only the last is drawn."""
    (_, first_value), *changes = points
    steps = {scale.x(entry): scale.y(value) for entry, value in changes}
    moves = "".join(f"H{x}V{y}" for x, y in steps.items())
    return f"M{LEFT} {scale.y(first_value)}{moves}H{RIGHT}"
