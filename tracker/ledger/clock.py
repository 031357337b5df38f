"""The time played, folded from the entries' own times.

Each entry settles the gap since the one before. Time that was spent stays spent, whatever is later
undone or revised, so the clock only ever reads the next entry.
"""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from saves.models import Entry
from tracker.errors import Damaged
from tracker.ledger import wall
from tracker.state import paths
from tracker.state.paths import State
from tracker.state.setup import LONGEST_COUNTDOWN

CLOCK_KINDS = ("pause", "resume", "countdown")  # of entries that change only the clock
LONG_GAP = 45 * 60  # seconds with no entry, beyond which the table is taken to have been away


class Countdown(NamedTuple):
    number: int  # of the entry that started it
    turn: int
    step: str
    left: float  # seconds, as of the latest entry; below zero once it has run out


@dataclass
class Clock:
    """As of the latest entry. Times are in seconds."""

    latest: float | None = None  # when that entry was made
    is_paused: bool = False
    countdown: Countdown | None = None
    by_faction: dict[str, float] = field(default_factory=dict)
    by_turn: dict[int, dict[str, float]] = field(default_factory=dict)  # and then by stage

    def copy(self) -> "Clock":
        by_turn = {turn: dict(stages) for turn, stages in self.by_turn.items()}
        return replace(self, by_faction=dict(self.by_faction), by_turn=by_turn)

    @property
    def played(self) -> float:
        return sum(sum(stages.values()) for stages in self.by_turn.values())

    def is_running(self, moment: float, state: State) -> bool:
        """Whether the time from the latest entry to that moment counts."""
        if self.latest is None or self.is_paused or paths.RESULT in state:
            return False
        countdown = self.countdown_in(state)
        counted_down = max(0, countdown.left) if countdown else 0  # the table is known to be there
        return moment - self.latest <= LONG_GAP + counted_down

    def run_to(self, moment: float, state: State, concerned: tuple[str, ...] = ()) -> None:
        """Lets time pass on that state. `concerned` are the factions of the entry that ends it."""
        gap = 0 if self.latest is None else moment - self.latest
        if gap > 0 and self.is_running(moment, state):
            self._charge(gap, state, concerned)
        if gap > 0 and self.countdown and not self.is_paused:
            self.countdown = self.countdown._replace(left=self.countdown.left - gap)
        self.latest = moment

    def _charge(self, gap: float, state: State, concerned: tuple[str, ...]) -> None:
        turn = state.get(paths.TURN)
        step = state.get(paths.STEP)
        active = state.get(paths.ACTIVE) or []
        if not (isinstance(turn, int) and isinstance(step, str) and isinstance(active, list)):
            return  # a damaged file, whose state is checked only once it is folded
        stages = self.by_turn.setdefault(turn, {})
        stage = stage_of(step)
        stages[stage] = stages.get(stage, 0) + gap
        charged = [faction for faction in active if faction in concerned] or active
        for faction in map(str, charged):
            self.by_faction[faction] = self.by_faction.get(faction, 0) + gap / len(charged)

    def take(self, entry: Entry, state: State) -> None:
        """The next entry, and the state that it was made on."""
        moment = wall.read_stamp(entry.time)
        is_action = entry.kind == "do"
        if moment is None:
            self.latest = None
        else:
            self.run_to(moment, state, entry.factions if is_action else ())
        if entry.kind == "pause":
            self.is_paused = True
        elif entry.kind == "resume" or entry.minutes or (is_action and entry.effects):
            self.is_paused = False
        if entry.kind == "countdown":
            started = Countdown(entry.id, entry.turn, entry.step, entry.minutes * 60)
            self.countdown = started if entry.minutes else None

    def countdown_in(self, state: State) -> Countdown | None:
        """It belongs to the step that it was started in, so undoing a move on brings it back."""
        countdown = self.countdown
        if countdown is None or paths.RESULT in state:
            return None
        is_here = (countdown.turn, countdown.step) == paths.position(state)[:2]
        return countdown if is_here else None


def stage_of(step: str) -> str:
    return step.partition(".")[0]


def check_clock_entry(entry: Entry) -> None:
    if entry.all_effects() or not 0 <= entry.minutes <= LONGEST_COUNTDOWN:
        raise Damaged(f"entry {entry.id} is for the clock, and holds what such an entry cannot")
