"""The battle board as one widget. It takes no keys and needs no form."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widget import Widget

from screens.widgets.board.bars import Bars
from screens.widgets.board.instructions import Instructions
from screens.widgets.board.record import BattleRecord, has_notes, has_record, is_empty
from screens.widgets.board.side import SidePanel, pieces_of
from screens.widgets.board.state import BoardState

IN_ONE_ROW = 5  # large dice; with more, a tall window gives the sides room for a second row


class BoardView(Widget):
    """The whole board. Call `show` before it is first drawn, and whenever the battle changes."""

    def __init__(self) -> None:
        super().__init__()
        self.sides = SidePanel("attacker"), SidePanel("defender")
        self.bars = Bars()
        self.record = BattleRecord()
        self.instructions = Instructions()

    def compose(self) -> ComposeResult:
        yield Horizontal(*self.sides, id="sides")
        yield self.bars
        yield self.instructions
        yield self.record

    def show(self, state: BoardState) -> None:
        for part in (*self.sides, self.bars, self.record, self.instructions):
            part.state = state
        for side in self.sides:
            frame = f"-{state.color(side.role)}"
            if not side.has_class(frame):
                side.set_classes(["panel", frame])
        board = state.board
        most_pieces = max(len(pieces_of(state, side)) for side in board.sides)
        self.set_class(most_pieces > IN_ONE_ROW, "-crowded")
        has_forces = any(side.units or side.roll for side in board.sides)
        self.set_class(bool(board.verdict) and not has_forces, "-names-only")
        self.set_class(board.lookup is not None, "-with-table")
        self.set_class(has_record(state), "-with-record")
        self.set_class(has_notes(state), "-with-notes")
        self.record.set_class(is_empty(state), "-empty")
