"""All of a game's procedures, in groups, with this step's first. Typing searches them."""

from functools import partial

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
from tracker.views.search import RULES, Index, Result, form_result

LONGEST_SEARCH = 40
NAME_WIDTH = 40
PAGE = 10  # rows
NOTHING_FOUND = "Nothing matches. Try another word, or keep it on the board or in a note."


def row(table: Table, found: Result, with_command: bool) -> Item[Result]:
    one = found.procedure
    if one is None:
        return Item(styled.line("   ", found.name, span(f" · {found.kind}", DIM)), found)
    key = span(f"{summary.shortcut(table, one.id) or ' '}  ", KEY)
    name = f"{found.name} ✓" if one.is_ticked(table) else found.name
    if not with_command:
        return Item(styled.line(key, name), found)
    return Item(styled.line(key, f"{name:<{NAME_WIDTH}} ", span(f":{one.id}", DIM)), found)


def menu_items(index: Index, typed: str, with_command: bool) -> list[Item[Result]]:
    """List what a search finds, or else every form under its heading."""
    table = index.table
    if typed.strip():
        return [row(table, found, with_command) for found in index.find(typed)]
    items: list[Item[Result]] = []
    for group in guide.grouped_procedures(table):
        items.append(Item(span(group.name, BOLD)))
        items += [row(table, form_result(one), with_command) for one in group.procedures]
    return items


class About(Pane[tuple[Table, Result | None]]):
    """Explains the chosen row. A wide window also shows a form's key, command and fields."""

    def draw(self, width: int, height: int) -> list[Content]:
        table, found = self.data
        if found is None:
            self.caption("")
            return styled.wrap(NOTHING_FOUND, width)
        self.caption(found.name)
        lines = styled.wrap(found.text, width)
        if found.procedure and self.screen.has_class("-wide"):
            lines += self.details(table, found.procedure, width)
        return styled.at_most(lines, height, width)

    def details(self, table: Table, one: Procedure, width: int) -> list[Content]:
        lines = [styled.BLANK]
        if key := summary.shortcut(table, one.id):
            lines.append(styled.line(span("Its key      ", DIM), span(key, KEY)))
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
        bind("up", "move(-1)", "Choose the one above", "choose", id="procedures.up", shown_as="↑↓"),
        bind("down", "move(1)", "Choose the one below", id="procedures.down"),
        bind("tab", "group(1)", "The next group", "next group", id="procedures.next-group"),
        bind("shift+tab", "group(-1)", "The group before", id="procedures.group-before"),
        Binding("pageup", f"move(-{PAGE})"),
        Binding("pagedown", f"move({PAGE})"),
        Binding("home", "move(-1000)", priority=True),
        Binding("end", "move(1000)", priority=True),
    ]
    FOOTER = ["procedures.open", "procedures.up", "procedures.next-group", "back", "help"]
    takes_text = True
    name_in_words = "Record something else"

    def __init__(self) -> None:
        super().__init__()
        self.input = LineInput()
        self.main_widget = self.input
        self.input.passes = "?"
        self.input.max_length = LONGEST_SEARCH
        self.menu = Menu[Result]("What happened?")
        self.menu.can_focus = False
        self._index: Index | None = None
        self._listed: tuple[Index, str, bool] | None = None  # what the list depends on

    def start(self) -> None:
        self.input.start("")
        self._listed = None

    def body(self) -> ComposeResult:
        yield Horizontal(OneLine(lambda: span(" Search:", BOLD)), self.input, classes="answer")
        yield Container(self.menu, About(lambda: (self.table, self.menu.chosen)), id="procedures")

    def update(self) -> None:
        self.input.gloss(
            styled.BLANK if self.input.value else span("type an action, a card or a place", DIM)
        )
        if self._index is None or self._index.table is not self.table:
            self._index = Index(self.table)
        wanted = self._index, self.input.value, self.app.size.width >= 72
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
        found = self.menu.chosen
        if found is None:
            return
        if found.procedure:
            if found.inputs:
                self.tracker.back()  # a form with inputs would return to this list once saved
            launch.open_procedure(self.tracker, found.procedure, dict(found.inputs) or None)
        elif found.cell:
            self.tracker.back()
            self.tracker.open_page("tracks", found.cell)
        elif found.kind == RULES:
            self.tracker.open_page("reference", found.name)
        else:
            self.tracker.open_page("text", found.name, partial(styled.wrap, found.text))
