"""Building the corrected history beside the old one, an entry at a time."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

from saves.models import Entry
from tracker.commands.language import Correction
from tracker.corrections import replay
from tracker.corrections.consequences import Findings, secrets_to_check, things_to_do
from tracker.corrections.need import Need
from tracker.corrections.recorded import (
    RecordedEntry,
    known_cells,
    paths_made_since,
)
from tracker.corrections.versions import Rewrite, Scope
from tracker.errors import Refusal
from tracker.ledger.entries import make_entry, make_version, narration_of
from tracker.ledger.ledger import Ledger, applied, difference
from tracker.loaded import LoadedCampaign
from tracker.rules import dice
from tracker.rules.battles.pools import SIDES
from tracker.state import paths
from tracker.state.narration import Narration
from tracker.state.paths import State
from tracker.state.table import Table

Progress = Callable[[int, int], object]
"""Is told how many entries have been played again, and of how many."""


@dataclass
class Plan:
    """A correction that is worked out. It can be saved while the ledger has not moved."""

    command: Correction
    ledger: Ledger
    entry: Entry
    to_do: list[str]  # at the table
    findings: Findings
    rolled: list[Table]  # that drew the app's dice for it
    changes_later_play: bool  # False for an insertion that has no effect beyond its own
    need: Need | None = None  # of other seats' consent
    is_hidden: bool = False  # its result rests on another seat's secret, so it holds none

    def fits(self, ledger: Ledger) -> bool:
        return self.ledger.document is ledger.document and self.entry.id == ledger.length + 1

    def reveals(self) -> list[str]:
        """List the factions of which it would make a secret public that the log does not tell."""
        found: list[str] = []
        for new in self.entry.revised:
            if not new.reveals:
                continue
            old = None if new.id == self.entry.id else self.ledger.entry(new.id)
            is_same = old and not old.struck and subject_of(old) == subject_of(new)
            found += [each for each in new.reveals if not (old and is_same and each in old.reveals)]
        return list(dict.fromkeys(found))


def subject_of(entry: Entry) -> object:
    """Pick out what decides which of a faction's secrets an entry shows."""
    return entry.procedure, [(entry.inputs or {}).get(side) for side in SIDES]


def first_to_replay(ledger: Ledger, target: int) -> int:
    """Start at the target, or at an earlier entry which a later "void" or "amend" corrected."""
    places = ledger.places
    first = target
    for corrected, (_, correction) in sorted(ledger.corrected_alone().items(), reverse=True):
        if places[corrected] < places.get(first, len(places)) < places[correction]:
            first = corrected
    return first


