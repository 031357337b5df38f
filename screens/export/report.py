"""The story of a game as one HTML page, which loads nothing and runs nothing."""

from itertools import groupby

from screens.export.markup import Markup, grid, tag
from screens.export.plot import plot
from tracker import words
from tracker.campaigns.campaign import Campaign
from tracker.commands.language import NOTE
from tracker.rules.game import rules_of
from tracker.state.table import Table
from tracker.views import history, log, summary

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
text { font-size: 11px; fill: currentColor } .rule { stroke: #8884; fill: none }
.line { fill: none; stroke: currentColor; stroke-width: 2 }
.red { color: #c8423f } .orange { color: #c96f12 } .yellow { color: #a8860a }
.green { color: #3f9143 } .cyan { color: #12969b } .blue { color: #2479d6 }
.navy { color: #5b5fc7 } .purple { color: #a04fc0 } .grey { color: #7a7f99 }
""")


def standings(table: Table) -> Markup:
    tracks = summary.home_tracks(table)
    rows = (
        [
            tag("b", table.name(faction), class_=table.setup.colors[faction]),
            table.player(faction),
            *(summary.cell(table, faction, track.id) for track in tracks),
        ]
        for faction in summary.in_order(table)
    )
    return grid(["", "Player", *(track.name for track in tracks)], rows)


def charts(campaign: Campaign) -> list[Markup]:
    """Of the main tracks, those that moved."""
    found = []
    for key in history.chartable(campaign.view)[: 2 * MOST_CHARTS]:
        chart = history.chart(campaign, key)
        if not chart.choices and any(len(points) > 1 for points in chart.lines.values()):
            found.append(plot(campaign.view, chart))
    return [tag("div", *found[:MOST_CHARTS], class_="charts")] * bool(found)


def battle(line: log.Line, unit: str) -> Markup:
    summary = tag("summary", f"{unit} {line.entry.turn}: {line.text}")
    return tag("details", summary, tag("ul", *(tag("li", text) for text in line.entry.working)))


def turn_log(unit: str, turn: int, lines: list[log.Line]) -> Markup:
    rows = ([x.entry.id, x.text, "; ".join(map(str, x.changes))] for x in lines)
    summary = tag("summary", f"{unit} {turn}: {words.count(len(lines), 'entry', 'entries')}")
    return tag("details", summary, grid(["No.", "What happened", "Changes"], rows))


def as_html(campaign: Campaign) -> bytes:
    table, game = campaign.view, campaign.setup.game
    lines = [log.line(campaign, number) for number in campaign.ledger.in_force()]
    fights = {one.id for one in rules_of(table).procedures if one.battle}
    notes = [(x.entry.turn, x.text.removeprefix(NOTE)) for x in lines if x.is_note]
    luck = history.luck_rows(campaign)
    sections = {
        "Charts": charts(campaign),
        "Battles": [battle(x, game.turn_name) for x in lines if x.entry.procedure in fights],
        "Luck": [grid(history.LUCK_COLUMNS, luck), tag("p", history.ABOUT_LUCK, class_="quiet")]
        * bool(luck),
        "Notes": [grid([game.turn_name, "Note"], notes)] * bool(notes),
        "Log": [
            turn_log(game.turn_name, n, list(each))
            for n, each in groupby(lines, lambda x: x.entry.turn)
        ],
    }
    began = campaign.ledger.document.header.created[:10]
    body = [
        tag("h1", campaign.name),
        tag("p", f"{game.name} · {campaign.setup.scenario.name} · begun {began}", class_="quiet"),
        tag("p", summary.status(table), class_="verdict"),
        standings(table),
        *(part for name, parts in sections.items() if parts for part in (tag("h2", name), *parts)),
        tag("p", f"Kept with Play Tracker. {game.credit}", class_="quiet"),
    ]
    head = tag("head", HEAD, tag("title", campaign.name), tag("style", STYLE))
    return f"<!doctype html>\n{tag('html', head, tag('body', *body), lang='en')}\n".encode()
