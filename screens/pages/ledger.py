"""A game's ledger of places. Typing searches it, and Enter changes the chosen line."""

from screens.shell.forms import launch
from screens.shell.searching import SearchScreen
from screens.text import styled
from screens.text.styled import BOLD, DIM, PLAIN, span
from screens.widgets.binding import bind
from screens.widgets.menu import Item
from tracker.rules.game import LedgerLine
from tracker.rules.procedure import by_any_id
from tracker.state.table import Table
from tracker.views.search import mentions

AROUND_ROW = 7  # columns, for the frame and the cursor
INDENT = 2


def matching(lines: list[LedgerLine], typed: str) -> list[LedgerLine]:
    """Keep each place that has the typed words in its heading or in any line under it."""
    places: list[list[LedgerLine]] = []
    for line in lines:
        if line.is_heading:
            places.append([])
        places[-1].append(line)
    return [
        line
        for place in places
        if not typed.strip() or mentions(" ".join(f"{x.label} {x.text}" for x in place), typed)
        for line in place
    ]


def menu_items(lines: list[LedgerLine], table: Table, width: int) -> list[Item[int]]:
    """Wrap the lines to the width. The first row of one that can be changed has its index."""
    tints = {table.name(faction): styled.tint(table, faction) for faction in table.factions}
    indent = max(span(name).cell_length for name in tints) + 2 * INDENT
    items: list[Item[int]] = []
    for at, line in enumerate(lines):
        if line.is_heading:
            first, *rest = styled.wrap(line.label, width, BOLD)
        elif line.label:
            first, *rest = styled.wrap(line.text, width - indent)
            label = span(line.label, tints.get(line.label, PLAIN)).pad_left(INDENT)
            first = styled.line(styled.fit(label, indent), first)
        else:
            first, *rest = styled.wrap(line.text, width - indent, DIM)
            first = first.pad_left(indent + 1)
        items.append(Item(first, at if line.procedure else None))
        items += [Item(row.pad_left(indent + 1)) for row in rest]
    return items or [Item(span("Nothing matches."))]


class LedgerScreen(SearchScreen[int]):
    BINDINGS = [
        bind("enter", "choose", "Change this line", "change", id="ledger.open", priority=True),
        bind("up", "move(-1)", "Choose the one above", "choose", id="ledger.up", shown_as="↑↓"),
        bind("down", "move(1)", "Choose the one below", id="ledger.down"),
    ]
    FOOTER = ["ledger.open", "ledger.up", "back", "help"]
    name_in_words = "Ledger"
    what_to_type = "type a name, or anything in its lines"

    def __init__(self) -> None:
        super().__init__()
        self.menu.heading = self.campaign.rules.ledger_name
        self._lines: list[LedgerLine] = []

    def items(self, typed: str) -> list[Item[int]]:
        self._lines = matching(self.campaign.rules.ledger_lines(self.table), typed)
        return menu_items(self._lines, self.table, self.app.size.width - AROUND_ROW)

    def action_choose(self) -> None:
        if self.menu.chosen is None:
            return
        self.campaign.require_player()
        line = self._lines[self.menu.chosen]
        one = by_any_id(self.campaign.rules.procedures)[line.procedure]
        form = launch.open_form(self.tracker, one, dict(line.texts), comes_back=True)
        form.mark_as_to_do()  # so that Enter passes over what the line has filled in
