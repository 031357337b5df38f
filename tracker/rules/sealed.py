"""A choice that each faction makes face down, to be turned up with the others.

Each answer is a secret fact in an entry of its own, so it is saved, undone and revised like any
other. That a faction has answered is public, and so is an answer of "none".
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from tracker import words
from tracker.errors import Refusal, Sealed
from tracker.rules.fields import Choice, Faction, Given
from tracker.state.common import ANSWER, NO_ANSWER, TURNED_UP
from tracker.state.table import Table

NONE = "none"  # as typed by a faction that puts nothing down
Answers = Mapping[str, str]
"""By faction, as each typed it."""


def is_shared_screen(table: Table) -> bool:
    return table.own.issuperset(table.factions)


@dataclass
class SealedChoice:
    id: str  # that of the procedure which takes an answer
    noun: str  # as in "Tactical Card"
    step: str  # where it is made
    among: Callable[[Table], Sequence[str]]  # the factions that make it
    opens_when_full: Callable[[Table], bool]  # if not, the game turns the answers up itself
    in_order: bool = False  # the rules have them answer one after the other
    name_of: Callable[[str], str] = str  # an answer in words
    # What the answers do as they turn up. Play cannot do without a choice that has such a rule.
    apply: Callable[[Table, Answers], object] | None = None

    @property
    def plural(self) -> str:
        return f"{self.noun}s"

    # What everyone knows

    def face_down(self, table: Table) -> list[str]:
        return [each for each in table.factions if ANSWER.is_set(table, each, self.id)]

    def answered(self, table: Table) -> list[str]:
        down = self.face_down(table)
        return [
            each for each in table.factions if each in down or NO_ANSWER.get(table, self.id, each)
        ]

    def missing(self, table: Table) -> list[str]:
        answered = self.answered(table)
        return [each for each in self.among(table) if each not in answered]

    def briefing(self, table: Table, faction: str, typed: Given) -> list[str]:
        """List what a faction needs to know as it answers. `typed` is empty if it is unseen."""
        return []

    def is_past(self, table: Table) -> bool:
        steps = list(table.setup.steps)
        return steps.index(table.step.id) > steps.index(self.step)

    def awaited(self, table: Table) -> list[str]:
        """Nobody until somebody has answered."""
        if not self.answered(table) or (self.is_past(table) and not self.apply):
            return []
        return self.missing(table)

    def turned_up(self, table: Table) -> dict[str, str]:
        """The latest answers that were shown, in words."""
        shown = TURNED_UP.all(table, self.id)
        order = dict.fromkeys([*self.among(table), *table.factions])
        return {each: self._in_words(shown[each]) for each in order if each in shown}

    def _in_words(self, answer: str) -> str:
        return NONE if answer == NONE else self.name_of(answer)

    # Answering

    def by(self, label: str) -> Faction:
        """The field that says whose answer it is."""
        return Answerer(label, lambda table, given: self.among(table), fill=self._next_own)

    def _next_own(self, table: Table, given: Given) -> str | None:
        """The first that this terminal has yet to answer for, or else one that it may change."""
        factions = [*self.missing(table), *self.among(table)]
        return next((each for each in factions if each in table.own), None)

    def answer(self, table: Table, faction: str, answer: str) -> None:
        """Puts it down, or changes it. The last to come in may turn them all up."""
        answered = self.answered(table)
        self._check_turn(table, faction)
        if not answered:
            TURNED_UP.clear(table, self.id)
        is_last = set(self.missing(table)) <= {faction}
        has_none = words.fold(answer) == NONE
        ANSWER.set(table, faction, self.id, to=None if has_none else answer)
        NO_ANSWER.set(table, self.id, faction, to=has_none)
        if is_last and self.opens_when_full(table):
            self.turn_up(table)
            return
        name = table.name(faction)
        if has_none:
            table.say(f"{name} lays no {self.noun}")
            return
        if faction in answered:
            table.say(f"{name} changes its face-down {self.noun}")
        else:
            table.say(f"{name} lays a {self.noun} face down")
        table.whisper(faction, self.name_of(answer))

    def check_step(self, table: Table) -> None:
        """Refuse to begin the choice once its step is over."""
        if self.is_past(table) and not self.answered(table):
            step = table.setup.steps[self.step].name
            whose = f", for {table.names(table.active)}" if table.active else ""
            now = f"it is now {table.step.name}{whose}"
            raise Refusal(f"A {self.noun} is laid in {step}, and {now}.")

    def _check_turn(self, table: Table, faction: str) -> None:
        self.check_step(table)
        if self.is_past(table):
            step = table.setup.steps[self.step].name
            table.warn(f"That is late: a {self.noun} is laid in {step}.")
        missing = self.missing(table)
        if self.in_order and faction in missing[1:]:
            earlier = table.names(missing[: missing.index(faction)])
            table.warn(f"By the rules, {table.name(faction)} answers after {earlier}.")

    def warn_of_missing(self, table: Table) -> None:
        """As play leaves its step."""
        if missing := self.awaited(table):
            table.warn(f"Moving on now means no {self.noun} from {table.names(missing)}.")

    # Turning up

    def turn_up(self, table: Table) -> None:
        """Shows all that are down, and applies them. Whoever has not answered has none."""
        answered = self.answered(table)
        if not answered:
            return
        order = dict.fromkeys([*self.among(table), *answered])
        answers = {each: self._take_up(table, each) for each in order if each in answered}
        table.say(
            self.announcement(table, {each: self._in_words(x) for each, x in answers.items()})
        )
        if self.apply:
            self.apply(table, answers)

    def announcement(self, table: Table, shown: Mapping[str, str]) -> str:
        told = (f"{table.name(faction)}: {answer}" for faction, answer in shown.items())
        return f"The {self.plural} turn up. {'; '.join(told)}"

    def turn_up_one(self, table: Table, faction: str) -> str:
        """Show one faction's answer in words. It is empty if this terminal has none to show."""
        if faction not in table.own or faction not in self.face_down(table):
            return ""
        return self.name_of(self._take_up(table, faction))

    def _take_up(self, table: Table, faction: str) -> str:
        answer = NONE
        if not NO_ANSWER.get(table, self.id, faction):
            if table.replay and faction not in table.own:
                raise Sealed  # a correction can be previewed, and so is no way to a reveal
            answer = ANSWER.get(table, faction, self.id) or NONE
            table.narration.reveals.append(faction)
        self._remove(table, faction)
        TURNED_UP.set(table, self.id, faction, to=answer)
        return answer

    def take_back(self, table: Table) -> None:
        for faction in self.answered(table):
            self._remove(table, faction)
        table.say(f"The {self.plural} are taken back unseen")

    def _remove(self, table: Table, faction: str) -> None:
        ANSWER.set(table, faction, self.id, to=None)
        NO_ANSWER.set(table, self.id, faction, to=False)


class Answerer(Faction):
    """A faction that this terminal may answer for."""

    def parse(self, text: str, table: Table, given: Given) -> str:
        faction: str = super().parse(text, table, given)
        require_answerer(table, faction)
        return faction


def require_answerer(table: Table, faction: str, field: str | None = None) -> None:
    if faction not in table.own:
        seat = table.player(faction) or table.setup.seat_name(table.seat(faction))
        whose = "" if seat in ("", table.name(faction)) else f" ({seat})"
        raise Refusal(f"Only {table.name(faction)}{whose} can give that answer.", field)


class UnseenChoice(Choice):
    """A choice whose refusal does not repeat what was typed, since that may be a secret."""

    def parse(self, text: str, table: Table, given: Given) -> str:
        options = self.options(table, given)
        found = words.matches(text, options)
        if len(found) != 1:
            raise Refusal(f"{self.label} must be {words.series(options, 'or')}.")
        return found[0]
