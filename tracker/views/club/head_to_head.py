"""Two players' finished games together, and who came out ahead in each."""

from collections import Counter
from typing import Any, NamedTuple

from tracker import words
from tracker.errors import Refusal
from tracker.state.people import identity
from tracker.views.club.players import NOBODY_YET, Participation, Record


class Meeting(NamedTuple):
    one: Participation
    other: Participation

    @property
    def leader(self) -> int | None:
        """Say which of the two finished ahead: 0 or 1, or None if neither is known to have."""
        if self.one.has_won != self.other.has_won:
            return 0 if self.one.has_won else 1
        first, second = self.one.standing, self.other.standing
        if self.one.has_won or first is None or second is None or first == second:
            return None
        return 0 if first < second else 1


def figures(name: str, meetings: list[Meeting]) -> dict[str, Any]:
    leaders = Counter(meeting.leader for meeting in meetings)
    return {
        "name": name,
        "plays": len(meetings),
        "wins": [sum(meeting[who].has_won for meeting in meetings) for who in (0, 1)],
        "ahead": [leaders[0], leaders[1]],
        "level": leaders[None],
    }


def find_player(typed: str, players: list[Record]) -> Record:
    if not players:
        raise Refusal(NOBODY_YET)
    by_identity = {identity(player.name): player for player in players}
    by_name = {player.name: player for player in players}
    return by_identity.get(identity(typed)) or by_name[words.pick(typed, list(by_name), "player")]


class HeadToHead:
    def __init__(self, one: Record, other: Record) -> None:
        if one.name == other.name:
            raise Refusal(f"That is {one.name} twice. Name two players.")
        self.names = [one.name, other.name]
        self.title = f"{one.name} against {other.name}"
        theirs = {part.play.lineage: part for part in other.parts if part.play.is_finished}
        self.meetings = [
            Meeting(part, theirs[part.play.lineage])
            for part in one.parts
            if part.play.lineage in theirs
        ]

    def by_game(self) -> list[dict[str, Any]]:
        games: dict[str, list[Meeting]] = {}
        for meeting in self.meetings:
            games.setdefault(identity(meeting.one.play.game), []).append(meeting)
        most_first = sorted(games.values(), key=len, reverse=True)
        return [figures(each[0].one.play.game, each) for each in most_first]

    def leader(self, meeting: Meeting) -> str | None:
        return None if meeting.leader is None else self.names[meeting.leader]

    def in_short(self) -> str:
        if not self.meetings:
            return f"{words.series(self.names)} have finished no game together."
        total = figures("", self.meetings)
        together = words.count(total["plays"], "game")
        one, other = self.names
        first, second = total["ahead"]
        return f"In {together} together, {one} finished ahead in {first} and {other} in {second}."

    def tables(self) -> list[list[list[object]]]:
        """Tabulate the meetings by game, and then one by one. Each table begins with headings."""
        if not self.meetings:
            return []
        counts = [f"{name} {what}" for what in ("won", "ahead") for name in self.names]
        games: list[list[object]] = [["Game", "Plays", *counts, "Level"]]
        for each in self.by_game():
            games.append(
                [each["name"], each["plays"], *each["wins"], *each["ahead"], each["level"]]
            )
        meetings: list[list[object]] = [["Ended", "Name", "Game", *self.names, "Ahead"]]
        for meeting in self.meetings:
            play = meeting.one.play
            outcomes = [part.outcome for part in meeting]
            meetings.append(
                [play.day, play.name, play.game, *outcomes, self.leader(meeting) or "–"]
            )
        return [games, meetings]

    def json(self) -> dict[str, Any]:
        meetings = [each.one.play.json() | {"ahead": self.leader(each)} for each in self.meetings]
        details = {"players": self.names, "games": self.by_game(), "meetings": meetings}
        return figures(self.title, self.meetings) | details
