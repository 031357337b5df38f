"""The place in the history where a forgotten entry goes, and the table as it stood there."""

from tracker.commands.language import Act, Call, Correction
from tracker.corrections.places import place_of, play_on_to, position_in, put_play_at
from tracker.corrections.recorded import RecordedEntry, known_cells, paths_made_since
from tracker.errors import Refusal
from tracker.ledger.entries import make_entry
from tracker.loaded import LoadedCampaign
from tracker.rules import sequence
from tracker.state import paths
from tracker.state.narration import Narration
from tracker.state.paths import State
from tracker.state.replay import Replay
from tracker.state.table import Table


class Gap:
    """The gap just before an entry, or at the end for the number that the next entry will take."""

    def __init__(self, loaded: LoadedCampaign, command: Correction) -> None:
        self.loaded = loaded
        ledger = loaded.ledger
        self.before = next_standing(loaded, command)  # the entry that follows the gap
        self.state = ledger.before(self.before)
        self.position = self._position(command.due_at)
        self._cells = known_cells(ledger.state)
        self._paths_reserved = paths_made_since(ledger, self.before)

    def _position(self, due_at: tuple[int, str] | None) -> State:
        """Work out the turn, step and go for the new entry."""
        ledger = self.loaded.ledger
        table = self.loaded.whole_table(self.state)
        if due_at is None:
            made_at = ledger.entry(self.before).made_at or self.state
            is_same_step = place_of(table, made_at) == place_of(table, self.state)
            return position_in(table, self.state if is_same_step else made_at)
        if due_at == (table.turn, table.step.id):
            return position_in(table, self.state)
        return {paths.TURN: due_at[0], paths.STEP: due_at[1]}

    def blank_entry(self, state: State) -> RecordedEntry:
        """Make an entry that does nothing yet, with the new one's number, place and seat."""
        entry = make_entry(self.loaded.ledger, self.loaded.viewer.seat, Narration(), ())
        place = {"turn": self.position[paths.TURN], "step": self.position[paths.STEP]}
        placed = entry.model_copy(update=place | {"made_at": self.position})
        return RecordedEntry(self.loaded, placed, (), state)

    def replay(self) -> Replay:
        """A new entry takes its typed dice as they are, and knows every cell that is known now."""
        return Replay(
            old_throws=(),
            paths_reserved=self._paths_reserved,
            cells_read=self._cells,
            may_end=not self.loaded.ledger.stands(self.before),
        )

    def fresh_table(self, state: State) -> Table:
        """Make a table from that state, which rolls the dice that the campaign would roll next."""
        loaded = self.loaded
        table = self.blank_entry(state).table(state, self.replay())
        table.seen_dice = loaded.seen_dice
        table.values.put(paths.DICE, loaded.ledger.state.get(paths.DICE))
        loaded.ready_for_correction(table)
        return table

    def reached(self, state: State) -> State:
        """Work out the state that the new entry's command finds, with the upkeep on the way."""
        table = self.fresh_table(state)
        play_on_to(table, self.position)
        if position_in(table, table.state) != self.position:
            put_play_at(table, self.position)
            sequence.refresh(table)
        return table.state

    def parse(self, command: str, state: State) -> Act | Call:
        parsed = self.loaded.parse_as_meant(command, state)
        if not isinstance(parsed, Act | Call):
            raise Refusal("Only something played, a change to a track or a note can be inserted.")
        return parsed


def next_standing(loaded: LoadedCampaign, command: Correction) -> int:
    """Find the entry that the gap comes before. An undo or an undone entry stands for the next."""
    ledger = loaded.ledger
    if command.due_at and command.number > ledger.length:
        return ledger.length + 1
    if not 0 < command.number <= ledger.length:
        raise Refusal(f"There is no entry {command.number}. The last is {ledger.length}.")
    if ledger.stands(command.number):
        return command.number
    for number in range(command.number, ledger.length + 1):
        if ledger.stands(number) and ledger.inserted_before(number) is None:
            return number
    raise Refusal(
        f"Nothing has been played since entry {command.number}, so enter it in the usual way."
    )
