"""An old entry, read back: what people typed, what the tracker filled in, and what it did."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from saves.models import Effect, Entry
from tracker.commands import language
from tracker.commands.language import Act, Call
from tracker.errors import Refusal
from tracker.ledger.entries import narration_of
from tracker.ledger.ledger import Ledger, applied
from tracker.loaded import LoadedCampaign
from tracker.rules.general import with_general
from tracker.rules.procedure import Procedure, by_any_id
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

    loaded: LoadedCampaign
    entry: Entry
    effects: Sequence[Effect]
    before: State

    @classmethod
    def of(cls, loaded: LoadedCampaign, number: int) -> "RecordedEntry":
        ledger = loaded.ledger
        return cls(loaded, ledger.entry(number), ledger.effects_of(number), ledger.before(number))

    @cached_property
    def after(self) -> State:
        return applied(self.before, self.effects)

    @property
    def made_at(self) -> State:
        """A state whose turn, step and go are those at which the entry was made."""
        return self.entry.made_at or self.before

    @cached_property
    def narration(self) -> Narration:
        """The entry's text, command and inputs."""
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
        known = with_general(self.loaded.rules)
        found = by_any_id(known).get(self.entry.procedure or "")
        # An entry for one row always keeps an input of that row.
        return found.for_all_rows if found else None

    @cached_property
    def act(self) -> Act | None:
        """The parsed command. None for a procedure, or a command that can no longer be read."""
        if self.entry.procedure or not self.narration.command:
            return None
        try:
            parsed = language.parse(self.narration.command, self.table(self.before))
        except Refusal:
            return None
        return parsed if isinstance(parsed, Act) else None

    @property
    def moves_play(self) -> bool:
        return self.act is not None and self.act.moves_play

    @cached_property
    def filled(self) -> tuple[str, ...]:
        """The inputs that the tracker filled in. In format 1, those that equal their default."""
        if self.narration.filled is not None or self.procedure is None:
            return self.narration.filled or ()
        inputs = self.narration.inputs or {}
        fields, _ = self.procedure.read(self.table(self.before), inputs)
        return tuple(each.key for each in fields if each.text and each.text == each.default)

    @property
    def actor_key(self) -> str | None:
        return self.procedure.actor_key if self.procedure else None

    @property
    def named_actor(self) -> str | None:
        """The faction that its inputs say acted, whether that was typed or filled in."""
        return (self.narration.inputs or {}).get(self.actor_key or "")

    @property
    def typed(self) -> dict[str, str]:
        """The inputs that people gave, and the actor."""
        return {
            key: text
            for key, text in (self.narration.inputs or {}).items()
            if key == self.actor_key or key not in (*self.filled, CELL_ANSWERS)
        }

    @cached_property
    def is_format_1(self) -> bool:
        """Whether this is a procedure's entry that format 1 stored."""
        if self.entry.procedure is None:
            return False
        first = narration_of(self.loaded.ledger.document.entry(self.entry.id))
        return first.procedure is not None and first.filled is None

    @cached_property
    def rights(self) -> frozenset[str]:
        """The factions whose secrets it could use: its seat's, and any that agreed to it."""
        factions = self.loaded.setup.factions
        if self.entry.seat is None or self.is_format_1:
            return frozenset(factions)
        own = seated(self.before, factions, self.entry.seat)
        return own.union(self.entry.secret or (), self.entry.reveals)

    def table(self, state: State, replay: Replay | None = None) -> Table:
        """Make a table to play it on, which knows no cell that the campaign typed only later."""
        table = self.loaded.whole_table(state)
        now = self.loaded.ledger.state
        remembered = self.loaded.remembered.items()
        table.remembered = {place: x for place, x in remembered if paths.CELL + place not in now}
        table.own = self.rights
        table.entry_number = self.entry.id
        table.seen_dice = None
        table.replay = replay
        return table

    def replay(self, throws: Iterable[Throw] | None) -> Replay:
        """Gather what it keeps when played again. With no throws, it gets the campaign's dice."""
        dice: dict[str, list[Faces]] = {}
        for throw in throws or ():
            dice.setdefault(throw.key, []).append(throw.untyped)
        return Replay(
            dice=None if throws is None else dice,
            paths_made=[path for path, before, _ in self.effects if before is None],
            cells_read=self.typed_cells,
            may_end=paths.RESULT in self.after,
        )

    def command(self, table: Table, texts: Mapping[str, str]) -> Act | Call:
        if self.procedure:
            language.require_offered(self.procedure, table)
            return Call(self.procedure, texts)
        if self.act is None:
            raise Refusal("Its command is not known.")
        table.narration.command = self.narration.command
        return self.act


def known_cells(state: State) -> dict[str, int | str]:
    """Collect the printed cells that players have typed, by TABLE/ROW/COLUMN."""
    typed = (path for path in state if path.startswith(paths.CELL))
    return {path.removeprefix(paths.CELL): state[path] for path in typed}


def paths_made_since(ledger: Ledger, number: int) -> list[str]:
    """List the numbered things, such as deals, that this entry and the later ones made."""
    effects = (effect for later in ledger.since(number) for effect in ledger.effects_of(later))
    return [path for path, before, _ in effects if before is None and "@" in path]
