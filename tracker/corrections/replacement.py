"""The correction that replaces or removes an entry."""

from saves.models import Entry
from tracker.commands.language import Correction
from tracker.corrections.access import find_target
from tracker.corrections.history import NewHistory, Plan, quoting
from tracker.corrections.recorded import (
    CELL_ANSWERS,
    RecordedEntry,
)
from tracker.corrections.versions import Cells, Rewrite
from tracker.errors import Refusal
from tracker.loaded import LoadedCampaign
from tracker.state import paths
from tracker.state.narration import Narration


class Replacement(NewHistory):
    """Replaces or removes an entry, or backdates the printed cells that it typed."""

    def __init__(self, loaded: LoadedCampaign, command: Correction) -> None:
        self.old = find_target(loaded, command)
        super().__init__(loaded, command, self.old.id)
        self.new: Entry | None = None  # the target's new version, if it has a new command
        self.backdated: Cells = {}
        typed_cells = RecordedEntry.of(loaded, self.target).typed_cells
        if command.backdates:
            if not typed_cells:
                raise Refusal(f"Entry {self.target} changes no chart value.")
            self.backdated = typed_cells
            self.first = self.ledger.history[0]
            self.findings.went_back_to = 0
        if CELL_ANSWERS not in (self.old.inputs or ()):  # else it only answered for missing ones
            for place in typed_cells:
                self.scope.known_cells.pop(place, None)

    def rewrite(self, recorded: RecordedEntry) -> Rewrite:
        """Backdated cells are set by the first entry, and again by each that typed one of them."""
        cells = dict(recorded.entry.cells or {})
        is_up_to_target = self.ledger.places[recorded.entry.id] <= self.ledger.places[self.target]
        for place, cell in self.backdated.items():
            is_unset = self.state.get(paths.CELL + place) != cell
            if is_up_to_target and (is_unset or place in recorded.typed_cells):
                cells[place] = cell
        return Rewrite(self.scope, recorded, self.state, cells or None)

    def new_version(self, recorded: RecordedEntry) -> Entry | None:
        entry = recorded.entry
        if entry.id == self.target:
            self.disturbed.update(entry.secret or ())
        if self.backdated:
            return super().new_version(recorded)
        if entry.command == f"backdate {self.target}":
            self.findings.backdated_by = entry.id
        if entry.id == self.target:
            return self._new_target(self.rewrite(recorded))
        return super().new_version(recorded)

    def _new_target(self, rewrite: Rewrite) -> Entry:
        if self.command.command:
            kind, correction = self.corrected_alone.get(self.target, ("", 0))
            self.new = rewrite.replaced(self.command.command, correction if kind == "amend" else 0)
            return self.new
        act = rewrite.recorded.act
        if act is None or self.target in self.scope.at_the_end:
            return rewrite.left_out(keeps_place=False)
        self.findings.removed_a_move = act.moves_play or act.jumps
        return rewrite.left_out(keeps_place=act.jumps)  # or the steps it skipped would get upkeep

    def finish(self) -> Plan:
        number = self.target
        if self.backdated:
            said = f"Recalculated earlier entries with the chart values of entry {number}"
            narration = Narration(said=[said], command=f"backdate {number}")
        elif self.new:
            narration = quoting(self.new, f"Corrected {number}", f"revise {number}")
        else:
            said = f"Removed {number}" if self.old.reveals else f"Removed {number}: {self.old.text}"
            narration = Narration(said=[said], command=f"revise {number}")
        return self.make_plan(narration, [self.old, self.new or self.old], "revise")
