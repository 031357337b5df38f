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


def panels(campaign: Campaign, with_charts: bool = True) -> Iterator[Content]:
    """Yield the panels that have something to show, by priority, working each out on demand."""
    return (each for each in contents(campaign, with_charts) if not is_empty(each))


def by_step(table: Table, only: str = "") -> dict[str, Content]:
    """Find the panels that a step is played with, if they have something to show."""
    found: dict[str, Content] = {}
    for panel in rules_of(table).panels(table):
        if panel.step and only in ("", panel.step) and not table.finished:
            content = panel.content(table)
            if not (isinstance(content, TrackChart) or is_empty(content)):
                found[panel.step] = content
    return found


def contents(campaign: Campaign, with_charts: bool) -> Iterator[Content]:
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
            f"{full_name(track.name, track.unit)} {summary.cell(table, faction, track.id)}"
            for track in table.setup.tracks_of(faction)
            if track.secret and track.id not in left_out and table.keeps(faction, track.id)
        ]
        if kept:
            lines.append((table.name(faction), ", ".join(kept)))
        notes = sorted(PRIVATE_NOTE.all(table, faction).values(), key=lambda note: note[0])
        lines += [(table.name(faction), text) for _, text in notes[-LATEST_NOTES:]]
    return Listing("Secrets", lines)


def full_name(name: str, unit: str | None) -> str:
    """Lengthen a track's name by its unit, if that goes on from it: "Winter points"."""
    return name + unit[len(name) :] if unit and unit.startswith(name.lower()) else name
