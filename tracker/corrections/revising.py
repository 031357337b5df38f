"""Replacing or striking an old entry, and playing the later ones again.

A revision is worked out in full before anything is saved, so that it can be previewed. It comes
to one entry, which holds a new version of each entry that it changes.
"""

from collections.abc import Callable
from dataclasses import dataclass

from saves.models import Entry
from tracker import words
from tracker.commands.language import Revision
from tracker.corrections.access import find_entry
from tracker.corrections.consequences import Findings, secrets_to_check, things_to_do
from tracker.corrections.recorded import CELL_ANSWERS, RecordedEntry
from tracker.corrections.replaying import unnoted_owners
from tracker.corrections.rewriting import Cells, Rewrite, Scope
from tracker.errors import Refusal
from tracker.ledger.entries import make_entry, make_version, narration_of
from tracker.ledger.ledger import Ledger, applied, difference
from tracker.loaded import LoadedCampaign
from tracker.rules.general import OFFERED_ENDING
from tracker.state import paths
from tracker.state.narration import Narration
from tracker.state.paths import State
from tracker.state.table import Table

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


def plan(sitting: LoadedCampaign, command: Revision, progress: Progress | None = None) -> Plan:
    return Reviser(sitting, command).run(progress or (lambda done, total: None))


def find_target(sitting: LoadedCampaign, command: Revision) -> Entry:
    """A correction stands for the entry that it corrects."""
    entry = find_entry(sitting, command.number)
    if entry.kind in ("undo", "redo"):
        raise Refusal(f"Entry {entry.id} is itself a correction ({entry.kind}). Undo or redo it.")
    if not sitting.ledger.stands(entry.id):
        raise Refusal(f"Entry {entry.id} has been undone, so there is nothing to revise.")
    if entry.kind != "do":
        target = entry.targets[0]
        if not command.command:
            raise Refusal(f"Entry {entry.id} corrects entry {target}. Undo it, or revise {target}.")
        return find_entry(sitting, target)
    if not command.command and sitting.ledger.is_struck(entry.id):
        raise Refusal(f"Entry {entry.id} has already been {sitting.ledger.fate(entry)}.")
    return entry


