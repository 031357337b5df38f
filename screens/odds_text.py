"""Odds as plain lines, for the form and the command line alike."""

from tracker import words
from tracker.rules.odds import Odds, percent

LEVELS = " ▁▂▃▄▅▆▇█"


def label(name: str) -> str:
    return words.title(name.replace("_", "-")) if name.islower() and name[0].isalpha() else name


def histogram(spread: dict[int, float], width: int) -> str:
    """Bars from the lowest likely value to the highest, with those two at the ends."""
    peak = max(spread.values())
    likely = [value for value, chance in spread.items() if chance >= peak / 30]
    low, high = min(likely), max(likely)
    group = -(-(high - low + 1) // max(1, width - len(f"{low}{high}") - 2))
    starts = range(low, high + 1, group)
    sums = [sum(spread.get(value + n, 0) for n in range(group)) for value in starts]
    bars = "".join(LEVELS[max(total > 0, round(8 * total / max(sums)))] for total in sums)
    return f"{low} {bars} {high}" if high > low else ""


def odds_lines(odds: Odds, width: int) -> list[str]:
    names = {name: label(name) for name in odds.outcomes}
    longest = min(width - 12, max(map(len, names.values()), default=0))
    room = min(20, width - longest - 8)
    lines = [
        f"{names[name][:longest]:<{longest}} {percent(chance):>6} {'■' * round(chance * room)}"
        for name, chance in odds.outcomes.items()
    ]
    for name, mean in odds.expected.items():
        head = f"{label(name)} {mean:.1f}" if odds.spreads else f"{label(name)} {mean:.2f}"
        charted = name in odds.spreads and not next(iter(odds.outcomes), "").isdigit()
        chart = histogram(odds.spreads[name], width - len(head) - 2) if charted else ""
        lines.append(f"{head}  {chart}" if chart else f"{head} on average")
    return [line.rstrip() for line in lines] + odds.notes
