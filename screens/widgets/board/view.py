"""The battle board as one widget. It takes no keys and needs no form."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widget import Widget

from screens.widgets.board.bars import Bars
from screens.widgets.board.course import Course, has_record, is_empty
from screens.widgets.board.orders import Orders
from screens.widgets.board.showing import Showing
from screens.widgets.board.side import SidePanel, pieces_of

IN_ONE_ROW = 5  # large dice; with more, a tall window gives the sides room for a second row


class BoardView(Widget):
    """Call `show` before it is first drawn, and again whenever the battle changes."""

    def __init__(self) -> None:
        super().__init__()
        self.sides = SidePanel("attacker"), SidePanel("defender")
        self.bars = Bars()
        self.course = Course()
        self.orders = Orders()

    def compose(self) -> ComposeResult:
        yield Horizontal(*self.sides, id="sides")
        yield self.bars
        yield self.orders
        yield self.course

    def show(self, showing: Showing) -> None:
        for part in (*self.sides, self.bars, self.course, self.orders):
            part.showing = showing
        for side in self.sides:
            frame = f"-{showing.color(side.role)}"
            if not side.has_class(frame):
                side.set_classes(["panel", frame])
        board = showing.board
        most_pieces = max(len(pieces_of(showing, side)) for side in board.sides)
        self.set_class(most_pieces > IN_ONE_ROW, "-crowded")
        has_forces = any(side.units or side.roll for side in board.sides)
        self.set_class(bool(board.verdict) and not has_forces, "-names-only")
        self.set_class(board.lookup is not None, "-with-table")
        self.set_class(has_record(showing), "-with-record")
        self.course.set_class(is_empty(showing), "-empty")
