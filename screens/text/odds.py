"""Odds as plain lines, for the form and the command line alike."""

from math import ceil

from tracker import words
from tracker.rules.odds import Odds, percent

LEVELS = " ▁▂▃▄▅▆▇█"
LONGEST_BAR = 20


def label(name: str) -> str:
    """Turn an id into words, and leave any other name as it is."""
    is_id = name.islower() and name[0].isalpha()
    return words.title(name.replace("_", "-")) if is_id else name


def histogram(spread: dict[int, float], width: int) -> str:
    """Draw bars from the lowest likely value to the highest, labelled at both ends."""
    peak = max(spread.values())
    likely = [value for value, chance in spread.items() if chance >= peak / 30]
    low = min(likely)
    high = max(likely)
    if low == high:
        return ""
    most_bars = max(1, width - len(f"{low}  {high}"))
    values_per_bar = ceil((high - low + 1) / most_bars)
    chances = [
        sum(spread.get(value, 0) for value in range(start, start + values_per_bar))
        for start in range(low, high + 1, values_per_bar)
    ]
    bars = "".join(bar(chance, max(chances)) for chance in chances)
    return f"{low} {bars} {high}"


def bar(chance: float, tallest: float) -> str:
    """Return the bar for a chance. Any chance above zero gets at least the lowest bar."""
    if not chance:
        return LEVELS[0]
    return LEVELS[max(1, round(8 * chance / tallest))]


def odds_lines(odds: Odds, width: int) -> list[str]:
    return [*outcome_lines(odds, width), *average_lines(odds, width), *odds.notes]


def outcome_lines(odds: Odds, width: int) -> list[str]:
    longest_label = max((len(label(name)) for name in odds.outcomes), default=0)
    label_width = min(width - 12, longest_label)
    bar_width = min(LONGEST_BAR, width - label_width - 8)
    lines = []
    for name, chance in odds.outcomes.items():
        text = label(name)[:label_width].ljust(label_width)
        blocks = "■" * round(chance * bar_width)
        lines.append(f"{text} {percent(chance):>6} {blocks}".rstrip())
    return lines


def average_lines(odds: Odds, width: int) -> list[str]:
    # Outcomes that are numbers are a histogram already.
    has_histogram = next(iter(odds.outcomes), "").isdigit()
    decimals = 1 if odds.spreads else 2
    lines = []
    for name, mean in odds.expected.items():
        head = f"{label(name)} {mean:.{decimals}f}"
        chart = ""
        if name in odds.spreads and not has_histogram:
            chart = histogram(odds.spreads[name], width - len(head) - 2)
        lines.append(f"{head}  {chart}" if chart else f"{head} on average")
    return lines
