"""What one game adds to the results: who ran which factions, for how long, and who won."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from saves.club import EnteredResult
from tracker import words
from tracker.campaigns import headers
from tracker.campaigns.campaign import Campaign
from tracker.ledger.seating import Seating
from tracker.rules.game import rules_of
from tracker.state.people import identity
from tracker.views import log, summary


class Side(NamedTuple):
    """A faction in one game, in the hands of one person."""

    name: str  # empty if an entered result names none
    seat: str  # empty if none
    person: str  # as typed. Empty if the seat has no name
    has_won: bool
    standing: tuple[float, ...] | None  # the lower is ahead. None if it is not known
    color: str = ""
    score: float | None = None  # only in an entered result
    seconds: int = 0
    seconds_at_table: int = 0  # the person's, in whatever seat

    @property
    def label(self) -> str:
        """Name the person with what is known of their game, as in "Ann (Red, 12)"."""
        known = [self.name if self.person else "", "" if self.score is None else str(self.score)]
        details = ", ".join(filter(None, known))
        return f"{self.person} ({details})" if details else self.person or self.name


class Play(NamedTuple):
    """One game's record for the results. It holds only what everyone at the table may see."""

    name: str  # of the campaign, or an entered result's id
    lineage: str  # what all copies of this game share
    game: str
    ended: str  # the local date. Empty while it is under way
    all_lose: bool
    sides: list[Side]
    is_entered: bool = False  # it was played without the tracker
    is_left_out: bool = False
    is_finished: bool = True
    is_original: bool = True
    entries: int = 0
    time: str = ""  # of the last entry, in UTC

    @classmethod
    def of(cls, campaign: Campaign) -> "Play":
        table = campaign.view
        ledger = campaign.ledger
        header = ledger.document.header
        seating = Seating(ledger, ledger.clock)
        is_finished = table.finished and not summary.is_undecided(table)
        time = ledger.document.entry(ledger.length).time if ledger.length else header.created
        ended = ledger.document.entry(seating.ending.number).time if seating.ending else time
        return cls(
            name=campaign.name,
            lineage=headers.lineage_of(ledger.document),
            game=table.setup.game.name,
            ended=log.day(ended) if is_finished else "",
            all_lose=summary.have_all_lost(table),
            sides=sides_of(campaign, seating),
            is_finished=is_finished,
            is_original=header.id is not None and header.id == header.origin,
            entries=ledger.length,
            time=time,
        )

    @classmethod
    def entered(cls, key: str, result: EnteredResult) -> "Play":
        sign = sign_of_scores(result)
        sides = [
            Side(
                name=player.faction or "",
                seat=identity(player.name),
                person=player.name,
                has_won=player.won,
                standing=(sign * player.score,) if sign and player.score is not None else None,
                score=player.score,
            )
            for player in result.players
        ]
        return cls(key, key, result.game, result.date, result.all_lose, sides, is_entered=True)

    @property
    def winners(self) -> list[Side]:
        return [side for side in self.sides if side.has_won]

    @property
    def day(self) -> str:
        """The date on which it ended, or else was last played."""
        return self.ended or log.day(self.time)

    @property
    def outcome(self) -> str:
        if not self.is_finished:
            return "under way"
        if self.winners:
            return "won"
        return "nobody" if self.all_lose else "draw"

    @property
    def verdict(self) -> str:
        if not self.is_finished:
            return "Under way"
        names = list(dict.fromkeys(side.person or side.name for side in self.winners))
        return f"Won by {words.series(names)}" if names else words.winning([], self.all_lose)

    @property
    def company(self) -> str:
        """List the named players, with any factions and scores that were entered."""
        named = (x.label if self.is_entered else x.person for x in self.sides if x.person)
        return ", ".join(dict.fromkeys(named))

    def json(self) -> dict[str, Any]:
        players = [
            {
                "name": x.person or None,
                "faction": x.name or None,
                "score": x.score,
                "won": x.has_won,
            }
            for x in self.sides
        ]
        return {
            "name": self.name,
            "game": self.game,
            "ended": self.ended or None,
            "outcome": self.outcome,
            "entered": self.is_entered,
            "left_out": self.is_left_out,
            "players": players,
        }


def sides_of(campaign: Campaign, seating: Seating) -> list[Side]:
    table = campaign.view
    winners = summary.winners(table)
    standings = rules_of(table).ranking(table).sort_keys if winners else {}
    return [
        Side(
            name=table.name(stint.faction),
            seat=stint.seat,
            person=stint.person,
            has_won=stint.faction in winners and seating.answers_for(stint),
            standing=standings.get(stint.faction) if seating.answers_for(stint) else None,
            color=table.setup.colors[stint.faction],
            seconds=round(seconds),
            seconds_at_table=round(seating.time_at_table[identity(stint.person)]),
        )
        for stint, seconds in seating.own_time.items()
    ]


def sign_of_scores(result: EnteredResult) -> int:
    """Tell from the winners' scores which way is ahead: -1 for high, 1 for low, 0 if neither."""
    scored = [(each.score, each.won) for each in result.players if each.score is not None]
    winning = [score for score, won in scored if won]
    losing = [score for score, won in scored if not won]
    if not losing or (result.all_lose or not any(each.won for each in result.players)):
        return 0
    if not winning or max(winning) >= max(losing):
        return -1
    return 1 if min(winning) <= min(losing) else 0


def one_copy_each(plays: Iterable[Play]) -> list[Play]:
    """Choose one copy of each game, and list the latest first."""
    chosen: dict[str, Play] = {}
    for play in sorted(plays, key=rank_of_copy, reverse=True):
        chosen.setdefault(play.lineage, play)
    return sorted(chosen.values(), key=lambda play: (play.day, play.time, play.name), reverse=True)


def counted(plays: Iterable[Play]) -> list[Play]:
    return [play for play in one_copy_each(plays) if not play.is_left_out]


def rank_of_copy(play: Play) -> tuple[bool, bool, int, str, str]:
    """Rank a copy of a game. Only the copy that ranks highest counts."""
    is_finished_original = play.is_finished and play.is_original
    return is_finished_original, play.is_finished, play.entries, play.time, play.name
