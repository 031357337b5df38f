"""The home screen's grid: a row per faction, a column per main track."""

from screens import ink
from screens.ink import BOLD, DIM, PLAIN, Line, span
from screens.pages.cells import Cell, bracketed
from screens.pages.playing import color
from tracker.state.setup import Track
from tracker.state.table import Table
from tracker.views import summary

SHORTEST_BAR, LONGEST_BAR = 4, 26


def figure(table: Table, faction: str, track: Track) -> str:
    value = summary.cell(table, faction, track.id)
    if isinstance(value, int) and track.show == "pips" and track.max:
        return "●" * value + "○" * (track.max - value)
    if isinstance(value, int) and faction in track.of:
        digits = len(str(max(track.of.values())))
        return f"{value:>{digits}} of {track.of[faction]:<{digits}}"
    return str(value)


def bar(table: Table, faction: str, track: Track, width: int) -> Line:
    """One scale serves the whole column, so that bars can be compared."""
    values = {each: summary.cell(table, each, track.id) for each in table.factions}
    numbers = {each: value for each, value in values.items() if isinstance(value, int)}
    if faction not in numbers:
        return [span(" " * width)]
    top = max(1, *numbers.values(), *track.of.values())
    scale = width // top if track.of and width >= top else width / top
    full = max(int(numbers[faction] > 0), round(numbers[faction] * scale))
    rest = round(track.of.get(faction, 0) * scale) - full
    return ink.fit([span("■" * full, color(table, faction)), span("·" * rest, DIM)], width)


def draw(table: Table, chosen: Cell, width: int) -> list[Line]:
    tracks = summary.home_tracks(table)
    figures = {t.id: {f: figure(table, f, t) for f in table.factions} for t in tracks}
    titles = {t.id: t.short or t.name for t in tracks}
    widths = {t.id: max(len(titles[t.id]) - 1, *map(len, figures[t.id].values())) for t in tracks}
    names = {faction: table.name(faction) for faction in table.factions}
    barred = [track.id for track in tracks if track.show == "bar"]
    room = width - 2 - sum(each + 2 for each in widths.values())
    name_width = max(map(len, names.values()))
    for_bars = sum(max(SHORTEST_BAR, *t.of.values(), 0) for t in tracks if t.id in barred)
    if any(map(table.player, names)) and room - name_width >= 5 + for_bars:
        names = {faction: f"{name} {table.player(faction)}" for faction, name in names.items()}
        longest = max(ink.length([span(name)]) for name in names.values())
        name_width = min(longest, room - for_bars)
    bar_width = min(LONGEST_BAR, (room - name_width) // max(1, len(barred)))
    barred = barred if bar_width >= SHORTEST_BAR else []

    heading = [span(" " * (name_width + 1))]
    for track in tracks:
        heading.append(span(f"{titles[track.id]:>{widths[track.id] + 1}} ", DIM))
        heading.append(span(" " * bar_width * (track.id in barred)))
    lines = [heading]
    for faction in summary.in_order(table):
        active = faction in table.active
        name, tint = table.name(faction), color(table, faction) + (BOLD if active else PLAIN)
        label = [span(name, tint), span(names[faction].removeprefix(name), DIM)]
        line = [span("▶" if active else " ", tint), *ink.fit(label, name_width)]
        for track in tracks:
            text = figures[track.id][faction].rjust(widths[track.id])
            line += bracketed(text, chosen == (faction, track.id))
            line += bar(table, faction, track, bar_width) if track.id in barred else []
        lines.append(line)
    return lines
