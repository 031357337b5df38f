"""The game's panels for a screen, worked out once for each state of the table."""

import asyncio

from screens.playing import CampaignScreen
from tracker.state.table import Table
from tracker.views import panels
from tracker.views.history import Charts

STRIDE = 400  # entries read for a chart between keys
PAUSE = 0.002  # seconds


class PanelSource:
    def __init__(self, screen: CampaignScreen) -> None:
        self.screen = screen
        self.charts = Charts(screen.campaign, STRIDE)
        self._table: Table | None = None
        self._panels: list[panels.Content] = []
        self._is_reading = False

    def get(self) -> list[panels.Content]:
        if self._table is not self.screen.table:
            self._table = self.screen.table
            self._panels = list(panels.panels(self.screen.campaign, self.charts))
        self._catch_up()
        return self._panels

    def chart(self, track: str) -> panels.Chart:
        chart = self.charts.chart(track)
        self._catch_up()
        return chart

    def _catch_up(self) -> None:
        if self.charts.is_behind and not self._is_reading:
            self._is_reading = True
            self.screen.app.run_worker(self._read_on())

    async def _read_on(self) -> None:
        """A long campaign's charts are read a stride at a time, so that no key waits for them."""
        while self.charts.is_behind:
            await asyncio.sleep(PAUSE)
            self.charts.read_on()
        self._is_reading = False
        self._table = None
        self.screen.tracker.redraw()
