"""The correction that puts a forgotten entry in its place."""

from dataclasses import replace

from saves.models import Entry
from tracker.commands import language
from tracker.commands.language import Correction
from tracker.corrections import replay
from tracker.corrections.gap import Gap
from tracker.corrections.history import NewHistory, Plan, quoting
from tracker.corrections.places import position_in
from tracker.corrections.recorded import (
    RecordedEntry,
)
from tracker.ledger.entries import make_version
from tracker.ledger.ledger import difference
from tracker.loaded import LoadedCampaign
from tracker.state import paths
from tracker.state.common import DICE
from tracker.state.paths import State
from tracker.state.table import Table


class Insertion(NewHistory):
    """Puts a new entry in front of an old one."""

    def __init__(self, loaded: LoadedCampaign, command: Correction) -> None:
        self.gap = Gap(loaded, command)
        super().__init__(loaded, command, self.gap.before)
        self.new: tuple[Entry, Table, State] | None = None  # and the state that its command found

    def new_version(self, recorded: RecordedEntry) -> Entry | None:
        if recorded.entry.id == self.target:
            self.new = self._insert()
        return super().new_version(recorded)

    def _insert(self) -> tuple[Entry, Table, State]:
        found = self.gap.reached(self.state)
        parsed = self.gap.parse(self.command.command, found)
        self.scope.parsed = parsed
        blank = self.gap.blank_entry(self.state)
        table = self.gap.fresh_table(self.state)
        table.narration.command = language.as_kept(self.command.command)
        self.rolled.append(table)
        replay.play_in_place(table, blank, lambda table: parsed)
        self.findings.board.compare(blank.entry.id, None, replace(table.narration, board=None))
        if table.narration.board:
            self.findings.board.orders += table.narration.board.to_do

        # Its dice are today's, so the counter moves at the end of the history and not here.
        counter = table.state.get(paths.DICE)
        roller = self.scope.roller
        rolled = table.narration.dice_numbers or range(DICE.get(roller), counter or 0)
        table.narration.dice_numbers = list(rolled)
        roller.values.put(paths.DICE, counter)
        table.values.put(paths.DICE, self.state.get(paths.DICE))

        is_in_place = self.gap.position == position_in(table, self.state)
        made_at = None if is_in_place else self.gap.position
        version = make_version(
            blank.entry, table.narration, table.values.effects(), made_at=made_at
        )
        self.add(version)
        return version, table, found

    def finish(self) -> Plan:
        version, table, found = self.new or self._insert()
        if self.command.due_at:
            said = f"Entered as of {self.loaded.setup.game.turn_name.lower()} {version.turn}"
        else:
            said = f"Inserted before {self.target}"
        narration = quoting(version, said, f"insert {self.target}")
        made = self.make_plan(narration, [version], "insert")
        own_changes = track_changes(found, table.state)
        is_alone = own_changes == track_changes(self.ledger.state, self.state)
        is_quiet = not list(self.findings.warnings()) and not self._changes_a_result()
        return replace(made, changes_later_play=not (is_alone and is_quiet))

    def _changes_a_result(self) -> bool:
        """Whether the order of play, the winner, or what a later entry says is now different."""
        if any(self.state.get(x) != self.ledger.state.get(x) for x in (paths.ORDER, paths.RESULT)):
            return True
        later = (each for each in self.versions if each.id <= self.ledger.length and each.procedure)
        return any(each.text != self.ledger.entry(each.id).text for each in later)


def track_changes(before: State, after: State) -> dict[str, object]:
    """List by how much each public track moved, or for a word what it became."""
    changes: dict[str, object] = {}
    for path, old, new in difference(before, after):
        if paths.track_at(path) and not paths.audience(path):
            is_word = isinstance(old, str) or isinstance(new, str)
            changes[path] = new if is_word else (new or 0) - (old or 0)
    return changes
