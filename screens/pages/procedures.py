"""All of a game's procedures, in groups, with this step's first. Typing searches them."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal
from textual.content import Content

from screens.shell.campaign_screen import CampaignScreen
from screens.shell.forms import launch
from screens.text import styled
from screens.text.styled import BOLD, DIM, KEY, span
from screens.widgets.binding import bind
from screens.widgets.line_input import LineInput
from screens.widgets.menu import Item, Menu
from screens.widgets.pane import OneLine, Pane
from tracker.rules.procedure import Procedure
from tracker.state.table import Table
from tracker.views import guide, summary

LONGEST_SEARCH = 40
NAME_WIDTH = 40
PAGE = 10  # procedures


def row(table: Table, one: Procedure, with_command: bool) -> Item[Procedure]:
    key = span(f"{summary.shortcut(table, one.id) or ' '}  ", KEY)
    name = f"{one.name} ✓" if table.is_ticked(one.counts_as) else one.name
    if not with_command:
        return Item(styled.line(key, name), one)
    return Item(styled.line(key, f"{name:<{NAME_WIDTH}} ", span(f":{one.id}", DIM)), one)


def menu_items(table: Table, typed: str, with_command: bool) -> list[Item[Procedure]]:
    """List the procedures that match a search, or else all of them under their headings."""
    if typed.strip():
        return [row(table, one, with_command) for one in guide.find_procedures(table, typed)]
    items: list[Item[Procedure]] = []
    for group in guide.grouped_procedures(table):
        items.append(Item(span(group.name, BOLD)))
        items += [row(table, one, with_command) for one in group.procedures]
    return items


class About(Pane[tuple[Table, Procedure | None]]):
    """Shows the chosen procedure's help and, in a wide window, its key, command and fields."""

    def draw(self, width: int, height: int) -> list[Content]:
        table, one = self.data
        if one is None:
            self.caption("")
            return styled.wrap("No procedure mentions that.", width)
        self.caption(one.name)
        lines = styled.wrap(one.help, width)
        if self.screen.has_class("-wide"):
            lines += self.details(table, one, width)
        return styled.at_most(lines, height, width)

    def details(self, table: Table, one: Procedure, width: int) -> list[Content]:
        lines = [styled.BLANK]
        if key := summary.shortcut(table, one.id):
            lines.append(styled.line(span("Its own key  ", DIM), span(key, KEY)))
        lines += [styled.line(span("Its command  ", DIM), f":{one.id}"), styled.BLANK]
        asked = [each.field for each in one.read(table, {})[0] if not each.field.asked]
        if asked:
            lines.append(span("It asks for", DIM))
        for field in asked:
            about = span(f" · {field.help}" if field.help else "", DIM)
            lines += styled.wrap(styled.line("  ", field.label, about), width, indent=4)
        return lines


class ProceduresScreen(CampaignScreen):
    BINDINGS = [
        bind("enter", "open", "Open the chosen one", "open", id="procedures.open", priority=True),
        bind("up", "move(-1)", "The one above", "choose", id="procedures.up", shown_as="↑↓"),
        bind("down", "move(1)", "The one below", id="procedures.down"),
        bind("tab", "group(1)", "The next group", "next group", id="procedures.next-group"),
        bind("shift+tab", "group(-1)", "The group before", id="procedures.group-before"),
        Binding("pageup", f"move(-{PAGE})"),
        Binding("pagedown", f"move({PAGE})"),
        Binding("home", "move(-1000)", priority=True),
        Binding("end", "move(1000)", priority=True),
    ]
    FOOTER = ["procedures.open", "procedures.up", "procedures.next-group", "back", "help"]
    takes_text = True
    name_in_words = "Procedures"

    def __init__(self) -> None:
        super().__init__()
        self.input = LineInput()
        self.main_widget = self.input
        self.input.passes = "?"
        self.input.max_length = LONGEST_SEARCH
        self.menu = Menu[Procedure]("Procedures")
        self.menu.can_focus = False
        self._listed: tuple[Table, str, bool] | None = None  # what the list depends on

    def start(self) -> None:
        self.input.start("")
        self._listed = None

    def body(self) -> ComposeResult:
        yield Horizontal(OneLine(lambda: span(" Search:", BOLD)), self.input, classes="answer")
        yield Container(self.menu, About(lambda: (self.table, self.menu.chosen)), id="procedures")

    def update(self) -> None:
        self.input.gloss(styled.BLANK if self.input.value else span("type any word", DIM))
        wanted = self.table, self.input.value, self.app.size.width >= 72
        if self._listed != wanted:
            is_new_search = self._listed is None or self._listed[1] != self.input.value
            self._listed = wanted
            self.menu.fill(menu_items(*wanted), from_top=is_new_search)

    def action_move(self, by: int) -> None:
        self.menu.action_move(by, wraps=False)

    def action_group(self, by: int) -> None:
        headings = [at for at, item in enumerate(self.menu.items) if item.value is None]
        if not headings:
            return
        now = sum(at < self.menu.place() for at in headings) - 1
        heading = headings[(now + by) % len(headings)]
        self.menu.go_to(heading + 1)
        self.menu.top = heading

    def action_open(self) -> None:
        if one := self.menu.chosen:
            launch.open_procedure(self.tracker, one)
