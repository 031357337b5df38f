"""The list of campaigns. Each one is opened only when its line is first needed."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from saves import files
from saves.club import Club, ClubFile
from tracker.campaigns.collection import Campaigns
from tracker.errors import PROBLEMS
from tracker.state import paths
from tracker.views import log, summary, turn
from tracker.views.club.plays import Play, one_copy_each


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
    def game_and_mark(self) -> str:
        """Name the game, and say if the record leaves this campaign out."""
        return f"{self.game} (left out)" if self.play and self.play.is_left_out else self.game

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
        self.club_problem = ""
        try:
            self._club = ClubFile(campaigns.store).read()
        except PROBLEMS as problem:
            self._club = Club.model_construct()
            self.club_problem = str(problem)

    def listing(self, name: str) -> Listing:
        if name not in self._listings:
            self._listings[name] = self._read(name)
        return self._listings[name]

    def _read(self, name: str) -> Listing:
        try:
            campaign = self._campaigns.open_listed(name)
            status = summary.status(campaign.view)
            acting = turn.who_acts(campaign)
            play = self._marked(Play.of(campaign))
            return Listing(name, status, acting, turn.who_acts_briefly(campaign), play)
        except PROBLEMS as problem:
            path = str(self._campaigns.store.path(name))
            return Listing(name, str(problem).replace(path, "The file"))

    def is_left_out(self, play: Play) -> bool:
        return play.lineage in self._club.left_out

    def _marked(self, play: Play) -> Play:
        return play._replace(is_left_out=self.is_left_out(play))

    def _entered(self) -> list[Play]:
        return [self._marked(Play.entered(*each)) for each in self._club.results.items()]

    def plays(self, holds: Callable[[str], bool] | None = None) -> list[Play]:
        """List every campaign and entered result, or the games whose last day passes a test."""
        tracked = [play for name in self.names if (play := self.listing(name).play)]
        plays = tracked + self._entered()
        return [play for play in one_copy_each(plays) if holds(play.ended)] if holds else plays

    def warnings(self) -> list[str]:
        """Say what is missing from the results."""
        found = [self.club_problem] if self.club_problem else []
        if unreadable := [name for name in self.names if not self.listing(name).play]:
            reason = "its file does" if len(unreadable) == 1 else "their files do"
            found.append(f"Not counted, since {reason} not open: {', '.join(unreadable)}")
        return found

    def finished_plays(self) -> list[Play]:
        """List the finished games, opening only the files that mention a result."""
        found = []
        for name in self.names:
            with suppress(*PROBLEMS):
                if paths.RESULT in files.decode(files.read(self._campaigns.store.path(name))):
                    found.append(self.listing(name).play)
        return [play for play in found if play and play.is_finished] + self._entered()
