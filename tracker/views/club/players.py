"""Each player's results, over all the campaigns."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from tracker.state.people import identity, tidy
from tracker.views.club.plays import Play, Side, counted

NOBODY_YET = (
    "No player has a name yet. Give names as you start a campaign, or in play with: "
    "player seat=SEAT name=NAME"
)


class Participation(NamedTuple):
    """One player's part in one game, in however many seats."""

    play: Play
    sides: list[Side]

    @property
    def has_won(self) -> bool:
        return any(side.has_won for side in self.sides)

    @property
    def is_shared_win(self) -> bool:
        seats = {side.seat for side in self.sides}
        return self.has_won and any(side.seat not in seats for side in self.play.winners)

    @property
    def is_draw(self) -> bool:
        return self.play.outcome == "draw"

    @property
    def standing(self) -> tuple[float, ...] | None:
        """The standing of the player's best faction."""
        return min((side.standing for side in self.sides if side.standing), default=None)

    @property
    def outcome(self) -> str:
        if not self.play.is_finished:
            return "under way"
        if self.has_won:
            return "shared" if self.is_shared_win else "won"
        return "drawn" if self.is_draw else "lost"


@dataclass
class Record:
    """The results of a player, or of one of their games or factions. Only finished games count."""

    name: str
    parts: list[Participation]  # the last played first

    @property
    def plays(self) -> int:
        return sum(part.play.is_finished for part in self.parts)

    @property
    def unfinished(self) -> int:
        return len(self.parts) - self.plays

    @property
    def wins(self) -> int:
        return sum(part.has_won for part in self.parts)

    @property
    def shared_wins(self) -> int:
        return sum(part.is_shared_win for part in self.parts)

    @property
    def draws(self) -> int:
        return sum(part.is_draw for part in self.parts)

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.plays if self.plays else None

    @property
    def percent_won(self) -> str:
        return "–" if self.win_rate is None else f"{self.win_rate:.0%}"

    @property
    def seconds(self) -> int:
        """How long these games ran on the clock, while the player was at the table."""
        return sum(part.sides[0].seconds_at_table for part in self.parts)

    @property
    def own_seconds(self) -> int:
        """How much of that time went to these factions."""
        return sum(side.seconds for part in self.parts for side in part.sides)

    def within(self, holds: Callable[[str], bool]) -> "Record":
        """Keep the games whose last day passes a test."""
        return Record(self.name, [part for part in self.parts if holds(part.play.ended)])

    def by_game(self) -> list["Record"]:
        return grouped((part.play.game, part) for part in self.parts)

    def by_faction(self) -> list["Record"]:
        """Split the record by faction. A faction has won only if the result names it."""
        return grouped(
            (name, Participation(part.play, [side for side in part.sides if side.name == name]))
            for part in self.parts
            for name in dict.fromkeys(side.name for side in part.sides)
            if name
        )

    def figures(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "plays": self.plays,
            "wins": self.wins,
            "win_rate": self.win_rate,
            "shared_wins": self.shared_wins,
            "draws": self.draws,
            "unfinished": self.unfinished,
            "seconds": self.seconds,
            "own_seconds": self.own_seconds,
        }

    def json(self) -> dict[str, Any]:
        """Write the record for `tracker players --json`. Fields may be added, never changed."""
        games = [
            game.figures() | {"factions": [each.figures() for each in game.by_faction()]}
            for game in self.by_game()
        ]
        factions = [each.name for each in self.by_faction()]
        return self.figures() | {"factions": factions, "games": games}


def grouped(named_parts: Iterable[tuple[str, Participation]]) -> list[Record]:
    """Gather a record for each name, with the most played first."""
    parts = defaultdict(list)
    spellings: dict[str, str] = {}
    for name, part in named_parts:
        parts[identity(name)].append(part)
        spellings[identity(name)] = name  # the earliest game's stays
    records = [Record(spellings[key], each) for key, each in parts.items()]
    return sorted(records, key=lambda record: (-record.plays, -record.unfinished))


def players(plays: Iterable[Play]) -> list[Record]:
    """Gather each named player's record, with the most wins first."""
    parts = defaultdict(list)
    for play in counted(plays):
        sides = defaultdict(list)
        for side in play.sides:
            sides[identity(side.person)].append(side)
        for person, own in sides.items():
            if person:
                parts[person].append(Participation(play, own))
    return sorted((Record(usual_spelling(each), each) for each in parts.values()), key=rank)


def rank(player: Record) -> tuple[int, float, int, str]:
    return -player.wins, -(player.win_rate or 0), -player.plays, identity(player.name)


def usual_spelling(parts: list[Participation]) -> str:
    """Pick the spelling in most finished games. Ties go to capitals, accents, then the latest."""
    telling = [part for part in parts if part.play.is_finished] or parts
    uses = Counter(tidy(part.sides[0].person) for part in telling)

    def preference(name: str) -> tuple[int, bool, bool]:
        has_both_cases = not name.islower() and not name.isupper()
        return uses[name], has_both_cases, not name.isascii()

    return max(uses, key=preference)


def tally(plays: Sequence[Play]) -> list[str]:
    """Return a line of wins by player and one by faction, or none if no game has been won."""
    by_player = [(player.name, player.wins) for player in players(plays) if player.wins]
    factions = (
        f"{name} in {play.game}"
        for play in counted(plays)
        for name in dict.fromkeys(side.name for side in play.winners if side.name)
    )
    lines = []
    for kind, wins in (("player", by_player), ("faction", Counter(factions).most_common())):
        if wins:
            counts = [f"{name}: {count}" for name, count in wins]
            lines.append(" · ".join([f"Wins by {kind}", *counts]))
    return lines
