"""All of a game's procedures, in groups, with this step's first. Typing searches them."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input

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


def row(table: Table, one: Procedure, with_command: bool) -> Item[str]:
    key = span(f"{summary.shortcut(table, one.id) or ' '}  ", KEY)
    name = f"{one.name} ✓" if table.is_ticked(one.counts_as) else one.name
    if not with_command:
        return Item(styled.line(key, name), one.id)
    return Item(styled.line(key, f"{name:<{NAME_WIDTH}} ", span(f":{one.id}", DIM)), one.id)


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
        self.input.passes = "?"
        self.input.max_length = LONGEST_SEARCH
        self.menu = Menu[str]("Procedures")
        self.menu.can_focus = False
        self._found: dict[str, Procedure] = {}
        self._listed: tuple[Table | None, str, bool] = None, "", False

    def start(self) -> None:
        self.input.start("")
        self.fill_menu(from_top=True)

    def body(self) -> ComposeResult:
        yield Horizontal(OneLine(lambda: span(" Search:", BOLD)), self.input, classes="answer")
        yield Container(self.menu, About(lambda: (self.table, self.chosen())), id="procedures")

    def focus_place(self) -> Widget:
        return self.input

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        self.fill_menu(from_top=True)

    def on_resize(self) -> None:
        self.update()

    def update(self) -> None:
        self.input.gloss(styled.BLANK if self.input.value else span("type any word", DIM))
        if self._listed != self.wanted():
            self.fill_menu()

    def wanted(self) -> tuple[Table, str, bool]:
        """Return what the list depends on: the table, the search, and whether commands fit."""
        return self.table, self.input.value, self.app.size.width >= 72

    def fill_menu(self, from_top: bool = False) -> None:
        self._listed = self.wanted()
        table, typed, with_command = self._listed
        groups = guide.grouped_procedures(table)
        if typed.strip():
            groups = [guide.Group("", guide.find_procedures(table, typed))]
        self._found = {one.id: one for group in groups for one in group.procedures}
        items: list[Item[str]] = []
        for group in groups:
            if group.name:
                items.append(Item(span(group.name, BOLD)))
            items += [row(table, one, with_command) for one in group.procedures]
        self.menu.fill(items, from_top)
        self.show_heading()

    def chosen(self) -> Procedure | None:
        return self._found.get(self.menu.chosen or "")

    def show_heading(self) -> None:
        """Keep a group's name in view above its first procedure."""
        at = self.menu.highlighted
        if at and self.menu.items[at - 1].value is None and self.menu.scroll_offset.y >= at:
            self.menu.scroll_to(y=at - 1, animate=False, immediate=True)

    def action_move(self, by: int) -> None:
        keys = list(self._found)
        if self.menu.chosen:
            at = keys.index(self.menu.chosen) + by
            self.menu.choose(keys[max(0, min(at, len(keys) - 1))])
            self.show_heading()

    def action_group(self, by: int) -> None:
        headings = [at for at, item in enumerate(self.menu.items) if item.value is None]
        if not headings:
            return
        now = sum(at < (self.menu.highlighted or 0) for at in headings) - 1
        heading = headings[(now + by) % len(headings)]
        self.menu.highlighted = heading + 1
        self.menu.scroll_to(y=heading, animate=False, immediate=True)

    def action_open(self) -> None:
        if one := self.chosen():
            launch.open_procedure(self.tracker, one)
