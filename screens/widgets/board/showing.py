"""What the parts of a battle board draw."""

from dataclasses import dataclass, field
from functools import partial

from screens.widgets.background import BackgroundResult
from screens.widgets.lines import Lines
from tracker.errors import explain
from tracker.forms.battle_form import BattleForm, OddsTask
from tracker.state.board import Board
from tracker.state.table import Table
from tracker.views.prospects import Prospects

# Heights of the window, from which each part says more
LOW = 16
MEDIUM = 22
TALL = 32

# For a side with no faction: the first that the other side does not have
UNCLAIMED_COLORS = {"attacker": ("red", "orange"), "defender": ("blue", "purple")}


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
        colors = self.table.setup.colors
        claimed = {side.role: colors.get(side.faction or "") for side in self.board.sides}
        spare = (each for each in UNCLAIMED_COLORS[role] if each not in claimed.values())
        return claimed[role] or next(spare)

    def tint(self, role: str, bold: bool = False) -> str:
        style = f"$faction-{self.color(role)}"
        return f"{style} bold" if bold else style


def showing_of(form: BattleForm, odds: BackgroundResult[Prospects]) -> Showing:
    scene = form.scene()
    showing = Showing(form.view, scene.board, is_partial=scene.is_partial)
    showing.asked = form.asked_role()
    showing.changes = list(map(str, scene.preview.changes))
    if scene.preview.narration.board is None:
        showing.about = form.about
    if task := form.odds_task():
        showing.prospects, is_fresh = odds.get(task.key, partial(reckon, task))
        showing.is_reckoning = not is_fresh
    return showing


def reckon(task: OddsTask) -> Prospects:
    """It runs in a worker, where a fault would end the app."""
    try:
        return task.run()
    except Exception as problem:
        return Prospects(notes=[explain(problem)])


class BoardPart(Lines):
    """A part of a BoardView, which sets `showing` before the part is first drawn."""

    showing: Showing
