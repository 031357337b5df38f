"""What the parts of a battle board draw."""

from dataclasses import dataclass, field

from screens.widgets.lines import Lines
from tracker.state.board import Board
from tracker.state.table import Table
from tracker.views.prospects import Prospects

# Heights of the window, from which each part says more
LOW = 16
MEDIUM = 22
TALL = 32

UNCLAIMED_COLORS = {"attacker": "red", "defender": "blue"}  # for a side with no faction


@dataclass
class Showing:
    """A board at one moment. It holds nothing of a form, so that any screen can show one."""

    table: Table
    board: Board
    is_over: bool = False  # the battle has been applied
    is_partial: bool = False  # the losses are those of the dice so far
    asked: str | None = None  # the role that owes the next answer
    prospects: Prospects | None = None
    is_reckoning: bool = False  # newer odds are on their way
    about: str = ""  # the kind of battle, for while there is nothing else to show
    changes: list[str] = field(default_factory=list)  # to the tracks

    def color(self, role: str) -> str:
        faction = self.board.side(role).faction
        return self.table.setup.colors.get(faction or "", UNCLAIMED_COLORS[role])

    def tint(self, role: str, bold: bool = False) -> str:
        style = f"$faction-{self.color(role)}"
        return f"{style} bold" if bold else style


class Part(Lines):
    """Of a BoardView, which gives it what to show before it is first drawn."""

    showing: Showing
