"""The printed tables that players may fill in, with what each still lacks."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from screens.shell.campaign_screen import CampaignScreen
from screens.text import styled
from screens.text.styled import DIM, GOOD, PLAIN, span
from screens.widgets.binding import bind
from screens.widgets.menu import Item, Menu
from screens.widgets.pane import Pane
from screens.widgets.report import table_lines
from tracker import words
from tracker.rules import printed_tables
from tracker.state.table import Table
from tracker.views.reference import printed_rows

LONGEST_NAME = 24  # columns


class TablesScreen(CampaignScreen):
    BINDINGS = [
        bind("enter", "open", "Fill it in, or correct it", "fill in", id="tables.open"),
        bind(
            "w",
            "write",
            "Write your chart values to a file for a friend",
            "share",
            id="tables.write",
        ),
    ]
    FOOTER = ["tables.open", "tables.write", "back", "help"]
    name_in_words = "Printed charts"

    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu[str]("Printed charts")
        self.main_widget = self.menu

    def start(self) -> None:
        self.update()
        self.go_to_lacking(list(printed_tables.editable(self.table, {})))

    def body(self) -> ComposeResult:
        yield Horizontal(self.menu, ChosenTable(lambda: (self.table, self.menu.chosen)))

    def update(self) -> None:
        table = self.table
        names = printed_tables.editable(table, {})
        lacking = {key: printed_tables.lacking(table, key) for key in names}
        width = min(LONGEST_NAME, max(span(name).cell_length for name in names.values()))
        items = []
        for key, name in names.items():
            count = lacking[key]
            lack = span(f"{count:>3} missing", PLAIN) if count else span("  ✓", GOOD)
            items.append(Item(styled.line(styled.fit(span(name), width), " ", lack), key))
        total = sum(lacking.values())
        self.menu.heading = f"Charts: {words.count(total, 'value')} missing" if total else "Charts"
        self.menu.fill(items)

    def go_to_lacking(self, keys: list[str]) -> None:
        for key in keys:
            if printed_tables.lacking(self.table, key):
                self.menu.choose(key)
                return

    def action_open(self) -> None:
        if key := self.menu.chosen:
            self.tracker.open_page("grid", key, then=partial(self.came_back, key))

    def takes_enter_after_saving(self) -> bool:
        return True  # for the next chart in the list

    def came_back(self, key: str) -> None:
        """Move to the next table that lacks cells, if the one just edited is complete."""
        keys = list(printed_tables.editable(self.table, {}))
        self.go_to_lacking(keys[keys.index(key) :])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "write" or self.campaign.viewer.is_host

    def action_write(self) -> None:
        from tracker.catalog import sharing

        def write(file: str, replace: bool) -> None:
            self.tracker.notices.tell(sharing.write(self.table, file, replace))

        sharing.changed_tables(self.table)  # or says why there is nothing to write
        self.ask_where_to_write("Write them to:", write, sharing.usual_name(self.table))


class ChosenTable(Pane[tuple[Table, str | None]]):
    def draw(self, width: int, height: int) -> list[Content]:
        table, key = self.data
        if key is None:
            return []
        printed = table.printed(key)
        self.caption(printed.name)
        cells = table_lines(printed_rows(table, key), table, width)
        lines = styled.paragraphs([styled.wrap(printed.about, width, DIM), cells])
        return styled.at_most(lines, height, width)
