"""The story of a game as one HTML page, which loads nothing and runs nothing."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from screens.export.plot import Plot
from screens.text.safe import harmless
from tracker import words
from tracker.campaigns.campaign import Campaign
from tracker.commands.language import NOTE
from tracker.rules.game import rules_of
from tracker.state.setup import TABLE
from tracker.state.table import Table
from tracker.views import clock, history, log, summary

MOST_CHARTS = 6


class Standing(NamedTuple):
    faction: str
    color: str
    player: str
    values: list[object]


def without_controls(value: object) -> object:
    """Replace the control characters in a value. A macro's output is HTML already."""
    return value if hasattr(value, "__html__") else harmless(str(value))


TEMPLATES = Environment(
    loader=PackageLoader("screens.export"),
    autoescape=True,
    finalize=without_controls,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
TEMPLATES.filters.update(duration=clock.duration, counted=words.count)


def standings(table: Table) -> Iterator[Standing]:
    for faction in summary.in_order(table):
        color = table.setup.colors[faction]
        values: list[object] = [
            summary.cell(table, faction, track.id) for track in summary.home_tracks(table)
        ]
        yield Standing(table.name(faction), color, table.player(faction), values)


def plots(campaign: Campaign) -> list[Plot]:
    """Plot those of the main tracks that changed during the game."""
    found = []
    for key in history.chartable(campaign.view)[: 2 * MOST_CHARTS]:
        chart = history.chart(campaign, key)
        has_moved = any(len(points) > 1 for points in chart.lines.values())
        if has_moved and not chart.choices:
            found.append(Plot(campaign.view, chart))
    return found[:MOST_CHARTS]


def log_by_turn(lines: list[log.Line]) -> list[tuple[int, list[tuple[int, str, str]]]]:
    """Group the log by turn, as rows of an entry's number, text and changes."""
    turns = []
    for turn, in_turn in groupby(lines, lambda line: line.entry.turn):
        rows = [(line.entry.id, line.text, "; ".join(map(str, line.changes))) for line in in_turn]
        turns.append((turn, rows))
    return turns


def as_html(campaign: Campaign) -> bytes:
    table = campaign.view
    lines = [log.line(campaign, number) for number in log.in_force(campaign)]
    battle_ids = {procedure.id for procedure in rules_of(table).procedures if procedure.battle}
    page = TEMPLATES.get_template("report.html").render(
        name=campaign.name,
        game=campaign.setup.game,
        scenario=campaign.setup.scenario.name,
        date_begun=log.date_begun(campaign),
        status=summary.status(table),
        tracks=summary.home_tracks(table),
        standings=standings(table),
        shared_tracks=[
            (track.name, table.value(TABLE, track.id)) for track in summary.shared_tracks(table)
        ],
        plots=plots(campaign),
        battles=[line for line in lines if line.entry.procedure in battle_ids],
        luck=history.luck_rows(campaign),
        luck_headings=history.LUCK_COLUMNS,
        about_luck=history.ABOUT_LUCK,
        time=clock.Reading.of(campaign),
        about_time=clock.ABOUT,
        notes=[(line.entry.turn, line.text.removeprefix(NOTE)) for line in lines if line.is_note],
        turns=log_by_turn(lines),
    )
    return page.encode()
