"""What the parts of a battle board draw."""

from dataclasses import dataclass, field

from textual.content import Content

from screens.widgets.background import BackgroundResult
from screens.widgets.lines import Lines
from tracker.forms.battle_form import BattleForm
from tracker.rules.game import Listing, rules_of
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
class BoardState:
    """A board at one moment. It holds nothing of a form, so that any screen can show one."""

    table: Table
    board: Board
    is_over: bool = False  # the battle has been applied
    is_partial: bool = False  # the losses are those of the dice so far
    asked: str | None = None  # the role that owes the next answer
    prospects: Prospects | None = None
    awaits_odds: bool = False  # newer odds are on their way
    about: str = ""  # the kind of battle, for while there is nothing else to show
    changes: list[str] = field(default_factory=list)  # to the tracks
    notes: Listing | None = None  # what the game knows of the two sides
    more: Content = field(default_factory=Content)  # names the key for what has no room

    def color(self, role: str) -> str:
        colors = self.table.setup.colors
        claimed = {side.role: colors.get(side.faction or "") for side in self.board.sides}
        spare = (each for each in UNCLAIMED_COLORS[role] if each not in claimed.values())
        return claimed[role] or next(spare)

    def tint(self, role: str, bold: bool = False) -> str:
        style = f"$faction-{self.color(role)}"
        return f"{style} bold" if bold else style


def state_of(form: BattleForm, odds: BackgroundResult[Prospects]) -> BoardState:
    scene = form.scene()
    state = BoardState(form.view, scene.board, is_partial=scene.is_partial)
    state.asked = form.asked_role()
    state.changes = list(map(str, scene.preview.changes))
    fighting = [side.faction for side in scene.board.sides if side.faction]
    is_settled = len(fighting) == len(scene.board.sides)
    about = fighting if is_settled else form.view.factions
    state.notes = rules_of(form.view).battle_notes(form.view, about)
    if scene.preview.narration.board is None and not state.notes.lines:
        state.about = form.about
    if task := form.odds_task():
        state.prospects, is_fresh = odds.get(task.key, task.run)
        state.awaits_odds = not is_fresh
    return state


class BoardPart(Lines):
    """A part of a BoardView, which sets `state` before the part is first drawn."""

    state: BoardState
