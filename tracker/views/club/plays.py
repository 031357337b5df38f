"""What one campaign adds to the results: who ran which factions, for how long, and who won."""

from collections.abc import Iterable
from typing import NamedTuple

from tracker.campaigns import headers
from tracker.campaigns.campaign import Campaign
from tracker.views import clock, summary


class Side(NamedTuple):
    """A faction in one game."""

    name: str
    color: str
    seat: str  # that runs it now, or ran it at the end. Empty if none
    person: str  # as typed. Empty if the seat has no name
    has_won: bool
    seconds: int


class Play(NamedTuple):
    """One campaign's record for the results. It holds only what everyone at the table may see."""

    campaign: str
    lineage: str  # what all copies of this game share
    is_original: bool
    game: str
    is_finished: bool
    all_lose: bool
    entries: int
    time: str  # of the last entry, in UTC
    seconds: int  # on the clock, for the whole table
    sides: list[Side]

    @classmethod
    def of(cls, campaign: Campaign) -> "Play":
        table = campaign.view
        ledger = campaign.ledger
        header = ledger.document.header
        winners = summary.winners(table)
        seconds = clock.settled(campaign)
        sides = [
            Side(
                name=table.name(faction),
                color=table.setup.colors[faction],
                seat=table.seat(faction) or "",
                person=table.player(faction),
                has_won=faction in winners,
                seconds=seconds[faction],
            )
            for faction in table.factions
        ]
        return cls(
            campaign=campaign.name,
            lineage=headers.lineage_of(ledger.document),
            is_original=header.id is not None and header.id == header.origin,
            game=table.setup.game.name,
            is_finished=table.finished and not summary.is_undecided(table),
            all_lose=summary.have_all_lost(table),
            entries=ledger.length,
            time=ledger.document.entry(ledger.length).time if ledger.length else header.created,
            seconds=round(ledger.clock.played),
            sides=sides,
        )

    @property
    def winners(self) -> list[Side]:
        return [side for side in self.sides if side.has_won]


def counted(plays: Iterable[Play]) -> list[Play]:
    """Choose one copy of each game, and list the last played first."""
    chosen: dict[str, Play] = {}
    for play in sorted(plays, key=rank_of_copy, reverse=True):
        chosen.setdefault(play.lineage, play)
    return sorted(chosen.values(), key=lambda play: (play.time, play.campaign), reverse=True)


def rank_of_copy(play: Play) -> tuple[bool, bool, int, str, str]:
    """Rank a copy of a game. Only the copy that ranks highest counts."""
    is_finished_original = play.is_finished and play.is_original
    return is_finished_original, play.is_finished, play.entries, play.time, play.campaign
