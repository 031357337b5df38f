"""The grid that a printed table is copied into."""

from collections.abc import Callable
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.timer import Timer
from textual.widgets import Input

from screens.pages.tables.drawing import grid_lines
from screens.shell import saving
from screens.shell.base import key_in_prose
from screens.shell.campaign_screen import CampaignScreen
from screens.shell.play import Change
from screens.text import styled
from screens.text.styled import BOLD, DIM, WARNING, span
from screens.widgets.binding import Hint, bind
from screens.widgets.line_input import LineInput
from screens.widgets.pane import Drawing, OneLine, Pane
from tracker.errors import Refusal
from tracker.forms.cell_grid import CellGrid
from tracker.rules import printed_tables
from tracker.state.narration import Place

IDLE_SECONDS = 30  # with no key, after which new cells are saved, in case the line has died
LONGEST_CELL = 81  # one more than any cell, so that the refusal comes with its reason


class GridScreen(CampaignScreen):
    BINDINGS = [
        bind("enter", "enter", "Go on to the next value", "go on", id="grid.next", priority=True),
        bind("full_stop", "edit('repeat')", "Repeat the value before", "repeat", id="grid.repeat"),
        bind("asterisk", "edit('add_asterisk')", "Add * to the value before", id="grid.asterisk"),
        bind(
            "backspace",
            "edit('take_back')",
            "Take back the value before",
            "back",
            id="grid.take-back",
            priority=True,
        ),
        bind(
            "delete",
            "edit('forget')",
            "Forget what was typed here",
            id="grid.forget",
            priority=True,
        ),
        bind("tab", "turn", "Go down the columns, or along the rows", id="grid.turn"),
        bind("up", "move(-1, 0)", "Go to any value", "move", id="grid.up", shown_as="↑↓←→"),
        bind("down", "move(1, 0)", "", id="grid.down"),
        bind("left", "move(0, -1)", "", id="grid.left", priority=True),
        bind("right", "move(0, 1)", "", id="grid.right", priority=True),
        bind(
            "home",
            "edit('go_to_top')",
            "Go to the first value",
            "top",
            id="grid.first",
            priority=True,
        ),
        Binding("space", "enter"),
        bind("escape", "back", "Save the chart, and go back", "save", id="back"),
    ]
    FOOTER = [
        "grid.next",
        "grid.repeat",
        "grid.first",
        "grid.turn",
        "grid.take-back",
        "back",
        "help",
    ]
    name_in_words = "A chart"
    takes_text = True
    holds_typing = True
    grid: CellGrid

    def __init__(self) -> None:
        super().__init__()
        self.input = LineInput()
        self.main_widget = self.input
        self.input.max_length = LONGEST_CELL
        self.label = OneLine(self.question)
        self._then: Callable[[], object] = lambda: None
        self._hints: list[Hint] = []
        self._idle: Timer | None = None

    def start(
        self, key: str, at: Place | None = None, then: Callable[[], object] = lambda: None
    ) -> None:
        """Open a printed table at a cell. `then` runs once the grid is left and saved."""
        self.campaign.require_player()
        if self.play.grid:
            self.save()
        self.grid = CellGrid(self.campaign, key, at)
        self.play.grid = self.grid
        self._then = then
        self.input.start("")

    def body(self) -> ComposeResult:
        yield GridCells(self.grid_and_typed)
        yield ColumnAdvice(self.grid_and_typed)
        yield Horizontal(self.label, self.input, classes="answer")

    def grid_and_typed(self) -> tuple[CellGrid, str]:
        return self.grid, self.input.value

    def update(self) -> None:
        typed = self.input.value
        if not typed:
            self.input.passes = "?.* "
        else:
            self.input.passes = "? " if typed.lstrip("-").isdecimal() else "?"
        self.input.gloss(self.meaning())
        self.label.styles.width = min(self.question().cell_length + 1, self.app.size.width * 3 // 4)

    def question(self) -> Content:
        if self.grid.is_at_end:
            return span(f" That was the last. {key_in_prose('grid.next', 'Enter')} saves.", BOLD)
        where = printed_tables.where(self.table, self.grid.at) or self.grid.printed.name
        return span(f" {where[:1].upper()}{where[1:]}:", BOLD)

    def meaning(self) -> Content:
        """Show the cell that the typed keys stand for, if that differs from the text."""
        typed = self.input.value
        if not typed or self.grid.is_half_typed(typed):
            return styled.BLANK
        try:
            cell = str(self.grid.read(typed))
        except Refusal:
            return span("(not a whole value yet)", WARNING)
        return styled.BLANK if cell == typed else span(cell, DIM)

    def hints(self) -> list[Hint]:
        """Keep the hints of an empty cell while one is typed, so that they do not flicker."""
        if not self.input.value or not self._hints:
            self._hints = super().hints()
        return self._hints

    def footer_word(self, binding: Binding) -> str:
        if binding.id == "grid.turn":
            return "go across" if self.grid.goes_down else "go down"
        if binding.id == "grid.next" and self.grid.is_at_end:
            return "save"
        return binding.description

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "turn":
            return len(self.grid.columns) > 1
        return action != "edit" or not self.input.value

    # Typing

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        with self.tracker.guard():
            if self.grid.is_at_end:
                self.input.start("")
                self.grid.require_cell()
            if self.grid.is_complete(event.value):
                self.action_enter()

    def action_enter(self) -> None:
        if self.grid.is_at_end:
            self.action_back()
            return
        place = self.grid.at
        self.grid.put(self.input.value)
        self.input.start("")
        known = self.table.cell(*place)
        if printed_tables.is_replaced(self.table, "/".join(place), self.grid.cell(place)):
            back = key_in_prose("grid.take-back", "Backspace")
            self.tracker.notices.warn(f"That value was {known} until now. {back} takes it back.")

    def action_edit(self, method: str) -> None:
        """Call the grid's method of this name. In a cell that is begun, the key edits that."""
        getattr(self.grid, method)()

    def action_turn(self) -> None:
        self.grid.goes_down = not self.grid.goes_down

    def action_move(self, down: int, right: int) -> None:
        self.grid.move(down, right, self.input.value)
        self.input.start("")

    # Saving

    def before_key(self, event: events.Key) -> None:
        if self._idle:
            self._idle.stop()
        self._idle = self.set_timer(IDLE_SECONDS, self.save_new_cells)

    def save_new_cells(self) -> None:
        """Save the newly filled cells. Corrections wait, so that one `backdate` covers them all."""
        grid = self.grid
        entry = grid.entry(with_corrections=False)
        if entry and self.play.grid is grid and not self.play.waiting:
            save = partial(self.campaign.do, entry)
            with self.tracker.guard():
                self.play.make(Change(save, lambda _: grid.drop_saved()))
            self.tracker.redraw()

    def action_back(self) -> None:
        self.end_cell()
        leave = partial(self.leave, self.grid)
        self.save(then=leave)
        if self.play.waiting:
            leave()

    def bookmark(self) -> Callable[[], object]:
        return partial(self.input.start, self.input.value)

    def end_cell(self) -> None:
        """Keep what is typed at the cursor, unless it is only the start of a cell."""
        typed = self.input.value
        self.input.start("")
        try:
            if typed and self.grid.is_half_typed(typed):
                raise Refusal("It was only begun.")
            self.grid.move(0, 0, typed)
        except Refusal as refusal:
            self.tracker.notices.warn(f'"{typed}" is left out. {refusal}')

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        grid = self.grid

        def saved(_: object) -> None:
            grid.drop_saved()
            then()

        if entry := grid.entry():
            saving.perform(self.tracker, entry, saved)
        else:
            then()

    def leave(self, grid: CellGrid) -> None:
        """Close the screen, unless it has gone on to another grid while the save waited."""
        if self.app.screen is self and self.grid is grid:
            self.tracker.back()
            self._then()


class GridCells(Pane[tuple[CellGrid, str]]):
    def draw(self, width: int, height: int) -> list[Content]:
        grid, typed = self.data
        lines, note = grid_lines(grid, typed, width, height)
        missing = len(grid.missing())
        to_go = span(f" · {missing} missing" if missing else " · complete", DIM)
        self.caption(styled.line(span(grid.printed.name, BOLD), to_go), note)
        about = styled.wrap(grid.printed.about, width, DIM)
        has_room = len(lines) + len(about) < height
        return styled.paragraphs([lines, about]) if has_room else lines


class ColumnAdvice(Drawing[tuple[CellGrid, str]]):
    def draw(self, width: int, height: int) -> list[Content]:
        grid, typed = self.data
        advice = grid.advice(typed)
        return styled.at_most(styled.wrap(advice, width), max(2, height // 4 + 1), width)
