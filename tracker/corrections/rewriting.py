"""The new version of one entry in a revision: left out, replaced, played again or carried over."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from saves.models import Carried, Entry
from tracker.commands import language
from tracker.commands.language import Act, Call, Revision
from tracker.corrections import replaying
from tracker.corrections.consequences import Findings
from tracker.corrections.places import position_in, put_play_at
from tracker.corrections.recorded import CELL_ANSWERS, RecordedEntry
from tracker.errors import Refusal, Sealed
from tracker.ledger.corrections import impose
from tracker.ledger.entries import make_version
from tracker.ledger.ledger import difference
from tracker.rules import sequence, tracks
from tracker.state import paths
from tracker.state.narration import Throw
from tracker.state.paths import State
from tracker.state.replay import Replay
from tracker.state.table import Table

Cells = dict[str, int | str]
"""Printed cells, by TABLE/ROW/COLUMN."""


@dataclass
class Scope:
    """What all the entries of one revision share."""

    command: Revision
    last_entry: int  # of those in force
    known_cells: Cells  # for an entry that now needs a cell which was typed only later
    findings: Findings


@dataclass
class Rewrite:
    scope: Scope
    past: RecordedEntry
    state: State  # the new history's, just before this entry
    cells: Cells | None  # those that are backdated to this entry

    def left_out(self, keeps_place: bool) -> Entry:
        """It does nothing, but may still put play where it did."""
        table = self._table(self._replay([]))
        if keeps_place:
            put_play_at(table, self.past.after)
            refresh(table)
        table.narration = replace(self.past.told, filled=self.past.filled, throws=self._throws)
        return self._version(table, struck=True)

    def replaced(self, command: str, amend: int | None) -> Entry:
        """`amend` is the entry that had amended this one, if any had."""
        sitting = self.past.sitting
        parsed = language.parse(command, sitting.masked(self.state))
        if not isinstance(parsed, Act | Call):
            raise Refusal("An entry can be revised to a change, a note, a move or a procedure.")
        old = as_amended(self.past, amend) if amend else self.past
        first_played = replaying.as_first_played(old)
        old_throws = first_played.narration.throws if first_played else old.told.throws

        replay = self._replay(kept_throws(old, old_throws, parsed))
        replay.old_throws = [throw.typed for throw in old_throws]
        replay.may_end |= self.past.entry.id >= self.scope.last_entry
        if isinstance(parsed, Call) and parsed.texts.get(CELL_ANSWERS):  # it types its cells afresh
            replay.cells_read = {}
            replay.cells_known = {}
        table = self._table(replay)
        table.own = sitting.own
        table.narration.command = language.as_kept(command)
        replaying.play_in_place(table, self.past, lambda table: parsed)
        return self._version(table)

    def amended(self, amend: int) -> Entry:
        """An amend never moved play, so play ends up where the first command left it."""
        in_its_place = replace(self, past=as_amended(self.past, amend))
        try:
            table = in_its_place._play_again()
        except Refusal as refusal:
            return in_its_place._refused(refusal)
        put_play_at(table, self.past.after)
        refresh(table)
        return self._version(table)

    def replayed(self) -> Entry:
        past = self.past
        if not past.told.command:
            return self._carried(None)  # a cell or a reveal that a form entered
        if past.entry.carried == "changed":
            return self._carried("changed")
        try:
            table = self._play_again()
        except Refusal as refusal:
            return self._refused(refusal)
        can_be_trusted = (
            past.entry.carried  # its recorded effects were no rule's, so they prove nothing
            or replaying.does_the_same(past, table)
            or replaying.has_same_rule(past)
        )
        return self._version(table) if can_be_trusted else self._carried("changed")

    # Playing it

    @cached_property
    def _throws(self) -> list[Throw]:
        return replaying.throws_of(self.past)

    def _replay(self, throws: list[Throw]) -> Replay:
        past = self.past
        replay = past.replay(throws)
        replay.cells_known = self.scope.known_cells
        replay.spare_dice = list(self.scope.command.dice.get(past.entry.id, ()))
        is_last = past.entry.id >= self.scope.last_entry and not past.moves_play
        replay.may_end = is_last or paths.RESULT in past.after
        return replay

    def _table(self, replay: Replay) -> Table:
        sitting = self.past.sitting
        table = self.past.table(self.state, replay)
        if not sitting.viewer.is_host:
            table.values.seal(sitting.own)
        replaying.pin_cells(table, self.cells)
        return table

    def _fresh_table(self) -> Table:
        return self._table(self._replay(self._throws))

    def _public_table(self) -> Table:
        table = self._fresh_table()
        table.values.mask(())
        return table

    def _play_again(self) -> Table:
        private_to = self.past.told.private_to
        if private_to and private_to not in self.past.sitting.own:
            raise Sealed
        table = replaying.play_again(self.past, self._fresh_table)
        keeps_to_own_secrets = self.past.sitting.own.issuperset(table.narration.wrote_to)
        # Upkeep may add to any secret, as that tells nothing of it.
        if not self.past.moves_play and not keeps_to_own_secrets:
            raise Sealed
        return table

    # When it cannot be played

    def _refused(self, refusal: Refusal) -> Entry:
        if isinstance(refusal, Sealed):
            return self._carried("secret")
        if self.past.entry.procedure == "dismiss":
            return self._carried(None)  # what it dismissed is no longer owed
        findings = self.scope.findings
        entry = self.past.entry
        if reason := self._public_reason():
            findings.reasons[entry.id] = reason
            return self._carried("refused")
        text = f"Entry {entry.id} would now be refused, and does what it did. Check it."
        for owner in entry.secret or ():
            findings.private_warnings.setdefault(owner, []).append(text)
        return self._carried("refused-secretly")

    def _public_reason(self) -> str:
        """Why it is refused now. Empty if that would tell a secret."""
        if self.past.told.private_to:
            return ""
        try:
            with suppress(Sealed):
                replaying.play_again(self.past, self._public_table)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def _carried(self, why: Carried | None) -> Entry:
        """It does what it did when it was last played in full."""
        past = self.past
        table = self._table(self._replay([]))
        table.values.masked = frozenset()
        impose(table, last_played(past).all_effects() if past.entry.carried else past.effects)
        refresh(table)
        filled = past.filled if past.procedure else None
        table.narration = replace(past.told, filled=filled, throws=self._throws)
        if why:
            self.scope.findings.carried[past.entry.id] = why
        return self._version(table, carried=why)

    # The version

    def _version(self, table: Table, struck: bool = False, carried: Carried | None = None) -> Entry:
        past = self.past
        replaying.pin_cells(table, self.cells)
        table.values.put(paths.DICE, past.after.get(paths.DICE))  # dice that it used stay used
        if table.replay:
            self.scope.findings.note_replay(past.entry, table.replay)
        made_at = position_in(table, past.made_at)
        is_in_place = made_at == position_in(table, self.state)
        return make_version(
            past.entry,
            table.narration,
            table.values.effects(),
            struck=struck,
            carried=carried,
            cells=self.cells,
            made_at=None if is_in_place else made_at,
        )


def refresh(table: Table) -> None:
    """Where that needs another seat's secret, only the totals are brought up to date."""
    try:
        sequence.refresh(table)
    except Sealed:
        tracks.recompute(table)


