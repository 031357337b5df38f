"""Works out where a learner is, by comparing their table with a rehearsal of the lesson."""

from collections.abc import Iterator
from typing import NamedTuple

from data.lesson import Lesson, LessonStep
from tracker.campaigns.campaign import Campaign
from tracker.commands.language import Call, Command, Correction, Rewind
from tracker.state import paths
from tracker.state.paths import State

# What the players can see of a table. The rest records how it got there, which may differ.
COMPARED = (
    *("track/", paths.SECRET, paths.CELL, paths.OPTION),
    *("named/", "deck/", "alliance/", "no-answer/"),
    *(paths.TURN, paths.STEP, paths.GO, paths.ACTIVE, paths.ORDER, paths.RESULT),
)
HAPPENINGS = "once/"  # what counts only once. It is all that a roll with no effect leaves


class Move(NamedTuple):
    """One entry of a lesson, or one visit to a page."""

    number: int  # of its step, from 1
    step: LessonStep
    command: Command | None  # None for a visit
    before: State
    after: State

    @property
    def call(self) -> Call | None:
        return self.command if isinstance(self.command, Call) else None

    @property
    def can_be_skipped(self) -> bool:
        """Whether a later table shows that it was done. An undo or a visit leaves no trace."""
        return self.command is not None and not isinstance(self.command, Rewind)


def standing(campaign: Campaign) -> State:
    """Return the part of a campaign's state that a lesson compares."""
    state = campaign.ledger.state
    compared = {path: value for path, value in state.items() if path.startswith(COMPARED) and value}
    to_dos = sorted(item.text for item in campaign.view.owed().values())  # their keys may differ
    happenings = sorted(path for path in state if path.startswith(HAPPENINGS) and state[path])
    return compared | {paths.OWED: to_dos, HAPPENINGS: happenings}


def latest_entry(campaign: Campaign, procedure: str) -> int:
    """Return the number of a procedure's latest entry in force, or 0 if it has none."""
    ledger = campaign.ledger
    numbers = reversed(ledger.in_force())
    return next((each for each in numbers if ledger.entry(each).procedure == procedure), 0)


def rehearse(lesson: Lesson, campaign: Campaign) -> list[Move]:
    """Play a lesson's own commands, and note how the table stands around each."""
    moves = []
    with campaign.saving_together():
        for number, step in enumerate(lesson.steps, start=1):
            for _ in range(step.times):
                before = standing(campaign)
                command = perform(step, campaign)
                moves.append(Move(number, step, command, before, standing(campaign)))
    return moves


def perform(step: LessonStep, campaign: Campaign) -> Command | None:
    """Play a step's command, if it has one, and return it."""
    if not step.does:
        return None
    command = campaign.parse(step.does)
    if step.corrects and isinstance(command, Call):
        campaign.do(Correction(latest_entry(campaign, command.procedure.id), step.does))
    else:
        campaign.do(step.does)
    return command


class Progress:
    def __init__(self, lesson: Lesson, moves: list[Move]) -> None:
        self.step_count = len(lesson.steps)
        self.moves = moves
        self.is_astray = False  # the table stands as it does nowhere in the lesson
        self._at = 0  # the index of the move to make
        self._visited: set[int] = set()  # the indexes of visits that were made

    @property
    def move(self) -> Move | None:
        """The move to make, or None when the lesson is over."""
        return self.moves[self._at] if self._at < len(self.moves) else None

    def follow(self, campaign: Campaign, page: str) -> None:
        """Take in the table and the page in front. Call it after every key."""
        state = standing(campaign)
        found = next((at for at in self._places() if self._table_at(at) == state), None)
        self.is_astray = found is None and self.move is not None
        if found is None:
            return
        self._at = found
        while self.move and self.move.step.page:
            if page == self.move.step.page:
                self._visited.add(self._at)
                return
            if self._at not in self._visited:
                return
            self._at += 1

    def _table_at(self, at: int) -> State:
        return self.moves[at].before if at < len(self.moves) else self.moves[-1].after

    def _places(self) -> Iterator[int]:
        """List where the learner may be, the likeliest first: here, one on, back, or further on."""
        yield self._at
        if self.move:
            yield self._at + 1
        yield from reversed(range(self._at))
        for at in range(self._at, len(self.moves)):
            if not self.moves[at].can_be_skipped and at not in self._visited:
                return
            yield at + 1
