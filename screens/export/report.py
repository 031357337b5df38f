"""The story of a game as one HTML page, which loads nothing and runs nothing."""

from itertools import groupby

from screens.export.markup import Markup, grid, tag
from screens.export.plot import plot
from tracker import words
from tracker.campaigns.campaign import Campaign
from tracker.commands.language import NOTE
from tracker.rules.game import rules_of
from tracker.rules.procedure import by_any_id
from tracker.state.setup import TABLE
from tracker.state.table import Table
from tracker.views import clock, history, log, summary

MOST_CHARTS = 6
HEAD = Markup(
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; """
    """style-src 'unsafe-inline'">"""
)
STYLE = Markup("""
:root { color-scheme: light dark }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 62rem; margin: 2rem auto; padding: 0 1rem;
  overflow-wrap: anywhere }
h1, h2, .verdict { font-family: Georgia, serif } h1 { margin-bottom: 0 } h2 { margin-top: 2.2rem }
.verdict { font-size: 1.5rem } .quiet { opacity: .7 } summary { cursor: pointer }
table { border-collapse: collapse; margin: .5rem 0 }
th, td { text-align: left; vertical-align: top; padding: .25rem 1.4rem .25rem 0;
  border-bottom: 1px solid #8884 } td:first-child { min-width: 3rem }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(26rem, 100%), 1fr));
  gap: 1rem } figure { margin: 0 } figcaption { font-weight: 600 }
.times { display: flex; flex-wrap: wrap; gap: 0 2.5rem; align-items: start }
text { font-size: 11px; fill: currentColor } .rule { stroke: #8884; fill: none }
.line { fill: none; stroke: currentColor; stroke-width: 2 }
.red { color: #c8423f } .orange { color: #c96f12 } .yellow { color: #a8860a }
.green { color: #3f9143 } .cyan { color: #12969b } .blue { color: #2479d6 }
.navy { color: #5b5fc7 } .purple { color: #a04fc0 } .grey { color: #7a7f99 }
""")


def standings(table: Table) -> Markup:
    tracks = summary.home_tracks(table)
    rows = []
    for faction in summary.in_order(table):
        name = tag("b", table.name(faction), class_=table.setup.colors[faction])
        values = [summary.cell(table, faction, track.id) for track in tracks]
        rows.append([name, table.player(faction), *values])
    return grid(["", "Player", *(track.name for track in tracks)], rows)


def shared_tracks(table: Table) -> list[Markup]:
    tracks = summary.shared_tracks(table)
    return [tag("p", f"{track.name}: {table.value(TABLE, track.id)}") for track in tracks]


def charts(campaign: Campaign) -> list[Markup]:
    """Of the main tracks, those that moved."""
    plots = []
    for key in history.chartable(campaign.view)[: 2 * MOST_CHARTS]:
        chart = history.chart(campaign, key)
        has_moved = any(len(points) > 1 for points in chart.lines.values())
        if has_moved and not chart.choices:
            plots.append(plot(campaign.view, chart))
    if not plots:
        return []
    return [tag("div", *plots[:MOST_CHARTS], class_="charts")]


def battles(table: Table, lines: list[log.Line]) -> list[Markup]:
    procedures = by_any_id(one for one in rules_of(table).procedures if one.battle)
    parts = []
    for line in lines:
        if line.entry.procedure in procedures:
            heading = tag("summary", f"{table.setup.game.turn_name} {line.entry.turn}: {line.text}")
            working = tag("ul", *(tag("li", text) for text in line.entry.working))
            parts.append(tag("details", heading, working))
    return parts


def luck(campaign: Campaign) -> list[Markup]:
    rows = history.luck_rows(campaign)
    if not rows:
        return []
    return [grid(history.LUCK_COLUMNS, rows), tag("p", history.ABOUT_LUCK, class_="quiet")]


def time_taken(campaign: Campaign) -> list[Markup]:
    reading = clock.Reading.of(campaign)
    if not reading.has_begun:
        return []
    tables = [grid(report.columns, report.rows) for report in reading.reports()]
    return [
        tag("p", f"{clock.duration(reading.played)} played."),
        tag("div", *tables, class_="times"),
        tag("p", clock.ABOUT, class_="quiet"),
    ]


def notes(table: Table, lines: list[log.Line]) -> list[Markup]:
    rows = [(line.entry.turn, line.text.removeprefix(NOTE)) for line in lines if line.is_note]
    if not rows:
        return []
    return [grid([table.setup.game.turn_name, "Note"], rows)]


def log_by_turn(table: Table, lines: list[log.Line]) -> list[Markup]:
    parts = []
    for turn, in_turn in groupby(lines, lambda line: line.entry.turn):
        rows = [[line.entry.id, line.text, "; ".join(map(str, line.changes))] for line in in_turn]
        entries = words.count(len(rows), "entry", "entries")
        heading = tag("summary", f"{table.setup.game.turn_name} {turn}: {entries}")
        parts.append(tag("details", heading, grid(["No.", "What happened", "Changes"], rows)))
    return parts


def as_html(campaign: Campaign) -> bytes:
    table = campaign.view
    game = campaign.setup.game
    lines = [log.line(campaign, number) for number in log.in_force(campaign)]
    began = log.date_begun(campaign)
    body = [
        tag("h1", campaign.name),
        tag("p", f"{game.name} · {campaign.setup.scenario.name} · begun {began}", class_="quiet"),
        tag("p", summary.status(table), class_="verdict"),
        standings(table),
        *shared_tracks(table),
    ]
    sections = {
        "Charts": charts(campaign),
        "Battles": battles(table, lines),
        "Luck": luck(campaign),
        "Who took how long": time_taken(campaign),
        "Notes": notes(table, lines),
        "Log": log_by_turn(table, lines),
    }
    for heading, parts in sections.items():
        if parts:
            body += [tag("h2", heading), *parts]
    body.append(tag("p", f"Kept with Play Tracker. {game.credit}", class_="quiet"))
    head = tag("head", HEAD, tag("title", campaign.name), tag("style", STYLE))
    page = tag("html", head, tag("body", *body), lang="en")
    return f"<!doctype html>\n{page}\n".encode()
