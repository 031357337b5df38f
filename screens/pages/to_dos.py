"""The to-do list: what was left for later, to be done now or skipped."""

from textual.app import ComposeResult
from textual.content import Content

from screens.shell.base import key_in_prose
from screens.shell.campaign_screen import PlayScreen
from screens.shell.forms import launch
from screens.text import styled
from screens.text.styled import BOLD, DIM, span
from screens.widgets.binding import bind
from screens.widgets.menu import Item, Menu
from screens.widgets.pane import Pane
from tracker.errors import Refusal
from tracker.rules.general import procedures
from tracker.state.table import Table
from tracker.views import summary


def by_hand() -> str:
    key = key_in_prose("owed.dismiss", "x")
    return f"Change the tracks by hand for this one, then press {key} to take it off the list."


class OwedDetail(Pane[tuple[Table, summary.Owed | None]]):
    """Shows the chosen item in full, and how to do it."""

    def draw(self, width: int, height: int) -> list[Content]:
        table, item = self.data
        if item is None:
            return [span("There is nothing on the to-do list.")]
        lines = styled.wrap(item.text, width, BOLD)
        one = procedures(table).get(item.procedure)
        if one is None:
            lines += styled.wrap(by_hand(), width)
        else:
            lines.append(styled.key_hint(self.key_for("owed.settle"), one.name))
            lines += styled.wrap(one.help, width, DIM)
        return styled.at_most(lines, height, width)


class OwedScreen(PlayScreen):
    BINDINGS = [
        bind("enter", "settle", "Do it now", "do it now", id="owed.settle"),
        bind("x", "drop", "Skip it: take it off the list", "skip", id="owed.dismiss"),
        bind("X", "drop('all')", "Skip them all", "skip all", id="owed.dismiss-all"),
    ]
    FOOTER = ["owed.settle", "owed.dismiss", "owed.dismiss-all", "undo", "back", "help"]
    name_in_words = "To do"

    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu[str]("To do")
        self.main_widget = self.menu

    def start(self) -> None:
        if not summary.owed(self.table):
            raise Refusal("There is nothing on the to-do list.")
        self.menu.fill([])

    def body(self) -> ComposeResult:
        yield self.menu
        yield OwedDetail(lambda: (self.table, self.chosen()), self.key_for)

    def shown(self) -> None:
        if not summary.owed(self.table):
            self.tracker.back()

    def update(self) -> None:
        self.menu.fill([Item(span(item.text), item.key) for item in summary.owed(self.table)])
        self.menu.styles.height = self.menu.count() + 2  # with its frame

    def chosen(self) -> summary.Owed | None:
        listed = summary.owed(self.table)
        return next((item for item in listed if item.key == self.menu.chosen), None)

    def item_to_act_on(self) -> summary.Owed:
        item = self.chosen()
        if item is None:
            raise Refusal("There is nothing on the to-do list.")
        return item

    def action_settle(self) -> None:
        item = self.item_to_act_on()
        one = procedures(self.table).get(item.procedure)
        if one is None:
            raise Refusal(by_hand())
        if insertion := self.campaign.place_of_to_do(item.key):
            launch.open_in_the_past(self.tracker, one, item.inputs, insertion)
        else:
            launch.open_procedure(self.tracker, one, item.inputs)
        launch.mark_as_to_do(self.tracker)

    def takes_enter_after_saving(self) -> bool:
        return True  # for the next in the list

    def action_drop(self, key: str = "") -> None:
        self.perform(f"dismiss item={key or self.item_to_act_on().key}")
        if not summary.owed(self.table):
            self.tracker.home()
