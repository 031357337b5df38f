"""The base of the pages on which typing searches a menu."""

from typing import Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widget import Widget

from screens.shell.campaign_screen import CampaignScreen
from screens.text.styled import BLANK, BOLD, DIM, span
from screens.widgets.line_input import LineInput
from screens.widgets.menu import Item, Menu
from screens.widgets.pane import OneLine
from tracker.rules.named.things import LONGEST_NAME

PAGE = 10  # rows

T = TypeVar("T")


class SearchScreen(CampaignScreen, Generic[T]):
    """A search box over a menu. Subclasses list the items, and say what Enter does."""

    BINDINGS = [
        Binding("pageup", f"move(-{PAGE})"),
        Binding("pagedown", f"move({PAGE})"),
        Binding("home", "move(-1000)", priority=True),
        Binding("end", "move(1000)", priority=True),
    ]
    takes_text = True
    what_to_type = ""

    def __init__(self, heading: str = "") -> None:
        super().__init__()
        self.input = LineInput()
        self.main_widget = self.input
        self.input.passes = "?"
        self.input.max_length = LONGEST_NAME
        self.menu = Menu[T](heading)
        self.menu.can_focus = False
        self._listed: tuple[str, object, int] | None = None  # what the menu depends on

    def start(self) -> None:
        self.input.start("")
        self.search_afresh()

    def search_afresh(self) -> None:
        self._listed = None

    def items(self, typed: str) -> list[Item[T]]:
        raise NotImplementedError

    def results(self) -> Widget:
        return self.menu

    def body(self) -> ComposeResult:
        yield Horizontal(OneLine(lambda: span(" Search:", BOLD)), self.input, classes="answer")
        yield self.results()

    def update(self) -> None:
        typed = self.input.value
        self.input.gloss(BLANK if typed else span(self.what_to_type, DIM))
        wanted = typed, self.table, self.app.size.width
        if self._listed != wanted:
            is_new_search = self._listed is None or self._listed[0] != typed
            self._listed = wanted
            self.menu.fill(self.items(typed), from_top=is_new_search)

    def action_move(self, by: int) -> None:
        self.menu.action_move(by, wraps=False)