def as_amended(past: RecordedEntry, amend: int) -> RecordedEntry:
    """The amend's command in its target's place, with what the two did together."""
    ledger = past.sitting.ledger
    both = past.sitting.whole_table(past.after)
    impose(both, ledger.effects_of(amend))
    made = past.entry.model_dump(include={"id", "time", "seat", "turn", "step", "made_at"})
    entry = ledger.entry(amend).model_copy(update=made | {"kind": "do", "targets": ()})
    return RecordedEntry(past.sitting, entry, difference(past.before, both.state), past.before)


def last_played(past: RecordedEntry) -> Entry:
    """Its latest version that was not carried over."""
    ledger = past.sitting.ledger
    versions = [version for _, version in ledger.versions()[past.entry.id]]
    history = [ledger.document.entry(past.entry.id), *versions]
    return next(each for each in reversed(history) if not each.carried)


def kept_throws(old: RecordedEntry, throws: list[Throw], new: Act | Call) -> list[Throw]:
    """The dice that a replacement keeps: all that the same procedure had, unless it types them."""
    if not isinstance(new, Call) or old.entry.procedure not in new.procedure.ids:
        return []
    kept = []
    for throw in throws:
        is_typed_again = bool(new.texts.get(throw.key, "").strip("-/ "))
        faces = throw.untyped if is_typed_again else throw.typed + throw.untyped
        kept.append(Throw(throw.key, (), faces))
    return kept
