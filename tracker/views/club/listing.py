"""The list of campaigns. Each one is opened only when its line is first needed."""

from contextlib import suppress
from typing import NamedTuple

from saves import files
from tracker.campaigns.collection import Campaigns
from tracker.errors import PROBLEMS
from tracker.state import paths
from tracker.views import log, summary, turn
from tracker.views.club.plays import Play


class Listing(NamedTuple):
    """What the list shows of one campaign."""

    name: str
    status: str  # or why its file does not open
    acting: str = ""  # who is to act or answer
    acting_briefly: str = ""
    play: Play | None = None  # None if the file does not open

    @property
    def game(self) -> str:
        return self.play.game if self.play else ""

    @property
    def played(self) -> str:
        """The day of the campaign's last entry."""
        return log.day(self.play.time) if self.play and self.play.entries else ""


class Listings:
    """The campaigns that exist when the list is made, as the shared screen sees them."""

    def __init__(self, campaigns: Campaigns) -> None:
        self._campaigns = campaigns
        self._listings: dict[str, Listing] = {}
        self.names = campaigns.names()

    def listing(self, name: str) -> Listing:
        if name not in self._listings:
            self._listings[name] = self._read(name)
        return self._listings[name]

    def _read(self, name: str) -> Listing:
        try:
            campaign = self._campaigns.open_listed(name)
            status = summary.status(campaign.view)
            acting = turn.who_acts(campaign)
            return Listing(name, status, acting, turn.who_acts_briefly(campaign), Play.of(campaign))
        except PROBLEMS as problem:
            path = str(self._campaigns.store.path(name))
            return Listing(name, str(problem).replace(path, "The file"))

    def plays(self) -> list[Play]:
        return [play for name in self.names if (play := self.listing(name).play)]

    def unreadable(self) -> list[str]:
        return [name for name in self.names if not self.listing(name).play]

    def finished_plays(self) -> list[Play]:
        """List the finished games, opening only the files that mention a result."""
        found = []
        for name in self.names:
            with suppress(*PROBLEMS):
                if paths.RESULT in files.decode(files.read(self._campaigns.store.path(name))):
                    found.append(self.listing(name).play)
        return [play for play in found if play and play.is_finished]
