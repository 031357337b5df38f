"""The battle under way, on a screen that only shows it."""

from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget

from screens.text import styled
from screens.text.styled import BOLD, span
from screens.widgets.background import BackgroundResult
from screens.widgets.board.state import BoardState, state_of
from screens.widgets.board.view import BoardView
from tracker.campaigns.campaign import Campaign
from tracker.forms.shared_battle import SharedBattle
from tracker.views.battles import last_board
from tracker.views.prospects import Prospects


class WatchedBattle(Widget):
    """A board that takes no answers. A result stays until the next entry, or `dismiss`."""

    def __init__(self) -> None:
        super().__init__()
        self.board = BoardView()
        self.odds = BackgroundResult[Prospects](self)
        self.banner: list[Content] = []
        self._followed: tuple[str, int] | None = None  # the battle's id, and the entries so far
        self._result_of = 0  # the entry whose board is shown

    def compose(self) -> ComposeResult:
        yield self.board

    def dismiss(self) -> None:
        self._result_of = 0

    def show(self, campaign: Campaign, form: SharedBattle | None) -> bool:
        """Show the battle under way, or else the result of the last. Return False for neither."""
        if form:
            if self._followed and self._followed[0] != form.id:
                self.odds.forget()
            self._followed = form.id, campaign.length
            self._result_of = 0
            self.board.show(state_of(form, self.odds))
            self.banner = [span(form.title.upper(), BOLD), open_question(form)]
        elif self._followed:
            has_entry = campaign.length > self._followed[1]
            self._followed = None
            if has_entry and (board := last_board(campaign)):
                self._result_of = campaign.length
                self.board.show(BoardState(campaign.view, board, is_over=True))
                self.banner = self.banner[:1]
        self.display = bool(self._followed) or 0 < self._result_of == campaign.length
        return self.display


def open_question(form: SharedBattle) -> Content:
    asking = form.question()
    if asking is None or form.owed_by is None:
        return styled.BLANK
    name = form.view.name(form.owed_by)
    who = span(f"{name} to answer", styled.tint(form.view, form.owed_by, bold=True))
    return styled.line(who, f": {asking.label}")
