"""A game's own panels, which it offers by type: a listing, a report, tracks or a chart."""

import re

from textual.content import Content

from screens.text import styled
from screens.text.styled import BOLD, span
from screens.widgets.glance.marker_tracks import marker_lines
from screens.widgets.lines import Lines
from screens.widgets.report import report_lines
from tracker.rules.game import MarkerTracks
from tracker.state.table import Table
from tracker.views import panels
from tracker.views.panels import Chart, Listing


def panel_lines(panel: panels.Content, table: Table, width: int, height: int) -> list[Content]:
    """Draw any kind of panel. Only a chart and tracks adapt to the height."""
    if isinstance(panel, Chart):
        from screens.widgets.chart import chart_lines  # most windows never draw one

        return chart_lines(panel, table, width, height)
    if isinstance(panel, MarkerTracks):
        return marker_lines(panel, width, height)
    if isinstance(panel, Listing):
        return listing_lines(panel, table, width)
    return report_lines(panel, table, width)


def listing_lines(listing: Listing, table: Table, width: int) -> list[Content]:
    """Draw a listing with its labels in a column, leaving out a label that repeats."""
    styles = {table.name(faction): styled.tint(table, faction) for faction in table.factions}
    longest = max((span(label).cell_length for label, said in listing.lines if said), default=0)
    indent = min(longest + 2, width // 2)
    lines = []
    last_label = None
    for label, said in listing.lines:
        if not said:
            lines += styled.wrap(label, width, styles.get(label, BOLD), indent=2)
            last_label = None
            continue
        lead = styled.BLANK if label == last_label else span(label, styles.get(label, BOLD))
        last_label = label
        if lead.cell_length >= indent:
            lines.append(lead)
            lead = styled.BLANK
        items = map(span, re.split(r"(?<=,) ", said))
        for part in styled.flow(items, width - indent, " "):
            lines.append(styled.line(styled.fit(lead, indent), part))
            lead = styled.BLANK
    return lines


class GamePanel(Lines):
    """Shows one of the game's panels, and is hidden while it has none."""

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.display = False
        self._shown: tuple[panels.Content, Table] | None = None
        self.more_hint = styled.BLANK

    def show(self, panel: panels.Content | None, table: Table) -> None:
        self._shown = None if panel is None else (panel, table)
        self.display = panel is not None

    def draw(self, width: int, height: int) -> list[Content]:
        if self._shown is None:
            return []
        panel, table = self._shown
        lines = panel_lines(panel, table, width, height)
        foot = styled.place_note(range(height), len(lines))
        if foot and self.more_hint:
            foot = styled.join([foot, self.more_hint])
        self.caption(panel.name, foot)
        return lines[:height]
