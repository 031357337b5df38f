"""The story of a game as one HTML page, which loads nothing and runs nothing."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from screens.export.plot import Plot
from screens.text import standings
from screens.text.safe import harmless
from tracker.campaigns.campaign import Campaign
from tracker.commands.language import NOTE
from tracker.rules.game import rules_of
from tracker.rules.name_checks import in_use
from tracker.state.setup import TABLE
from tracker.state.table import Table
from tracker.views import clock, history, log, summary


class Standing(NamedTuple):
    place: str
    who: str
    color: str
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
TEMPLATES.filters.update(duration=clock.duration)


def standing_rows(table: Table) -> Iterator[Standing]:
    tracks = standings.tracks(table)
    for faction, place in standings.places(table).items():
        values: list[object] = [summary.cell(table, faction, track.id) for track in tracks]
        yield Standing(place, table.name_and_player(faction), table.setup.colors[faction], values)


def score_plot(campaign: Campaign) -> Plot | None:
    """Plot the track that decides the game, unless it is a secret."""
    chart = history.chart(campaign, standings.tracks(campaign.view)[0].id)
    return Plot(campaign.view, chart) if chart.lines else None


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
        tracks=standings.tracks(table),
        standings=standing_rows(table),
        shared_tracks=[
            (track.name, table.value(TABLE, track.id)) for track in summary.shared_tracks(table)
        ],
        plot=score_plot(campaign),
        named={each.title(table): each.groups(table) for each in in_use(table).values()},
        battle_ids=battle_ids,
        luck=history.luck_rows(campaign),
        luck_headings=history.LUCK_COLUMNS,
        about_luck=history.about_luck(history.luck(campaign)),
        time=clock.Reading.of(campaign),
        about_time=clock.ABOUT,
        notes=[(line.entry.turn, line.text.removeprefix(NOTE)) for line in lines if line.is_note],
        turns=[(turn, list(its)) for turn, its in groupby(lines, lambda line: line.entry.turn)],
    )
    return page.encode()