class NewHistory(ABC):
    """Walks the old history from a target on, and builds the new one beside it."""

    def __init__(self, loaded: LoadedCampaign, command: Correction, target: int) -> None:
        self.loaded = loaded
        self.ledger = ledger = loaded.ledger
        self.command = command
        self.target = target
        self.first = first_to_replay(ledger, target)
        self.corrected_alone = ledger.corrected_alone()
        self.findings = Findings(went_back_to=self.first if self.first != target else 0)
        at_the_end = ledger.since(ledger.in_force()[-1]) if ledger.in_force() else ledger.history
        reserved = paths_made_since(ledger, target)
        cells = known_cells(ledger.state)
        self.scope = Scope(
            command, at_the_end, reserved, cells, self.findings, loaded.whole_table()
        )
        self.state: State = {}  # the new history's, so far
        self.disturbed: set[str] = set()  # the factions whose secrets may differ from the old ones
        self.versions: list[Entry] = []
        self.rolled = [self.scope.roller]  # the tables that have drawn the app's dice

    def run(self, progress: Progress | None = None) -> Plan:
        try:
            return self._build(progress)
        except Refusal as refusal:
            refusal.rolled = self.rolled
            raise

    def _build(self, progress: Progress | None) -> Plan:
        progress = progress or (lambda done, total: None)
        numbers = self.ledger.since(self.first)
        self.state = old_state = self.ledger.before(self.first)
        for done, number in enumerate(numbers):
            progress(done, len(numbers))
            effects = self.ledger.effects_of(number)
            recorded = RecordedEntry(self.loaded, self.ledger.entry(number), effects, old_state)
            if version := self.new_version(recorded):
                self.add(version)
            else:
                self.state = applied(self.state, effects)
            old_state = recorded.after
        progress(len(numbers), len(numbers))
        return self.finish()

    def add(self, version: Entry) -> None:
        self.versions.append(version)
        self.disturbed.update(version.secret or ())
        self.state = applied(self.state, version.all_effects())

    def rewrite(self, recorded: RecordedEntry) -> Rewrite:
        return Rewrite(self.scope, recorded, self.state, recorded.entry.cells)

    def new_version(self, recorded: RecordedEntry) -> Entry | None:
        """Work out an entry's version in the new history. None means that it stays as it is."""
        entry = recorded.entry
        rewrite = self.rewrite(recorded)

        # An earlier correction is taken in: its target's new version does its work from now on.
        if entry.kind == "revise":
            return make_version(entry, Narration(), []) if recorded.effects else None
        if entry.kind != "do":
            return None if entry.struck else rewrite.left_out(keeps_place=False)
        if entry.id in self.corrected_alone:
            self.disturbed.update(entry.secret or ())
            kind, correction = self.corrected_alone[entry.id]
            if kind == "void":
                return rewrite.left_out(keeps_place=True)
            return rewrite.amended(correction)

        if rewrite.cells == entry.cells and self._histories_agree(recorded):
            return None
        self.disturbed.update(entry.secret or ())
        if entry.struck:
            has_moved = paths.position(recorded.before) != paths.position(recorded.after)
            return rewrite.left_out(keeps_place=has_moved)
        if recorded.act and recorded.act.track:
            self._note_change_by_hand(recorded, recorded.act.track)
        version = rewrite.replayed()
        return None if fields_to_compare(version) == fields_to_compare(entry) else version

    def _histories_agree(self, recorded: RecordedEntry) -> bool:
        """Whether the two histories are the same, as far as this entry can tell.

        No secret is compared, or the entries that are played again would tell if it had changed.
        """
        old = recorded.before
        if not self.disturbed:
            return self.state == old
        if self.state.keys() != old.keys():
            return False
        for path, value in self.state.items():
            if value != old[path] and not self._is_disturbed_secret(path):
                return False
        entry = recorded.entry
        owners = {*(entry.secret or ()), *entry.reveals, *replay.unnoted_owners(recorded)}
        return owners.isdisjoint(self.disturbed)

    def _is_disturbed_secret(self, path: str) -> bool:
        return paths.audience(path) in self.disturbed and paths.SHOWN + path not in self.state

    def _note_change_by_hand(self, recorded: RecordedEntry, track: tuple[str, str]) -> None:
        if self.loaded.setup.track(track[1]).secret:
            return
        path = paths.track(*track)
        if self.state.get(path) != recorded.before.get(path):
            self.findings.by_hand.append(recorded.entry)

    @abstractmethod
    def finish(self) -> Plan:
        """Word the correction's own entry, once the history is built."""

    def make_plan(self, narration: Narration, compared: list[Entry], kind: str) -> Plan:
        """Make the correction's own entry. `compared` are the entries that it takes or puts in."""
        roller = self.scope.roller
        dice.close_roll(roller)
        counter = roller.state.get(paths.DICE)  # no correction gives dice back
        self.state = applied(self.state, [(paths.DICE, None, counter)])
        narration.dice_numbers = roller.narration.dice_numbers or roller.drawn
        before = self.loaded.whole_table()
        after = self.loaded.whole_table(self.state)
        for table in (before, after):
            table.values.mask(())
        to_do = [
            *self.findings.board.lines(after),
            *things_to_do(before, after),
            *secrets_to_check(after, compared),
        ]
        narration.working = to_do or ["Nothing changes on the table."]
        narration.working = [*narration.working, *roller.narration.skipped]
        narration.warnings += self.findings.warnings()
        for owner, warnings in self.findings.private_warnings.items():
            narration.private_warnings.setdefault(owner, []).extend(warnings)
        entry = make_entry(
            self.ledger,
            self.loaded.viewer.seat,
            narration,
            difference(self.ledger.state, self.state),
            kind=kind,
            targets=(self.target,),
            revised=tuple(self.versions),
            dice_for=roller.roll_name if narration.dice_numbers else "",
        )
        return Plan(self.command, self.ledger, entry, to_do, self.findings, self.rolled, True)


def quoting(version: Entry, heading: str, verb: str) -> Narration:
    """Word a correction's own entry after the version that it brings in, keeping its secrets."""
    quoted = narration_of(version)
    return Narration(
        said=[f"{heading}: {quoted.text}"],
        whispered=quoted.whispered,
        warnings=quoted.warnings,
        private_warnings=quoted.private_warnings,
        factions=quoted.factions,
        command=f"{verb} {quoted.command}",
        private_to=quoted.private_to,
        reveals=quoted.reveals,
        outcome=quoted.outcome,
    )


def fields_to_compare(entry: Entry) -> object:
    """Pick out what makes a new version worth keeping, if it differs."""
    effects = sorted(entry.all_effects(), key=lambda effect: effect[0])
    whispers = {
        faction: (part.text, part.warnings)
        for faction, part in (entry.secret or {}).items()
        if part.text or part.warnings
    }
    wording = entry.text, entry.working, entry.warnings, whispers
    return effects, wording, entry.carried, entry.cells, entry.made_at
