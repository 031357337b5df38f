"""The game's own panels on a tall home screen: a row of them, and a chart beside the log."""

from itertools import zip_longest

from textual.containers import Horizontal

from screens import text
from screens.panel_source import PanelSource
from screens.playing import CampaignScreen
from screens.widgets.game_panel import GamePanel
from tracker.views.panels import Chart

MOST_IN_A_ROW = 4
NARROWEST_PANEL = 40
FRAME_WIDTH = 4
FRAME_HEIGHT = 2


class PanelRow(Horizontal):
    def __init__(self, owner: CampaignScreen) -> None:
        self.boxes = [GamePanel() for _ in range(MOST_IN_A_ROW)]
        super().__init__(*self.boxes)
        self.owner = owner
        self.source = PanelSource(owner)
        self.beside_log = GamePanel()

    def fill(self) -> None:
        """The first by priority. The row is as tall as the tallest needs, up to its limit."""
        table = self.owner.table
        width = self.app.size.width
        left = list(self.source.get())
        chart = next((each for each in left if isinstance(each, Chart)), None)
        if chart and self.owner.has_class("-wide"):
            left.remove(chart)
        self.beside_log.show(None if chart in left else chart, table)

        shown = left[: min(MOST_IN_A_ROW, width // NARROWEST_PANEL)]
        for box, panel in zip_longest(self.boxes, shown):
            box.show(panel, table)
            box.way_to_more = text.span(self.owner.key_for("overview"), text.KEY)
        room = width // max(1, len(shown)) - FRAME_WIDTH
        tallest = max(box.lines_needed(room) for box in self.boxes)
        self.styles.height = tallest + FRAME_HEIGHT if shown else 0
