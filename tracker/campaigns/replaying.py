"""Playing one old entry again, on a state that may differ from the one that it was made on.

What people did stays: the turn, step and actor, what they typed, and the dice. What the tracker
filled in is worked out again.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from saves.models import Effect, Entry
from tracker.campaigns.sitting import Sitting, play
from tracker.commands import language
from tracker.commands.language import Act, Call
from tracker.errors import Refusal, Sealed
from tracker.ledger.corrections import how_corrected
from tracker.ledger.entries import narration_of
from tracker.ledger.ledger import applied
from tracker.rules import sequence
from tracker.rules.general import GENERAL
from tracker.rules.procedure import Procedure
from tracker.state import paths
from tracker.state.facts import Corrected
from tracker.state.narration import Narration, Throw
from tracker.state.paths import State
from tracker.state.replay import Faces, Replay
from tracker.state.table import Table

ACTOR = "by"  # the input that stays even where the tracker filled it in
CELL_ANSWERS = "cell"  # the input that gives missing cells, in the order that they were needed


@dataclass
class Past:
    """An entry as the history has it, with the state that it was made on."""

    sitting: Sitting
    entry: Entry
    effects: Sequence[Effect]
    before: State

    @classmethod
    def of(cls, sitting: Sitting, number: int) -> "Past":
        ledger = sitting.ledger
        return cls(sitting, ledger.entry(number), ledger.effects_of(number), ledger.before(number))

    @cached_property
    def after(self) -> State:
        return applied(self.before, self.effects)

    @property
    def made_at(self) -> State:
        """A state that has play where it stood when the entry was first made."""
        return self.entry.made_at or self.before

    @cached_property
    def told(self) -> Narration:
        return narration_of(self.entry)

    @property
    def typed_cells(self) -> dict[str, int | str]:
        return {
            path.removeprefix(paths.CELL): after
            for path, _, after in self.effects
            if path.startswith(paths.CELL) and after is not None
        }

    @cached_property
    def procedure(self) -> Procedure | None:
        known = (*self.sitting.rules.procedures, *GENERAL)
        return next((one for one in known if one.id == self.entry.procedure), None)

    @cached_property
    def act(self) -> Act | None:
        """Its command, if that is no procedure and can still be read."""
        if self.entry.procedure or not self.told.command:
            return None
        try:
            parsed = language.parse(self.told.command, self.table(self.before))
        except Refusal:
            return None
        return parsed if isinstance(parsed, Act) else None

    @property
    def moves_play(self) -> bool:
        return self.act is not None and self.act.moves_play

    @cached_property
    def filled(self) -> tuple[str, ...]:
        """Format 1 did not note them: there, an input that equals its default counts as one."""
        if self.told.filled is not None or self.procedure is None:
            return self.told.filled or ()
        inputs = self.told.inputs or {}
        fields, _ = self.procedure.read(self.table(self.before), inputs)
        return tuple(each.key for each in fields if each.text and each.text == each.default)

    @property
    def typed(self) -> dict[str, str]:
        """The inputs that people gave, and the actor."""
        return {
            key: text
            for key, text in (self.told.inputs or {}).items()
            if key == ACTOR or key not in (*self.filled, CELL_ANSWERS)
        }

    @cached_property
    def throws(self) -> list[Throw]:
        """Their untyped dice. Format 1 did not note those by throw, so they are rolled again."""
        if self.told.throws or not any(roll.by_app for roll in self.entry.rolls):
            return self.told.throws
        return self.as_first_played.narration.throws if self.as_first_played else []

    def table(self, state: State, replay: Replay | None = None) -> Table:
        """Cells that this campaign typed later must not be known here by way of the settings."""
        table = self.sitting.whole_table(state)
        now = self.sitting.ledger.state
        remembered = self.sitting.remembered.items()
        table.remembered = {place: x for place, x in remembered if paths.CELL + place not in now}
        table.own = frozenset(table.factions)
        table.entry_number = self.entry.id
        table.replay = replay
        return table

    def replay(self, throws: Iterable[Throw] | None) -> Replay:
        dice: dict[str, list[Faces]] = {}
        for throw in throws or ():
            dice.setdefault(throw.key, []).append(throw.untyped)
        return Replay(
            dice=None if throws is None else dice,
            paths_made=[path for path, before, _ in self.effects if before is None],
            cells_read=self.typed_cells,
        )

    def command(self, table: Table, texts: Mapping[str, str]) -> Act | Call:
        if self.procedure:
            language.require_offered(self.procedure, table)
            return Call(self.procedure, texts)
        if self.act is None:
            raise Refusal("Its command is not known.")
        table.narration.command = self.told.command
        return self.act

    @cached_property
    def as_first_played(self) -> Table | None:
        """By today's rules, on its own state and with all its inputs. None if they refuse it."""

        def fresh() -> Table:
            table = self.table(self.before, self.replay(self.told.throws or None))
            pin(table, self.entry.cells)
            return table

        texts = {k: text for k, text in (self.told.inputs or {}).items() if k != CELL_ANSWERS}
        try:
            table = play_with(self, fresh, texts)
        except Refusal:
            return None
        pin(table, self.entry.cells)
        return table

    def is_repeated_by(self, table: Table) -> bool:
        """Whether a replay moved the same things by the same amounts."""
        return changes(table, table.values.effects()) == changes(table, self.effects)

    def has_same_rule(self) -> bool:
        """Whether today's rule gives the recorded effects. It may keep new facts besides."""
        table = self.as_first_played
        if table is None:
            return False
        recorded = changes(table, self.effects)
        today = changes(table, table.values.effects())
        opening = self.sitting.ledger.document.header.opening
        moves_more = any(paths.track_at(x) and x in opening for x in today.keys() - recorded.keys())
        return not moves_more and all(today.get(path) == x for path, x in recorded.items())


