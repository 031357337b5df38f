"""Where things go on a graph, both on the screen and in the report."""

from collections.abc import Mapping
from itertools import count
from math import ceil
from string import ascii_letters, ascii_uppercase

from tracker.views.history import Chart

START = "start"


class Scale:
    """Converts a graph's values to depths, from 0 at the top to `height` at the bottom."""

    def __init__(self, chart: Chart, height: int) -> None:
        self.chart = chart
        self.height = height
        self.low, self.high = chart.scale

    def depth(self, value: float) -> float:
        return self.height * (self.high - value) / (self.high - self.low)

    def ticks(self, most: int) -> list[int]:
        """Choose about `most` round values to label. The ends come last, to win a shared row."""
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(each for each in steps if each * max(1, most) >= self.high - self.low)
        between = range(self.low - self.low % step + step, self.high - step // 2, step)
        return [*(each for each in between if each - self.low > step // 2), self.low, self.high]

    def label_depths(self, gap: int) -> list[int]:
        """Place each line's label as near to its end as it can be, at least `gap` from the next."""
        depths: list[int] = []
        for place, values in enumerate(self.chart.series.values(), 1):
            deepest = self.height - gap * (len(self.chart.series) - place)
            first_free = depths[-1] + gap if depths else 0
            depths.append(max(first_free, min(round(self.depth(values[-1])), deepest)))
        return depths


def by_column(chart: Chart, faction: str, width: int) -> list[int]:
    """Give a faction's value in each column. The start and each turn have an equal stretch.

    Where there is room, each line changes level in a column of its own, so that it can be followed.
    """
    values = chart.series[faction]
    has_room = width // len(values) >= len(chart.series) + len(START) + 1
    shift = list(chart.series).index(faction) - len(chart.series) // 2 if has_room else 0
    columns = (min(max(x - shift, 0), width - 1) for x in range(width))
    return [values[ceil((x + 1) * len(values) / width) - 1] for x in columns]


def turn_numbers(chart: Chart, width: int) -> str:
    """Write turns' numbers in the middles of their stretches: all, or every second, and so on."""
    turns = chart.point_names
    stretch = width / (len(turns) + 1)
    every = ceil((max(map(len, turns)) + 1) / stretch)
    written = ""
    for place, turn in enumerate(turns, 1):
        if (len(turns) - place) % every == 0:
            end = min(width, round((place + 0.5) * stretch + len(turn) / 2))
            written += turn.rjust(end - len(written))
    names = (each.center(int(stretch)).rstrip() for each in (START, "0"))
    start = next((each for each in names if written.startswith(" " * (len(each) + 1))), "")
    return start + written[len(start) :]


def letters(names: Mapping[str, str]) -> dict[str, str]:
    """Give each name a letter of its own: its initial, or else the first that is free."""
    chosen: dict[str, str] = {}
    for key, name in names.items():
        wanted = name.upper() + ascii_uppercase + ascii_letters
        free = (each for each in wanted if each in ascii_letters and each not in chosen.values())
        chosen[key] = next(free, "*")
    return chosen
