"""The new version of one entry in a correction: left out, replaced, played again or carried."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from pydantic_core import to_jsonable_python

from saves.models import Carried, Entry
from tracker.commands import language
from tracker.commands.language import Act, Call, Correction
from tracker.corrections import replay
from tracker.corrections.carrying import carry
from tracker.corrections.consequences import Findings
from tracker.corrections.places import position_in, put_play_at
from tracker.corrections.recorded import CELL_ANSWERS, RecordedEntry
from tracker.errors import Refusal, Sealed
from tracker.ledger.entries import make_version
from tracker.ledger.ledger import difference
from tracker.rules import sequence
from tracker.state import paths
from tracker.state.narration import Narration, Throw
from tracker.state.paths import State
from tracker.state.replay import Replay
from tracker.state.table import Table

Cells = dict[str, int | str]
"""Printed cells, by TABLE/ROW/COLUMN."""


@dataclass
class Scope:
    """What all the entries of one correction share."""

    command: Correction
    at_the_end: Collection[int]  # the last entry in force, and any that come after it
    paths_reserved: Collection[str]  # the numbered things that later entries made
    known_cells: Cells  # for an entry that now needs a cell which was typed only later
    findings: Findings
    roller: Table  # today's, for the dice that entries lack, so that they go on record
    parsed: Act | Call | None = None  # the new command, once it is read


@dataclass
class Rewrite:
    """Makes the new version of one recorded entry."""

    scope: Scope
    recorded: RecordedEntry
    state: State  # the new history's, just before this entry
    cells: Cells | None  # those that are backdated to this entry

    def left_out(self, keeps_place: bool) -> Entry:
        """Make a version that does nothing, but may still put play where it did."""
        table = self._table(self._replay([]))
        self._compare_boards(None)
        if keeps_place:
            put_play_at(table, self.recorded.after)
            sequence.refresh(table)
        table.narration = replace(
            self.recorded.narration, filled=self.recorded.filled, throws=self._throws
        )
        return self._version(table, struck=True)

    def replaced(self, command: str, amend: int) -> Entry:
        """Play another command in its place. `amend` is the entry that had amended it, if any."""
        loaded = self.recorded.loaded
        parsed = loaded.parse_as_meant(command, self.state)
        if not isinstance(parsed, Act | Call):
            raise Refusal(
                "Only something played, a change to a track or a note can replace an entry."
            )
        self.scope.parsed = parsed
        old = as_amended(self.recorded, amend) if amend else self.recorded
        first_played = replay.as_first_played(old)
        old_throws = first_played.narration.throws if first_played else old.narration.throws

        kept = self._replay(kept_throws(old, old_throws, parsed))
        kept.old_throws = [throw.typed for throw in old_throws]
        kept.may_end |= self.recorded.entry.id in self.scope.at_the_end
        if isinstance(parsed, Call) and parsed.texts.get(CELL_ANSWERS):  # it types its cells afresh
            kept.cells_read = {}
            kept.cells_known = {}
        table = self._table(kept)
        loaded.ready_for_correction(table)
        table.narration.command = language.as_kept(command)
        replay.play_in_place(table, self.recorded, lambda table: parsed)
        self._compare_boards(table.narration, old)
        return self._version(table)

    def amended(self, amend: int) -> Entry:
        """Play its amend in its place. An amend never moved play, so play ends where it did."""
        in_its_place = replace(self, recorded=as_amended(self.recorded, amend))
        try:
            table = in_its_place._play_again()
        except Refusal as refusal:
            return in_its_place._refused(refusal)
        put_play_at(table, self.recorded.after)
        sequence.refresh(table)
        in_its_place._compare_boards(table.narration)
        return self._version(table)

    def replayed(self) -> Entry:
        recorded = self.recorded
        if not recorded.narration.command:
            return self._carried(None)  # a cell or a reveal that a form entered
        if recorded.entry.carried == "changed":
            return self._carried("changed")
        try:
            table = self._play_again()
        except Refusal as refusal:
            return self._refused(refusal)
        can_be_trusted = (
            recorded.entry.carried  # its recorded effects were no rule's, so they prove nothing
            or replay.does_the_same(recorded, table)
            or replay.has_same_rule(recorded)
        )
        if not can_be_trusted:
            return self._carried("changed")
        keeps_board = self.scope.command.due_at or recorded.entry.carried == "played"
        if keeps_board and self._differs_on_the_board(table):
            return self._carried("played")
        if table.narration.working != recorded.narration.working or self._is_reworded(table):
            self._compare_boards(table.narration)
        return self._version(table)

    def _is_reworded(self, table: Table) -> bool:
        return table.narration.text != self.recorded.entry.text

    def _differs_on_the_board(self, table: Table) -> bool:
        """Whether it now needs a die that nobody rolled, or is a battle with another outcome."""
        if table.replay and table.replay.dice_rolled:
            return True
        if table.narration.board is None:
            return False
        was = self.recorded.entry.outcome or {}
        now = to_jsonable_python(table.narration.outcome or {})
        return any(was[key] != now[key] for key in was.keys() & now.keys())

    def _compare_boards(self, new: Narration | None, old: RecordedEntry | None = None) -> None:
        """Note what it told players to do on the board, and what it tells them now."""
        old = old or self.recorded
        table = None if old.entry.struck or old.entry.kind != "do" else replay.as_first_played(old)
        self.scope.findings.board.compare(old.entry.id, table.narration if table else None, new)

    # Playing it

    @cached_property
    def _throws(self) -> list[Throw]:
        return replay.throws_of(self.recorded)

    def _replay(self, throws: list[Throw]) -> Replay:
        recorded = self.recorded
        kept = recorded.replay(throws)
        kept.cells_known = self.scope.known_cells
        kept.spare_dice = list(self.scope.command.dice.get(recorded.entry.id, ()))
        kept.dice_before = sum(self.scope.findings.dice_rolled.values())
        kept.paths_reserved = self.scope.paths_reserved
        # A last move that only skipped a to-do ends the game, if it would have with that done.
        command = self.scope.command
        skipped_it = command.due_at is not None and command.number == recorded.entry.id
        is_open_to_end = skipped_it or not recorded.moves_play
        kept.may_end |= recorded.entry.id in self.scope.at_the_end and is_open_to_end
        return kept

    def _table(self, kept: Replay) -> Table:
        table = self.recorded.table(self.state, kept)
        table.today = self.scope.roller
        replay.pin_cells(table, self.cells)
        return table

    def _fresh_table(self) -> Table:
        return self._table(self._replay(self._throws))

    def _public_table(self) -> Table:
        table = self._fresh_table()
        table.values.mask(())
        return table

    def _play_again(self) -> Table:
        return replay.play_again(self.recorded, self._fresh_table)

    # When it cannot be played

    def _refused(self, refusal: Refusal) -> Entry:
        if isinstance(refusal, Sealed):
            return self._carried("secret")
        if self.recorded.entry.procedure == "dismiss":
            return self._carried(None)  # what it dismissed is no longer owed
        findings = self.scope.findings
        entry = self.recorded.entry
        if reason := self._public_reason():
            findings.reasons[entry.id] = reason
            return self._carried("refused")
        text = f"Entry {entry.id} is no longer allowed, but its result is kept. Check it."
        for owner in entry.secret or ():
            findings.private_warnings.setdefault(owner, []).append(text)
        return self._carried("refused-secretly")

    def _public_reason(self) -> str:
        """Say why it is refused now. It is empty if that would tell a secret."""
        if self.recorded.narration.private_to:
            return ""
        try:
            with suppress(Sealed):
                replay.play_again(self.recorded, self._public_table)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def _carried(self, why: Carried | None) -> Entry:
        """Apply the recorded effects without running the rule."""
        recorded = self.recorded
        table = self._table(self._replay([]))
        carry(
            table,
            last_played(recorded).all_effects() if recorded.entry.carried else recorded.effects,
        )
        sequence.refresh(table)
        filled = recorded.filled if recorded.procedure else None
        table.narration = replace(recorded.narration, filled=filled, throws=self._throws)
        if why:
            self.scope.findings.carried[recorded.entry.id] = why
        return self._version(table, carried=why)

    # The version

    def _version(self, table: Table, struck: bool = False, carried: Carried | None = None) -> Entry:
        recorded = self.recorded
        replay.pin_cells(table, self.cells)
        table.values.put(paths.DICE, recorded.after.get(paths.DICE))  # dice that it used stay used
        if table.replay:
            self.scope.findings.note_replay(recorded.entry, table.replay)
        entry = recorded.entry
        made_at = position_in(table, recorded.made_at)
        if table.replay and table.replay.played_at:
            made_at = table.replay.played_at
            entry = entry.model_copy(update={"step": made_at[paths.STEP]})
        is_in_place = made_at == position_in(table, self.state)
        return make_version(
            entry,
            table.narration,
            table.values.effects(),
            struck=struck,
            carried=carried,
            cells=self.cells,
            made_at=None if is_in_place else made_at,
        )


def as_amended(recorded: RecordedEntry, amend: int) -> RecordedEntry:
    """Put an amend's command in its target's place, with the effects of the two together."""
    ledger = recorded.loaded.ledger
    both = recorded.loaded.whole_table(recorded.after)
    carry(both, ledger.effects_of(amend))
    made = recorded.entry.model_dump(include={"id", "time", "seat", "turn", "step", "made_at"})
    entry = ledger.entry(amend).model_copy(update=made | {"kind": "do", "targets": ()})
    return RecordedEntry(
        recorded.loaded, entry, difference(recorded.before, both.state), recorded.before
    )


def last_played(recorded: RecordedEntry) -> Entry:
    """Find the entry's latest version that was played, and not carried."""
    ledger = recorded.loaded.ledger
    versions = [version for _, version in ledger.versions()[recorded.entry.id]]
    history = [ledger.document.entry(recorded.entry.id), *versions]
    return next(each for each in reversed(history) if not each.carried)


def kept_throws(old: RecordedEntry, throws: list[Throw], new: Act | Call) -> list[Throw]:
    """List the dice that a replacement keeps: all that the same procedure had, unless retyped."""
    if not isinstance(new, Call) or old.entry.procedure not in new.procedure.ids:
        return []
    kept = []
    for throw in throws:
        is_typed_again = bool(new.texts.get(throw.key, "").strip("-/ "))
        faces = throw.untyped if is_typed_again else throw.typed + throw.untyped
        kept.append(Throw(throw.key, (), faces))
    return kept
