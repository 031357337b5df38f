"""Each player's results, over all the campaigns."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from tracker import words
from tracker.views.club.plays import Play, Side, counted

NOBODY_YET = (
    "No player has a name yet. Give names as you start a campaign, or in play with: "
    "player seat=SEAT name=NAME"
)
ACCENTED = ("LATIN", "GREEK", "COMBINING")  # in other scripts, a mark makes another letter
STROKED = str.maketrans("øłđħı", "oldhi")  # Unicode does not take these apart


@cache
def identity(name: str) -> str:
    """Reduce a name to a key that ignores case, spaces and accents."""
    plain = unicodedata.normalize("NFKC", words.plain_marks(name)).casefold()
    letters = map(unaccented, unicodedata.normalize("NFC", plain).translate(STROKED))
    return " ".join("".join(letters).split())


def unaccented(letter: str) -> str:
    is_accented = unicodedata.name(letter, "").startswith(ACCENTED)
    return words.loosely(letter) if is_accented else letter


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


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
        return self.play.is_finished and not (self.play.winners or self.play.all_lose)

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
        """How long these games ran on the clock."""
        return sum(part.play.seconds for part in self.parts)

    @property
    def own_seconds(self) -> int:
        """How much of that time went to these factions."""
        return sum(side.seconds for part in self.parts for side in part.sides)

    def by_game(self) -> list["Record"]:
        return grouped((part.play.game, part) for part in self.parts)

    def by_faction(self) -> list["Record"]:
        """Split the record by faction. A faction has won only if the result names it."""
        return grouped(
            (side.name, Participation(part.play, [side]))
            for part in self.parts
            for side in part.sides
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
    for name, part in named_parts:
        parts[name].append(part)
    records = [Record(name, each) for name, each in parts.items()]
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


def left_out(unreadable: list[str]) -> str:
    """Say which campaigns are missing from the results."""
    reason = "its file does" if len(unreadable) == 1 else "their files do"
    return f"Not counted, since {reason} not open: {', '.join(unreadable)}"


def tally(plays: Sequence[Play]) -> list[str]:
    """Return a line of wins by player and one by faction, or none if no game has been won."""
    by_player = [(player.name, player.wins) for player in players(plays) if player.wins]
    factions = (f"{side.name} in {play.game}" for play in counted(plays) for side in play.winners)
    lines = []
    for kind, wins in (("player", by_player), ("faction", Counter(factions).most_common())):
        if wins:
            counts = [f"{name}: {count}" for name, count in wins]
            lines.append(" · ".join([f"Wins by {kind}", *counts]))
    return lines
