"""The list of campaigns. One is opened only if it has changed since it was last listed."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from saves import files
from saves.digests import Digests
from tracker.campaigns.collection import Campaigns
from tracker.errors import PROBLEMS
from tracker.state import paths
from tracker.views import log, summary, turn
from tracker.views.plays import Play


class Listing(NamedTuple):
    """A campaign's line."""

    name: str
    status: str  # or why its file does not open
    acting: str = ""  # who is to act or answer
    acting_briefly: str = ""
    play: Play | None = None  # None where the file does not open

    @property
    def game(self) -> str:
        return self.play.game if self.play else ""

    @property
    def played(self) -> str:
        """The day of its last entry."""
        return log.day(self.play.time) if self.play and self.play.entries else ""


class Listings:
    """Of the campaigns that there were when it was made, as the shared screen sees them."""

    def __init__(self, campaigns: Campaigns) -> None:
        self._campaigns = campaigns
        self._sources = campaigns.store.sources()
        self._digests: dict[str, Digests] = {}
        self._listings: dict[str, Listing] = {}
        self.names = list(self._sources)

    def _digest(self, name: str, kind: str, work_out: Callable[[str], object]) -> Any:
        if kind not in self._digests:
            path = self._campaigns.store.digests(kind)
            self._digests[kind] = Digests(path, self._sources, Path(__file__).parent)
        return self._digests[kind].get(name, work_out)

    def save(self) -> None:
        """Keeps what has been worked out, for the next list."""
        for digests in self._digests.values():
            digests.save()

    def listing(self, name: str) -> Listing:
        if name not in self._listings:
            try:
                *texts, play = self._digest(name, "listings", self._read_listing)
                self._listings[name] = Listing(name, *texts)._replace(play=Play.from_json(play))
            except PROBLEMS as problem:
                reason = str(problem).replace(str(self._campaigns.store.path(name)), "The file")
                self._listings[name] = Listing(name, reason)
        return self._listings[name]

    def _read_listing(self, name: str) -> tuple[str, str, str, Play]:
        campaign = self._campaigns.open_listed(name)
        status = summary.status(campaign.view)
        return status, turn.who_acts(campaign), turn.who_acts_briefly(campaign), Play.of(campaign)

    def summary(self, name: str) -> Any:
        """The JSON of `tracker show`."""
        return self._digest(name, "summaries", self._read_summary)

    def _read_summary(self, name: str) -> object:
        return summary.summary(self._campaigns.open_listed(name))

    def plays(self) -> list[Play]:
        return [play for name in self.names if (play := self.listing(name).play)]

    def unreadable(self) -> list[str]:
        return [name for name in self.names if not self.listing(name).play]

    def finished_plays(self) -> list[Play]:
        """A file that never names a result need not be opened."""
        found = []
        for name in self.names:
            with suppress(*PROBLEMS):
                if self._digest(name, "endings", self._names_a_result):
                    found.append(self.listing(name).play)
        return [play for play in found if play and play.is_finished]

    def _names_a_result(self, name: str) -> bool:
        return paths.RESULT in files.decode(files.read(self._campaigns.store.path(name)))
