"""The game's panels for a screen, worked out once for each state of the table."""

from screens.shell.campaign_screen import CampaignScreen
from screens.shell.charting import LiveCharts
from tracker.state.table import Table
from tracker.views import panels


class PanelSource:
    def __init__(self, screen: CampaignScreen) -> None:
        self.screen = screen
        self.charts = LiveCharts(screen.tracker, screen.campaign)
        self._table: Table | None = None
        self._panels: list[panels.Content] = []

    def get(self) -> list[panels.Content]:
        lacks_a_chart = any(isinstance(x, panels.Chart) and not x.is_ready for x in self._panels)
        if self._table is not self.screen.table or lacks_a_chart:
            self._table = self.screen.table
            self._panels = list(panels.panels(self.screen.campaign, self.charts))
        return self._panels

    def chart(self, track: str) -> panels.Chart:
        return self.charts.chart(track)