class Reviser:
    """Walks the old history and builds the new one beside it."""

    def __init__(self, sitting: LoadedCampaign, command: Revision) -> None:
        self.sitting = sitting
        self.ledger = sitting.ledger
        self.command = command
        self.target = find_target(sitting, command)
        self.corrected = self.ledger.corrected()
        self.backdated = self._backdated_cells()
        self.findings = Findings()
        last_entry = max(self.ledger.in_force(), default=0)
        self.scope = Scope(command, last_entry, self._known_cells(), self.findings)
        self.state: State = {}  # the new history's, so far
        self.disturbed: set[str] = set()  # the factions whose secrets may differ from the old ones
        self.versions: list[Entry] = []
        self.replacement: Entry | None = None  # the target's new version, if it has a new command

    def run(self, progress: Progress) -> Plan:
        numbers = self.ledger.since(self._first())
        old_state = self.ledger.before(numbers[0])
        self.state = old_state
        for done, number in enumerate(numbers):
            progress(done, len(numbers))
            effects = self.ledger.effects_of(number)
            past = RecordedEntry(self.sitting, self.ledger.entry(number), effects, old_state)
            if version := self._new_version(past):
                self.versions.append(version)
                self.disturbed.update(version.secret or ())
                effects = version.all_effects()
            self.state = applied(self.state, effects)
            old_state = past.after
        progress(len(numbers), len(numbers))
        return self._plan()

    def _first(self) -> int:
        """A void or an amend among the later entries takes the start back to its own target."""
        first = self.ledger.done[0] if self.backdated else self.target.id
        for target, (_, correction) in sorted(self.corrected.items(), reverse=True):
            if target < first < correction:
                first = target
                self.findings.went_back_to = target
        return first

    # Printed cells

    def _backdated_cells(self) -> Cells:
        if not self.command.backdates:
            return {}
        cells = RecordedEntry.of(self.sitting, self.target.id).typed_cells
        if not cells:
            raise Refusal(f"Entry {self.target.id} changes no printed cell.")
        return cells

    def _known_cells(self) -> Cells:
        """Those that the target typed go with it, unless it only answered for missing ones."""
        state = self.ledger.state
        withdrawn = set()
        if CELL_ANSWERS not in (self.target.inputs or ()):
            withdrawn = {path for path, _, _ in self.ledger.effects_of(self.target.id)}
        cells = [path for path in state if path.startswith(paths.CELL) and path not in withdrawn]
        return {path.removeprefix(paths.CELL): state[path] for path in cells}

    def _cells_for(self, past: RecordedEntry) -> Cells | None:
        """Backdated cells are set by the first entry, and again by each that typed one of them."""
        cells = dict(past.entry.cells or {})
        for place, cell in self.backdated.items():
            is_unset = self.state.get(paths.CELL + place) != cell
            if past.entry.id <= self.target.id and (is_unset or place in past.typed_cells):
                cells[place] = cell
        return cells or None

    # One entry

    def _new_version(self, past: RecordedEntry) -> Entry | None:
        """None where the entry stays as it is."""
        entry = past.entry
        rewrite = Rewrite(self.scope, past, self.state, self._cells_for(past))
        kind, correction = self.corrected.get(entry.id, ("", 0))
        if kind or entry.id == self.target.id:
            self.disturbed.update(entry.secret or ())
        if entry.id == self.target.id and not self.backdated:
            return self._new_target(rewrite, correction if kind == "amend" else None)

        # An earlier correction is taken in: its target's new version does its work from now on.
        if entry.kind == "revise":
            if entry.command == f"backdate {self.target.id}" and not self.backdated:
                self.findings.backdated_by = entry.id
            return make_version(entry, Narration(), []) if past.effects else None
        if entry.kind != "do":
            return None if entry.struck else rewrite.left_out(keeps_place=False)
        if kind == "void":
            return rewrite.left_out(keeps_place=True)
        if kind == "amend":
            return rewrite.amended(correction)

        if rewrite.cells == entry.cells and self._have_met(past):
            return None
        self.disturbed.update(entry.secret or ())
        if entry.struck:
            has_moved = paths.position(past.before) != paths.position(past.after)
            return rewrite.left_out(keeps_place=has_moved)
        if past.act and past.act.track:
            self._note_change_by_hand(past, past.act.track)
        version = rewrite.replayed()
        return None if gist(version) == gist(entry) else version

    def _have_met(self, past: RecordedEntry) -> bool:
        """Whether the two histories are the same, as far as this entry can tell.

        No secret is compared, or the entries that are played again would tell if it had changed.
        """
        if not self.disturbed:
            return self.state == past.before
        if self.state.keys() != past.before.keys() or not self._looks_the_same(past.before):
            return False
        owners = {*(past.entry.secret or ()), *past.entry.reveals, *unnoted_owners(past)}
        return owners.isdisjoint(self.disturbed)

    def _looks_the_same(self, old: State) -> bool:
        changed = (path for path, value in self.state.items() if value != old[path])
        return all(
            paths.audience(path) in self.disturbed and paths.SHOWN + path not in old
            for path in changed
        )

    def _new_target(self, rewrite: Rewrite, amend: int | None) -> Entry:
        if self.command.command:
            self.replacement = rewrite.replaced(self.command.command, amend)
            return self.replacement
        act = rewrite.past.act
        if act is None or self.target.id >= self.scope.last_entry:
            return rewrite.left_out(keeps_place=False)
        self.findings.struck_a_move = act.moves_play or act.jumps
        return rewrite.left_out(keeps_place=act.jumps)  # or the steps it skipped would get upkeep

    def _note_change_by_hand(self, past: RecordedEntry, track: tuple[str, str]) -> None:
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
        to_do += secrets_to_check(after, self.target, self.replacement)

        narration = self._narration()
        narration.working = to_do or ["Nothing changes on the table."]
        narration.warnings += self.findings.warnings()
        for owner, warnings in self.findings.private_warnings.items():
            narration.private_warnings.setdefault(owner, []).extend(warnings)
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
        if self.replacement is None:
            said = f"Struck {number}"
            if not self.target.reveals:
                said += f": {self.target.text}"
            return Narration(said=[said], command=f"revise {number}")
        told = narration_of(self.replacement)
        return Narration(
            said=[f"Revised {number}: {told.text}"],
            whispered=told.whispered,
            warnings=told.warnings,
            private_warnings=told.private_warnings,
            factions=told.factions,
            command=f"revise {number} {told.command}",
            private_to=told.private_to,
            reveals=told.reveals,
        )


def gist(entry: Entry) -> object:
    """All that makes a new version worth keeping, if it differs."""
    effects = sorted(entry.all_effects(), key=lambda effect: effect[0])
    whispers = {
        faction: (part.text, part.warnings)
        for faction, part in (entry.secret or {}).items()
        if part.text or part.warnings
    }
    told = entry.text, entry.working, entry.warnings, whispers
    return effects, told, entry.carried, entry.cells, entry.made_at
