"""An old entry, read back: what people typed, what the tracker filled in, and what it did."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from saves.models import Effect, Entry
from tracker.commands import language
from tracker.commands.language import Act, Call
from tracker.errors import Refusal
from tracker.ledger.entries import narration_of
from tracker.ledger.ledger import applied
from tracker.loaded import LoadedCampaign
from tracker.rules.general import GENERAL
from tracker.rules.procedure import Procedure
from tracker.state import paths
from tracker.state.narration import Narration, Throw
from tracker.state.paths import State
from tracker.state.replay import Faces, Replay
from tracker.state.table import Table
from tracker.state.viewer import seated

CELL_ANSWERS = "cell"  # the input that gives missing cells, in the order that they were needed


@dataclass
class RecordedEntry:
    """An entry as the history has it, with the state that it was made on."""

    sitting: LoadedCampaign
    entry: Entry
    effects: Sequence[Effect]
    before: State

    @classmethod
    def of(cls, sitting: LoadedCampaign, number: int) -> "RecordedEntry":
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
        """What it says of itself, with its command and inputs."""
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
        return next((one for one in known if self.entry.procedure in one.ids), None)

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
    def actor_key(self) -> str | None:
        return self.procedure.actor_key if self.procedure else None

    @property
    def typed(self) -> dict[str, str]:
        """The inputs that people gave, and the actor."""
        return {
            key: text
            for key, text in (self.told.inputs or {}).items()
            if key == self.actor_key or key not in (*self.filled, CELL_ANSWERS)
        }

    @cached_property
    def is_format_1(self) -> bool:
        """It can be told only of a procedure's entry."""
        first = narration_of(self.sitting.ledger.document.entry(self.entry.id))
        return first.procedure is not None and first.filled is None

    @cached_property
    def rights(self) -> frozenset[str]:
        """Whose secrets it could use: its seat's, and those of any that agreed to it."""
        factions = self.sitting.setup.factions
        if self.entry.seat is None or self.is_format_1:
            return frozenset(factions)
        own = seated(self.before, factions, self.entry.seat)
        return own.union(self.entry.secret or (), self.entry.reveals)

    def table(self, state: State, replay: Replay | None = None) -> Table:
        """Cells that this campaign typed later must not be known here by way of the settings."""
        table = self.sitting.whole_table(state)
        now = self.sitting.ledger.state
        remembered = self.sitting.remembered.items()
        table.remembered = {place: x for place, x in remembered if paths.CELL + place not in now}
        table.own = self.rights
        table.entry_number = self.entry.id
        table.replay = replay
        return table

    def replay(self, throws: Iterable[Throw] | None) -> Replay:
        """With None for the throws, the app rolls from the campaign's counter."""
        dice: dict[str, list[Faces]] = {}
        for throw in throws or ():
            dice.setdefault(throw.key, []).append(throw.untyped)
        return Replay(
            dice=None if throws is None else dice,
            paths_made=[path for path, before, _ in self.effects if before is None],
            cells_read=self.typed_cells,
            is_format_1=self.is_format_1,
        )

    def command(self, table: Table, texts: Mapping[str, str]) -> Act | Call:
        if self.procedure:
            language.require_offered(self.procedure, table)
            return Call(self.procedure, texts)
        if self.act is None:
            raise Refusal("Its command is not known.")
        table.narration.command = self.told.command
        return self.act
