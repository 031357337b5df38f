"""Who ran which faction, and when. Substitutes take seats over, and factions change seats."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

from tracker.ledger.clock import Clock, is_move
from tracker.ledger.ledger import Ledger
from tracker.state import paths
from tracker.state.people import identity, is_respelling

SIGNS = [f'"{path}'.encode() for path in (paths.PLAYER, paths.SEAT, paths.RESULT)]


class Stint(NamedTuple):
    """One person's running of one faction."""

    faction: str
    seat: str
    person: str  # empty if the seat has no name


class Change(NamedTuple):
    place: int  # how many entries of the history had been made, with this one
    number: int
    path: str
    value: Any


class Seating:
    """A game's history, cut into periods during which nobody changed places."""

    def __init__(self, ledger: Ledger, clock: Clock) -> None:
        self._ledger = ledger
        self._history = ledger.history
        self._changes = list(self._find_changes())
        self.ending = self._find_ending()
        self.own_time: dict[Stint, float] = {}  # for all who played, in order of arrival
        self.time_at_table: dict[str, float] = defaultdict(float)  # by a person's identity

        places = sorted({0, *(each.place for each in self._changes if each.path != paths.RESULT)})
        periods = [self._stints_at(place) for place in places]
        self.last = periods[-1]
        for bounds, stints in zip(pairwise(places), periods, strict=False):
            if self._has_moves(*bounds):
                self.own_time |= dict.fromkeys(stints, 0)
        self.own_time |= dict.fromkeys(self.last, 0)
        moments = [*map(self._moment, places), inf]
        for (start, end), stints in zip(pairwise(moments), periods, strict=True):
            self._add_time(clock, start, end, stints)

    def _find_changes(self) -> Iterator[Change]:
        ledger = self._ledger
        for place, number in enumerate(self._history, 1):
            if any(ledger.may_hold(number, sign) for sign in SIGNS):
                for path, _, after in ledger.effects_of(number):
                    if path.startswith((paths.PLAYER, paths.SEAT)) or path == paths.RESULT:
                        yield Change(place, number, path, after)

    def _find_ending(self) -> Change | None:
        """Find the entry that ended the game. Later ones may have scored it again."""
        ending = None
        for change in self._changes:
            if change.path == paths.RESULT:
                ending = (ending or change) if change.value else None
        return ending

    def _has_moves(self, start: int, end: int) -> bool:
        return any(is_move(self._ledger.entry(number)) for number in self._history[start:end])

    def _moment(self, place: int) -> float:
        """Find the entry after which a period's time runs. An insertion counts from its place."""
        if place == 0:
            return 0
        number = self._history[place - 1]
        if self._ledger.inserted_before(number):
            return min(self._history[place - 1 :]) - 1
        return number

    def _stints_at(self, place: int) -> list[Stint]:
        header = self._ledger.document.header
        state = header.opening | {x.path: x.value for x in self._changes if x.place <= place}
        seats = {faction: state.get(paths.SEAT + faction) or "" for faction in header.factions}
        return [Stint(each, seat, self._person(seat, place)) for each, seat in seats.items()]

    def _person(self, seat: str, place: int) -> str:
        """Name whoever had a seat at that place, as their name was last spelt."""
        path = paths.PLAYER + seat
        name = last_given = self._ledger.document.header.opening.get(path, "")
        for change in self._changes:
            if change.path != path:
                continue
            if change.place > place and self._is_substitution(change, last_given):
                return str(last_given)
            name = change.value or ""
            last_given = name or last_given
        return str(name)

    def _is_substitution(self, change: Change, old: str) -> bool:
        """Whether a new name is another person's, as the table said or else as it looks."""
        is_after_play = self.ending is not None and change.place > self.ending.place
        if not (old and change.value) or is_after_play or not self._has_moves(0, change.place):
            return False
        said = (self._ledger.entry(change.number).inputs or {}).get("change")
        return said == "substitute" if said else not is_respelling(old, str(change.value))

    def _add_time(self, clock: Clock, start: float, end: float, stints: list[Stint]) -> None:
        running = {stint.faction: stint for stint in stints if stint in self.own_time}
        last = {stint.faction: stint for stint in self.last}
        runners = last | running  # time under a name that made no move is not lost
        people = {identity(stint.person) for stint in runners.values()}
        for span in clock.charged:
            if start < span.number <= end:
                for person in people:
                    self.time_at_table[person] += span.seconds
                for faction in runners.keys() & span.factions:
                    self.own_time[runners[faction]] += span.seconds / len(span.factions)

    def answers_for(self, stint: Stint) -> bool:
        """Whether the faction's result is this person's too.

        It is if the faction stayed with their seat, and they did not move to another seat.
        """
        if stint in self.last:
            return True
        has_stayed = any(each[:2] == stint[:2] for each in self.last)
        has_moved = any(identity(each.person) == identity(stint.person) for each in self.last)
        return has_stayed and not has_moved
