"""Replacing or striking an old entry, and playing the later ones again.

A revision is worked out in full before anything is saved, so that it can be previewed. It comes
to one entry, which holds a new version of each entry that it changes.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from saves.models import Carried, Entry
from tracker import words
from tracker.campaigns.consequences import Findings, things_to_do
from tracker.campaigns.correcting import find_entry
from tracker.campaigns.replaying import (
    Past,
    pin,
    play_again,
    play_in_place,
    position_in,
    put_play_at,
)
from tracker.campaigns.sitting import Sitting
from tracker.commands import language
from tracker.commands.language import Act, Call, Revision
from tracker.errors import Refusal, Sealed
from tracker.ledger.corrections import impose
from tracker.ledger.entries import make_entry, make_version
from tracker.ledger.ledger import Ledger, applied, difference
from tracker.rules import sequence, tracks
from tracker.rules.general import OFFERED_ENDING
from tracker.state import paths
from tracker.state.narration import Narration, Throw
from tracker.state.paths import State
from tracker.state.table import Table

Pinned = dict[str, int | str] | None
"""The printed cells that are backdated to an entry."""
Progress = Callable[[int, int], object]
"""Is told how many entries have been played again, and of how many."""


@dataclass
class Plan:
    """A revision that is worked out. It can be saved while the ledger has not moved."""

    command: Revision
    ledger: Ledger
    entry: Entry
    to_do: list[str]  # at the table
    findings: Findings

    def fits(self, ledger: Ledger) -> bool:
        return self.ledger.document is ledger.document and self.entry.id == ledger.length + 1


def plan(sitting: Sitting, command: Revision, progress: Progress | None = None) -> Plan:
    return Reviser(sitting, command).run(progress or (lambda done, total: None))


def find_target(sitting: Sitting, command: Revision) -> Entry:
    """A correction stands for the entry that it corrects."""
    entry = find_entry(sitting, command.number)
    if not sitting.ledger.stands(entry.id) and entry.kind not in ("undo", "redo"):
        raise Refusal(f"Entry {entry.id} has been undone, so there is nothing to revise.")
    if entry.kind in ("undo", "redo"):
        raise Refusal(f"Entry {entry.id} is itself a correction ({entry.kind}). Undo or redo it.")
    if entry.kind != "do" and (command.backdates or not command.command):
        target = entry.targets[0]
        raise Refusal(f"Entry {entry.id} corrects entry {target}. Undo it, or revise {target}.")
    if entry.kind != "do":
        return find_entry(sitting, entry.targets[0])
    if not command.command and sitting.ledger.is_struck(entry.id):
        raise Refusal(f"Entry {entry.id} has already been {sitting.ledger.fate(entry)}.")
    return entry


class Reviser:
    """Walks the old history and builds the new one beside it."""

    def __init__(self, sitting: Sitting, command: Revision) -> None:
        self.sitting = sitting
        self.ledger = sitting.ledger
        self.command = command
        self.target = find_target(sitting, command)
        self.corrected = self.ledger.corrected()
        self.findings = Findings()
        self.versions: list[Entry] = []
        self.state: State = {}  # the new history's, so far
        self.backdated = self._backdated_cells()
        self.known_cells = self._known_cells()
        self.last = max(self.ledger.in_force(), default=0)
        self.told = Narration()  # what the target now says

    def run(self, progress: Progress) -> Plan:
        numbers = self.ledger.since(self._first())
        old = self.ledger.before(numbers[0])
        self.state = old
        for done, number in enumerate(numbers):
            progress(done, len(numbers))
            past = Past(
                self.sitting, self.ledger.entry(number), self.ledger.effects_of(number), old
            )
            version = self._version(past)
            if version is None:
                self.state = applied(self.state, past.effects)
            else:
                self.versions.append(version)
                self.state = applied(self.state, version.all_effects())
            old = past.after
        progress(len(numbers), len(numbers))
        return self._plan()

    # Where to start

    def _backdated_cells(self) -> dict[str, int | str]:
        if not self.command.backdates:
            return {}
        cells = Past.of(self.sitting, self.target.id).typed_cells
        if not cells:
            raise Refusal(f"Entry {self.target.id} changes no printed cell.")
        return cells

    def _known_cells(self) -> dict[str, int | str]:
        """For an entry that now needs a cell which was typed only later."""
        state = self.ledger.state
        withdrawn = {path for path, _, _ in self.ledger.effects_of(self.target.id)}
        if "cell" in (self.target.inputs or ()):
            withdrawn = set()
        cells = [path for path in state if path.startswith(paths.CELL) and path not in withdrawn]
        return {path.removeprefix(paths.CELL): state[path] for path in cells}

    def _first(self) -> int:
        """A void or an amend among the later entries takes the start back to its own target."""
        first = self.ledger.done[0] if self.backdated else self.target.id
        for target, (_, number) in sorted(self.corrected.items(), reverse=True):
            if target < first < number:
                first = target
                self.findings.went_back_to = target
        return first

    # One entry

    def _version(self, past: Past) -> Entry | None:
        """None where the entry stays as it is."""
        entry = past.entry
        cells = self._cells_for(past)
        kind, correction = self.corrected.get(entry.id, ("", 0))
        if entry.id == self.target.id and self.command.command:
            return self._replaced(past, cells)
        if entry.id == self.target.id and not self.backdated:
            is_a_jump = past.act is not None and past.act.jumps
            return self._left_out(past, cells, keeps_place=is_a_jump and entry.id < self.last)
        if entry.kind == "revise":
            return make_version(entry, Narration(), []) if past.effects else None
        if entry.kind != "do":
            return None if entry.struck else self._left_out(past, cells, keeps_place=False)
        if kind == "void":
            return self._left_out(past, cells, keeps_place=True)
        if kind == "amend":
            return self._amended(past, cells, correction)
        if self.state == past.before and cells == entry.cells:
            return None
        if entry.struck:
            has_moved = paths.position(past.before) != paths.position(past.after)
            return self._left_out(past, cells, keeps_place=has_moved)
        if past.act and past.act.track:
            self._note_change_by_hand(past, past.act.track)
        version = self._replayed(past, cells)
        return None if says_the_same(version, entry) else version

    def _cells_for(self, past: Past) -> Pinned:
        """Backdated cells are set by the first entry, and again by each that typed one of them."""
        cells = dict(past.entry.cells or {})
        for place, cell in self.backdated.items():
            is_unset = self.state.get(paths.CELL + place) != cell
            if past.entry.id <= self.target.id and (is_unset or place in past.typed_cells):
                cells[place] = cell
        return cells or None

    def _table(self, past: Past, cells: Pinned, throws: list[Throw]) -> Table:
        replay = past.replay(throws)
        replay.cells_known = self.known_cells
        replay.spare_dice = list(self.command.dice.get(past.entry.id, ()))
        is_last = past.entry.id >= self.last and not past.moves_play
        replay.may_end = is_last or paths.RESULT in past.after
        table = past.table(self.state, replay)
        if not self.sitting.viewer.is_host:
            table.values.seal(self.sitting.own)
        pin(table, cells)
        return table

    def _finish(self, past: Past, table: Table, cells: Pinned, **more: Any) -> Entry:
        """The app's dice that an entry used stay used, whatever becomes of it."""
        pin(table, cells)
        table.values.put(paths.DICE, past.after.get(paths.DICE))
        if table.replay and table.replay.dice_rolled:
            self.findings.dice_rolled[past.entry.id] = table.replay.dice_rolled
        if table.replay and table.replay.ending and not self.findings.ending:
            self.findings.ending = past.entry, *table.replay.ending
        position = position_in(table, past.made_at)
        if position != position_in(table, self.state):
            more["made_at"] = position
        effects = table.values.effects()
        return make_version(past.entry, table.narration, effects, cells=cells, **more)

    def _left_out(self, past: Past, cells: Pinned, keeps_place: bool) -> Entry:
        table = self._table(past, cells, [])
        if keeps_place:
            put_play_at(table, past.after)
            self._refresh(table)
        table.narration = replace(past.told, filled=past.filled, throws=past.throws)
        return self._finish(past, table, cells, struck=True)

    def _replaced(self, past: Past, cells: Pinned) -> Entry:
        parsed = language.parse(self.command.command, self.sitting.masked(self.state))
        if not isinstance(parsed, Act | Call):
            raise Refusal("An entry can be revised to a change, a note, a move or a procedure.")
        _, correction = self.corrected.get(past.entry.id, ("", 0))
        if correction and self.ledger.entry(correction).kind == "amend":
            old = self._as_amended(past, correction)
        else:
            old = past
        first_played = old.as_first_played
        old_throws = first_played.narration.throws if first_played else old.throws
        table = self._table(past, cells, kept_throws(old, old_throws, parsed))
        table.own = self.sitting.own
        table.narration.command = language.as_kept(self.command.command)
        if table.replay:
            table.replay.old_throws = [throw.typed for throw in old_throws]
            table.replay.may_end |= past.entry.id >= self.last
            if isinstance(parsed, Call) and parsed.texts.get("cell"):
                table.replay.cells_read = {}
                table.replay.cells_known = {}
        play_in_place(table, past, lambda: parsed)
        self.told = table.narration
        return self._finish(past, table, cells)

    def _as_amended(self, past: Past, correction: int) -> Past:
        """The amend's command in its target's place, with what the two did together."""
        amend = self.ledger.entry(correction)
        both = self.sitting.whole_table(past.after)
        impose(both, self.ledger.effects_of(correction))
        made = past.entry.model_dump(include={"id", "time", "seat", "turn", "step", "made_at"})
        entry = amend.model_copy(update=made | {"kind": "do", "targets": ()})
        return Past(self.sitting, entry, difference(past.before, both.state), past.before)

    def _amended(self, past: Past, cells: Pinned, correction: int) -> Entry:
        """An amend never moved play, so play ends up where the first command left it."""
        amended = self._as_amended(past, correction)
        try:
            table = self._play_again(amended, cells)
        except Refusal as refusal:
            return self._refused(amended, cells, refusal)
        put_play_at(table, past.after)
        self._refresh(table)
        return self._finish(past, table, cells)

    def _play_again(self, past: Past, cells: Pinned) -> Table:
        private_to = past.told.private_to
        if private_to and private_to not in self.sitting.own:
            raise Sealed
        return play_again(past, lambda: self._table(past, cells, past.throws))

    def _replayed(self, past: Past, cells: Pinned) -> Entry:
        if not past.told.command:
            return self._carried(past, cells, None)  # a cell or a reveal that a form entered
        if past.entry.carried == "changed":
            return self._carried(past, cells, "changed")
        try:
            table = self._play_again(past, cells)
        except Refusal as refusal:
            return self._refused(past, cells, refusal)
        if past.entry.carried or past.is_repeated_by(table) or past.has_same_rule():
            return self._finish(past, table, cells)
        return self._carried(past, cells, "changed")

    def _refused(self, past: Past, cells: Pinned, refusal: Refusal) -> Entry:
        if isinstance(refusal, Sealed):
            return self._carried(past, cells, "secret")
        if past.entry.procedure == "dismiss":
            return self._carried(past, cells, None)  # what it dismissed is no longer owed
        self.findings.reasons[past.entry.id] = self._public_reason(past, cells)
        return self._carried(past, cells, "refused")

    def _public_reason(self, past: Past, cells: Pinned) -> str:
        """Why an entry is refused now, unless that would tell a secret."""

        def sealed_table() -> Table:
            table = self._table(past, cells, past.throws)
            table.values.mask(())
            return table

        try:
            if not past.told.private_to:
                play_again(past, sealed_table)
        except Refusal as refusal:
            if not isinstance(refusal, Sealed):
                return str(refusal)
        return ""

    def _carried(self, past: Past, cells: Pinned, why: Carried | None) -> Entry:
        """It does what it did when it was last played in full."""
        played = past.effects
        if past.entry.carried:
            versions = [version for _, version in self.ledger.versions()[past.entry.id]]
            history = [self.ledger.document.entry(past.entry.id), *versions]
            played = [each for each in history if not each.carried][-1].all_effects()
        table = self._table(past, cells, [])
        table.values.masked = frozenset()
        impose(table, played)
        self._refresh(table)
        filled = past.filled if past.procedure else None
        table.narration = replace(past.told, filled=filled, throws=past.throws)
        if why:
            self.findings.carried[past.entry.id] = why
        return self._finish(past, table, cells, carried=why)

    def _refresh(self, table: Table) -> None:
        try:
            sequence.refresh(table)
        except Sealed:
            tracks.recompute(table)

    def _note_change_by_hand(self, past: Past, track: tuple[str, str]) -> None:
        if self.sitting.setup.track(track[1]).secret:
            return
        path = paths.track(*track)
        if self.state.get(path) != past.before.get(path):
            self.findings.by_hand.append(past.entry)

    # The revision's own entry

    def _plan(self) -> Plan:
        before = self.sitting.whole_table()
        after = self.sitting.whole_table(self.state)
        self._offer_ending(after)
        for table in (before, after):
            table.values.mask(())
        to_do = things_to_do(before, after)

        narration = self._narration()
        narration.working = to_do or ["Nothing changes on the table."]
        narration.warnings = [*self.told.warnings, *self.findings.warnings(after)]
        entry = make_entry(
            self.ledger,
            self.sitting.viewer.seat,
            narration,
            difference(self.ledger.state, self.state),
            kind="revise",
            targets=(self.target.id,),
            revised=tuple(self.versions),
        )
        return Plan(self.command, self.ledger, entry, to_do, self.findings)

    def _offer_ending(self, table: Table) -> None:
        """The offer is the revision's own effect, so it is kept as a version of the revision."""
        if not self.findings.ending or table.finished:
            return
        entry, winners, reason = self.findings.ending
        unit = table.setup.game.turn_name.lower()
        verdict = words.winning([table.name(each) for each in winners])
        text = f"As revised, the game ends in {unit} {entry.turn}. {verdict}: {reason}"
        table.owe(OFFERED_ENDING, text, "end", **({"winner": ",".join(winners)} if winners else {}))
        effects = table.values.effects()
        self.state = applied(self.state, effects)
        self.versions.append(make_entry(self.ledger, None, Narration(), effects, kind="revise"))

    def _narration(self) -> Narration:
        number = self.target.id
        if self.backdated:
            said = f"Played earlier entries again with the cells of entry {number}"
            return Narration(said=[said], command=f"backdate {number}")
        if not self.command.command:
            said = f"Struck {number}"
            if not self.target.reveals:
                said += f": {self.target.text}"
            return Narration(said=[said], command=f"revise {number}")
        return Narration(
            said=[f"Revised {number}: {self.told.text}"],
            whispered=self.told.whispered,
            factions=self.told.factions,
            command=f"revise {number} {self.told.command}",
            private_to=self.told.private_to,
            reveals=self.told.reveals,
        )


def kept_throws(old: Past, throws: list[Throw], new: Act | Call) -> list[Throw]:
    """The dice that a replacement keeps: all that the same procedure had, unless it types them."""
    if not isinstance(new, Call) or new.procedure.id != old.entry.procedure:
        return []
    kept = []
    for throw in throws:
        is_typed_again = bool(new.texts.get(throw.key, "").strip("-/ "))
        faces = throw.untyped if is_typed_again else throw.typed + throw.untyped
        kept.append(Throw(throw.key, (), faces))
    return kept


def says_the_same(version: Entry, entry: Entry) -> bool:
    def gist(each: Entry) -> object:
        effects = sorted(each.all_effects(), key=lambda effect: effect[0])
        whispers = {faction: part.text for faction, part in (each.secret or {}).items()}
        return (
            effects,
            each.text,
            each.working,
            each.warnings,
            whispers,
            each.carried,
            each.cells,
            each.made_at,
        )

    return gist(version) == gist(entry)