def changes(table: Table, effects: Iterable[Effect]) -> dict[str, Any]:
    """What effects come to, without wording and without what is worked out from the rest."""
    found: dict[str, Any] = {}
    for path, before, after in effects:
        how = how_corrected(table, path)
        if how is Corrected.ANEW or path == paths.DICE:
            continue
        if path.startswith(paths.OWED):
            if (before is None) != (after is None):
                found[path] = after is not None
        elif path == paths.RESULT:
            found[path] = after and after["winner"]
        elif how is Corrected.BY_DIFFERENCE and isinstance(after, int):
            found[path] = after - (before or 0)
        else:
            found[path] = after
    return found


def pin(table: Table, cells: Mapping[str, int | str] | None) -> None:
    """Sets printed cells that a revision has backdated."""
    for place, cell in (cells or {}).items():
        table.values.put(paths.CELL + place, cell)


# Where play stands


def place_of(table: Table, state: State) -> tuple[int, int]:
    """The turn and step, as numbers that grow as play goes on."""
    return state[paths.TURN], list(table.setup.steps).index(state[paths.STEP])


def position_in(table: Table, state: State) -> State:
    """The turn, the step and whose go it is."""
    return {path: state[path] for path in table.rules.fact_index.position_paths if path in state}


def put_play_at(table: Table, state: State) -> None:
    """Where it is in that state. No upkeep is done."""
    if place_of(table, state) != place_of(table, table.state):
        table.values.put(paths.DONE, state.get(paths.DONE))
    for path in table.rules.fact_index.position_paths:
        table.values.put(path, state.get(path))


def play_on_to(table: Table, state: State) -> None:
    """Does the upkeep that is due on the way to where that state stands."""
    goal = place_of(table, state)
    while not table.finished and (start := place_of(table, table.state)) < goal:
        sequence.advance(table)
        if place_of(table, table.state) == start:
            break
    table.show(*table.narration.said)
    table.narration.said.clear()


def play_in_place(table: Table, past: Past, command: Callable[[], Act | Call]) -> None:
    """At the entry's own turn, step and go. Play that has got further than that stays there."""
    play_on_to(table, past.made_at)
    reached = dict(table.state)
    put_play_at(table, past.made_at)
    if table.state != reached:
        sequence.refresh(table)
    play(table, command())
    is_behind = place_of(table, table.state) < place_of(table, reached)
    if is_behind and place_of(table, past.made_at) < place_of(table, reached):
        put_play_at(table, reached)
        sequence.refresh(table)


# Playing it again


def play_again(past: Past, fresh: Callable[[], Table]) -> Table:
    """`fresh` gives a table to try it on. Raises the refusal that the entry would now get."""
    if past.moves_play:
        return move_again(past, fresh)
    table = play_with(past, fresh, past.typed)
    keep_unused_inputs(past, table.narration)
    return table


def keep_unused_inputs(past: Past, narration: Narration) -> None:
    """What was typed and has no use now stays on record, since a later revision may use it."""
    used = (narration.inputs or {}).keys() - set(narration.filled or ())
    unused = {key: text for key, text in past.typed.items() if key not in used}
    if unused:
        narration.inputs = (narration.inputs or {}) | unused
        narration.filled = tuple(key for key in narration.filled or () if key not in unused)
        narration.private_to = past.told.private_to


def play_with(past: Past, fresh: Callable[[], Table], texts: dict[str, str]) -> Table:
    mended: set[str] = set()
    while True:
        table = fresh()
        try:
            play_in_place(table, past, lambda: past.command(table, texts))  # noqa: B023
        except Sealed:
            raise
        except Refusal as refusal:
            better = mended_inputs(past, table, texts, refusal.field)
            key = refusal.field or ""
            if better == texts or key in mended:
                raise
            mended.add(key)
            texts = better
        else:
            return table


def mended_inputs(
    past: Past, table: Table, texts: dict[str, str], at_fault: str | None
) -> dict[str, str]:
    """What to try next, after a refusal."""
    recorded = past.told.inputs or {}
    if past.procedure is None:
        return texts
    if at_fault in past.filled and at_fault not in texts and at_fault is not None:
        return texts | {at_fault: recorded[at_fault]}  # the tracker has no default for it now
    if at_fault in table.narration.offers:
        return {key: text for key, text in texts.items() if key != at_fault}
    asked = {each.key for each in past.procedure.read(table, texts)[0]}
    return {key: text for key, text in texts.items() if key in asked}


def move_again(past: Past, fresh: Callable[[], Table]) -> Table:
    """A move through the sequence goes to where it went, with the upkeep that is due now."""
    table = fresh()
    goal = place_of(table, past.after)
    is_one_go = goal == place_of(table, past.made_at)
    if is_one_go or place_of(table, table.state) <= place_of(table, past.made_at):
        play_in_place(table, past, lambda: past.command(table, {}))
        reached = place_of(table, table.state)
        has_lost_its_ending = paths.RESULT in past.after and not table.finished
        if not has_lost_its_ending and (reached == goal or (table.finished and reached < goal)):
            return table
    table = fresh()
    table.replay = table.replay and replace(table.replay, may_end=False)
    table.narration.command = past.told.command
    play_on_to(table, past.after)
    sequence.refresh(table)
    table.say(f"Played on to {sequence.step_title(table, table.step)}")
    return table
