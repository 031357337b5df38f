"""A game's panels for one viewer: that viewer's own secrets first, and none of anyone else's."""

from collections.abc import Collection, Iterator

from tracker.campaigns.campaign import Campaign
from tracker.rules.game import Listing, MarkerTracks, Report, TrackChart, rules_of
from tracker.state.common import PRIVATE_NOTE
from tracker.state.table import Table
from tracker.views import summary
from tracker.views.history import Chart, chart

__all__ = ["Chart", "Content", "Listing", "Report", "panels"]

Content = Report | Listing | MarkerTracks | Chart
LATEST_NOTES = 3  # how many private notes are shown for each faction


def panels(
    campaign: Campaign, with_charts: bool = True, steps_first: bool = False
) -> Iterator[Content]:
    """Yield the panels that have something to show, by priority, working each out on demand.

    With `steps_first`, those that a small home screen shows only in one step come first.
    """
    return (each for each in contents(campaign, with_charts, steps_first) if not is_empty(each))


def of_this_step(table: Table) -> Report | Listing | MarkerTracks | None:
    """Find the panel that the present step is played with, if it has something to show."""
    for panel in rules_of(table).panels(table):
        if panel.step == table.step.id and not table.finished:
            content = panel.content(table)
            if not (isinstance(content, TrackChart) or is_empty(content)):
                return content
    return None


def contents(campaign: Campaign, with_charts: bool, steps_first: bool) -> Iterator[Content]:
    table = campaign.view
    offered = [
        panel
        for panel in rules_of(table).panels(table)
        if (with_charts or not panel.chart_of) and (table.finished or not panel.only_at_end)
    ]
    if visible := campaign.visible:
        shown_elsewhere = {track for panel in offered for track in panel.secrets}
        yield secrets(table, visible, shown_elsewhere)
        offered.sort(key=lambda panel: not panel.secrets)
    if steps_first:
        offered.sort(key=lambda panel: not panel.step)
    for panel in offered:
        content = panel.content(table)
        yield chart(campaign, content.track) if isinstance(content, TrackChart) else content


def is_empty(content: Content) -> bool:
    return not (content.rows if isinstance(content, Report) else content.lines)


def secrets(table: Table, visible: Collection[str], left_out: Collection[str]) -> Listing:
    """List the secret tracks that these factions keep, and their latest private notes."""
    lines = []
    for faction in table.factions:
        if faction not in visible:
            continue
        kept = [
            f"{track.name} {summary.cell(table, faction, track.id)}"
            for track in table.setup.tracks_of(faction)
            if track.secret and track.id not in left_out and table.keeps(faction, track.id)
        ]
        if kept:
            lines.append((table.name(faction), ", ".join(kept)))
        notes = sorted(PRIVATE_NOTE.all(table, faction).values(), key=lambda note: note[0])
        lines += [(table.name(faction), text) for _, text in notes[-LATEST_NOTES:]]
    return Listing("Secrets", lines)
