"""The time played, added up from the times of the entries and of the answers between them.

Time that was spent stays spent, whatever is later undone or corrected, so the clock only ever reads
the next entry.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from saves.models import Entry, Wait
from tracker.errors import Damaged
from tracker.ledger import wall
from tracker.state import paths
from tracker.state.paths import State
from tracker.state.setup import LONGEST_COUNTDOWN

CLOCK_KINDS = ("pause", "resume", "countdown", "gap")  # of entries that change only the clock
BOOKKEEPING = ("player", "private", "cells", "option")  # procedures that are no move in the game
LONG_GAP = 45 * 60  # seconds with no entry or answer, beyond which the table may have been away


class Countdown(NamedTuple):
    number: int  # of the entry that started it
    turn: int
    step: str
    left: float  # seconds, as of the latest entry; below zero once it has run out


class Span(NamedTuple):
    """A stretch of time, with where play stood and whose time it was."""

    start: float
    seconds: float
    turn: int
    stage: str
    factions: tuple[str, ...]
    number: int  # of the entry that it led up to


class Gap(NamedTuple):
    """The long silences before one entry. They count only if the players say that they played."""

    number: int  # of that entry
    spans: tuple[Span, ...]
    was_play: bool | None = None  # None until the players say

    @property
    def start(self) -> float:
        return self.spans[0].start

    @property
    def seconds(self) -> float:
        return sum(span.seconds for span in self.spans)


@dataclass
class Clock:
    """The clock as of the latest entry. Times are in seconds."""

    latest: float | None = None  # when that entry was made
    uptime: int | None = None  # the machine's at that time, if a countdown needed it
    is_paused: bool = False
    countdown: Countdown | None = None
    gap: Gap | None = None  # the latest
    by_faction: dict[str, float] = field(default_factory=dict)
    by_turn: dict[int, dict[str, float]] = field(default_factory=dict)  # and then by stage
    charged: list[Span] = field(default_factory=list)  # all that those totals add up

    def copy(self) -> "Clock":
        by_turn = {turn: dict(stages) for turn, stages in self.by_turn.items()}
        by_faction = dict(self.by_faction)
        return replace(self, by_faction=by_faction, by_turn=by_turn, charged=list(self.charged))

    @property
    def played(self) -> float:
        return sum(sum(stages.values()) for stages in self.by_turn.values())

    def take(self, entry: Entry, state: State) -> None:
        """Count the time up to the next entry. `state` is the one that it was made on."""
        if entry.kind == "gap":
            self._settle_gap(entry.was_play)
        moment = wall.read_stamp(entry.time)
        left = self.left_at(moment, entry.uptime)
        self.run_through(entry.waits, state, entry.id)
        self.run_to(moment, state, whose_time(state, entry), entry.id)
        self._set_countdown(left)
        self.uptime = entry.uptime

        if entry.kind == "pause":
            self.is_paused = True
        elif entry.kind == "resume" or entry.minutes or is_move(entry):
            self.is_paused = False
        if entry.kind == "countdown":
            started = Countdown(entry.id, entry.turn, entry.step, entry.minutes * 60)
            self.countdown = started if entry.minutes else None

    # The time played

    def is_running(self, moment: float, state: State) -> bool:
        """Whether the time from the latest entry or answer to that moment counts unasked."""
        if self.latest is None or self.is_paused or paths.RESULT in state:
            return False
        countdown = self.countdown_in(state)
        counted_down = max(0, countdown.left) if countdown else 0  # the table is known to be there
        return moment - self.latest <= LONG_GAP + counted_down

    def run_through(self, waits: Sequence[Wait], state: State, number: int) -> None:
        """Count the time up to each answer that came before the entry of that number."""
        for stamp, awaited in waits:
            self.run_to(wall.read_stamp(stamp), state, awaited or whose_time(state), number)

    def run_to(
        self, moment: float | None, state: State, factions: Sequence[str], number: int
    ) -> None:
        """Give these factions the time up to that moment, or set it aside if it is a long gap."""
        span = self._span_to(moment, state, factions, number)
        if span and self.is_running(span.start + span.seconds, state):
            self._charge(span)
        elif span:
            earlier = self.gap.spans if self.gap and self.gap.number == number else ()
            self.gap = Gap(number, (*earlier, span))
        self._set_countdown(self.left_at(moment, None))
        self.latest = moment

    def _span_to(
        self, moment: float | None, state: State, factions: Sequence[str], number: int
    ) -> Span | None:
        """Measure the time up to that moment, unless the clock is stopped or none has passed."""
        if self.latest is None or moment is None or moment <= self.latest:
            return None
        if self.is_paused or paths.RESULT in state:
            return None
        turn = state.get(paths.TURN)
        step = state.get(paths.STEP)
        if not (isinstance(turn, int) and isinstance(step, str)):
            return None  # a damaged file, whose state is checked only once it is folded
        return Span(
            self.latest, moment - self.latest, turn, stage_of(step), tuple(factions), number
        )

    def _charge(self, span: Span) -> None:
        self.charged.append(span)
        stages = self.by_turn.setdefault(span.turn, {})
        stages[span.stage] = stages.get(span.stage, 0) + span.seconds
        for faction in span.factions:
            share = span.seconds / len(span.factions)
            self.by_faction[faction] = self.by_faction.get(faction, 0) + share

    def _settle_gap(self, was_play: bool) -> None:
        """Count the latest long gap, or take it off again if the players change their answer."""
        if self.gap is None:
            return
        for span in self.gap.spans:
            if was_play and not self.gap.was_play:
                self._charge(span)
            elif self.gap.was_play and not was_play:
                self._charge(span._replace(seconds=-span.seconds))
        self.gap = self.gap._replace(was_play=was_play)

    # The countdown

    def countdown_in(self, state: State) -> Countdown | None:
        """Find this step's countdown. Undoing the move out of a step brings its countdown back."""
        countdown = self.countdown
        if countdown is None or paths.RESULT in state:
            return None
        is_here = (countdown.turn, countdown.step) == paths.position(state)[:2]
        return countdown if is_here else None

    def left_at(self, moment: float | None, uptime: int | None) -> float:
        """Work out the countdown's seconds. The uptime runs on if the time of day goes back."""
        if self.countdown is None:
            return 0
        if self.latest is None or moment is None or self.is_paused:
            return self.countdown.left
        passed = max(0, moment - self.latest)
        if self.uptime is not None and uptime is not None:
            passed = max(passed, uptime - self.uptime)
        return self.countdown.left - passed

    def _set_countdown(self, left: float) -> None:
        if self.countdown:
            self.countdown = self.countdown._replace(left=left)


