"""A track over the game as an SVG drawing. Each line is named at its end."""

from screens.export.markup import Markup, tag
from tracker.state.table import Table
from tracker.views.history import Chart

WIDTH, HEIGHT, LEFT, RIGHT, TOP, FOOT = 460, 220, 40, 112, 12, 26
LABEL = 14  # the height of a line of text
DASHES = ("none", "7 3", "2 3", "10 3 2 3")


def plot(table: Table, chart: Chart) -> Markup:
    values = [value for points in chart.lines.values() for _, value in points]
    low, high = min(0, *values), max(1, *values)

    def x(at: int) -> float:
        return round(LEFT + (WIDTH - LEFT - RIGHT) * at / (chart.length + 1), 1)

    def y(value: int) -> float:
        return round(TOP + (HEIGHT - TOP - FOOT) * (high - value) / (high - low), 1)

    end, parts, free = x(chart.length + 1), [], 0.0
    for value in {low, (low + high) // 2, high}:
        parts.append(tag("path", d=f"M{LEFT} {y(value)}H{end}", class_="rule"))
        parts.append(tag("text", value, x=LEFT - 6, y=y(value) + 4, text_anchor="end"))
    for at, turn in chart.turns:
        if x(at) >= free:
            parts.append(tag("path", d=f"M{x(at)} {TOP}V{HEIGHT - FOOT + 4}", class_="rule"))
            parts.append(tag("text", turn, x=x(at), y=HEIGHT - 8, text_anchor="middle"))
            free = x(at) + 18
    parts.append(tag("text", table.setup.game.turn_name, x=end + 14, y=HEIGHT - 8))
    ranked, above = sorted(chart.lines, key=lambda faction: -chart.lines[faction][-1][1]), -LABEL
    for place, faction in enumerate(ranked):
        points, tint = chart.lines[faction], table.setup.colors[faction]
        steps = {x(at): y(value) for at, value in points[1:]}
        path = f"M{LEFT} {y(points[0][1])}" + "".join(f"H{a}V{b}" for a, b in steps.items())
        dashes = DASHES[table.factions.index(faction) % len(DASHES)]
        parts.append(tag("path", d=f"{path}H{end}", class_=f"line {tint}", stroke_dasharray=dashes))
        lowest = HEIGHT - FOOT - LABEL * (len(ranked) - place - 1)
        above = int(max(above + LABEL, min(y(points[-1][1]) + 4, lowest)))
        label = f"{table.name(faction)} {points[-1][1]}"
        parts.append(tag("text", label, x=end + 6, y=above, class_=tint))
    drawing = tag("svg", *parts, viewBox=f"0 0 {WIDTH} {HEIGHT}", role="img", aria_label=chart.name)
    return tag("figure", tag("figcaption", chart.name), drawing)
