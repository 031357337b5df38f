"""Charts that never hold up a key: a long log is read a little at a time, between keys."""

import asyncio
from typing import TYPE_CHECKING

from tracker.campaigns.campaign import Campaign
from tracker.views.history import Charts

if TYPE_CHECKING:
    from screens.app.main import TrackerApp

STRIDE = 400  # entries: a few milliseconds' reading
PAUSE_SECONDS = 0.001  # in which a key can get in


class LiveCharts(Charts):
    """The screen is drawn again as each chart that it asked for gets ready."""

    def __init__(self, app: "TrackerApp", campaign: Campaign) -> None:
        super().__init__(campaign, STRIDE)
        self._app = app
        self._is_reading = False

    def fell_behind(self) -> None:
        if not self._is_reading:
            self._is_reading = True
            self._app.run_worker(self._read_between_keys())

    async def _read_between_keys(self) -> None:
        app = self._app
        with app.guard():
            while self.is_behind and app.play and app.play.campaign is self.campaign:
                if app.gate.is_idle and self.read_on():
                    app.redraw()
                await asyncio.sleep(PAUSE_SECONDS)
        self._is_reading = False