def whose_time(state: State, entry: Entry | None = None) -> list[str]:
    """The factions that are to act, or only those among them that an entry concerns."""
    stored = state.get(paths.ACTIVE)
    active = list(map(str, stored)) if isinstance(stored, list) else []
    concerned = entry.factions if entry and entry.kind == "do" else ()
    return [faction for faction in active if faction in concerned] or active


def is_move(entry: Entry) -> bool:
    """Whether an entry plays the game. Any secret part counts, so a pause gives no secret away."""
    changes_something = bool(entry.effects or entry.secret)
    return entry.kind == "do" and changes_something and entry.procedure not in BOOKKEEPING


def duration(seconds: float) -> str:
    """Write a time in whole minutes, as in "42m" or "2h 05m", or in seconds below one."""
    if round(seconds) < 60:
        return f"{round(seconds)}s"
    hours, minutes = divmod(round(seconds) // 60, 60)
    return f"{hours}h {minutes:02}m" if hours else f"{minutes}m"


def stage_of(step: str) -> str:
    return step.partition(".")[0]


def check_clock_entry(entry: Entry) -> None:
    if entry.all_effects() or not 0 <= entry.minutes <= LONGEST_COUNTDOWN:
        raise Damaged(f"entry {entry.id} is for the clock, and holds what such an entry cannot")
