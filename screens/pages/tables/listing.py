"""The printed tables that players may fill in, with what each still lacks."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from screens.pages.tables.drawing import track_lines
from screens.shell import saving
from screens.shell.campaign_screen import CampaignScreen
from screens.text import styled
from screens.text.styled import DIM, GOOD, PLAIN, span
from screens.widgets.binding import bind
from screens.widgets.menu import Item, Menu
from screens.widgets.pane import Pane
from screens.widgets.report import table_lines
from tracker import words
from tracker.campaigns.campaign import Campaign
from tracker.commands.language import Act
from tracker.forms.cell_grid import CellGrid
from tracker.rules import printed_tables
from tracker.rules.game import rules_of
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
        bind(
            "r", "read", "Take in the chart values of a friend's file", "take in", id="tables.read"
        ),
    ]
    FOOTER = ["tables.open", "tables.write", "tables.read", "back", "help"]
    name_in_words = "Printed charts"

    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu[str]("Printed charts")
        self.main_widget = self.menu

    def start(self) -> None:
        self.update()
        self.go_to_lacking(list(printed_tables.editable(self.table, {})))

    def body(self) -> ComposeResult:
        yield Horizontal(self.menu, ChosenTable(lambda: (self.campaign, self.menu.chosen)))

    def update(self) -> None:
        table = self.table
        names = printed_tables.editable(table, {})
        lacking = {key: printed_tables.lacking(table, key) for key in names}
        width = min(LONGEST_NAME, max(span(name).cell_length for name in names.values()))
        items = []
        for key, name in names.items():
            count = lacking[key]
            lack = span(f"{count:>3} missing", PLAIN) if count else span("  ✓", GOOD)
            if count and is_track(table, key):  # its length is not known until it is copied
                lack = span("  to copy")
                lacking[key] = 0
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
        return action not in ("write", "read") or self.campaign.viewer.is_host

    def action_write(self) -> None:
        from tracker.catalog import sharing

        def write(file: str, replace: bool) -> None:
            self.tracker.notices.tell(sharing.write(self.table, file, replace))

        sharing.changed_tables(self.table)  # or says why there is nothing to write
        self.ask_where_to_write("Write them to:", write, sharing.usual_name(self.table))

    def action_read(self) -> None:
        from tracker.catalog import sharing

        def read(file: str) -> None:
            house = sharing.read(file)
            sharing.require_same_board(self.table, house)
            saving.perform(self.tracker, Act(partial(sharing.take, house=house)))

        self.ask_for_path("Take in chart values from:", read)


def is_track(table: Table, key: str) -> bool:
    guide = rules_of(table).copy_guide
    return guide is not None and guide.is_track(table, key)


class ChosenTable(Pane[tuple[Campaign, str | None]]):
    def draw(self, width: int, height: int) -> list[Content]:
        campaign, key = self.data
        if key is None:
            return []
        table = campaign.view
        printed = table.printed(key)
        self.caption(printed.name)
        if is_track(table, key):
            cells = track_lines(CellGrid(campaign, key), width, shows_cursor=False)
        else:
            cells = table_lines(printed_rows(table, key), table, width)
        lines = styled.paragraphs([styled.wrap(printed.about, width, DIM), cells])
        return styled.at_most(lines, height, width)
