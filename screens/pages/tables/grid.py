"""The screen on which charts are copied in, by typing or by choosing from lists."""

from collections.abc import Callable
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.timer import Timer
from textual.widgets import Input

from screens.pages.tables.drawing import choice_lines, grid_lines, track_lines
from screens.shell import saving
from screens.shell.base import key_in_prose
from screens.shell.campaign_screen import CampaignScreen
from screens.shell.keys import GRID_KEY
from screens.shell.play import Change
from screens.text import styled
from screens.text.styled import BOLD, DIM, GOOD, WARNING, span
from screens.widgets.binding import Hint, bind
from screens.widgets.line_input import LineInput
from screens.widgets.pane import Drawing, OneLine, Pane
from tracker import words
from tracker.errors import Refusal
from tracker.forms.cell_grid import CellGrid
from tracker.rules import printed_tables
from tracker.state.narration import Place

IDLE_SECONDS = 30  # with no key, after which new cells are saved, in case the line has died
MOST_FOR_A_LIST = 10  # lines, with its question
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
        bind("pagedown", "skip", "Leave this chart for later", "next chart", id="grid.skip"),
        bind(GRID_KEY, "list", "Save, and list all the charts", "all charts", id="grid.list"),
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
        "grid.skip",
        "grid.list",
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
        self._is_guided = False
        self._has_just_chosen = False  # by a number, which needs no Enter
        self._hints: list[Hint] = []
        self._idle: Timer | None = None

    def start(
        self,
        key: str,
        at: Place | None = None,
        then: Callable[[], object] = lambda: None,
        is_guided: bool = False,
    ) -> None:
        """Open a printed table at a cell. `then` runs once the grid is left and saved.

        With `is_guided`, each finished chart leads to the next in the game's order.
        """
        self.campaign.require_player()
        if self.play.grid:
            self.save()
        self.grid = CellGrid(self.campaign, key, at)
        self.play.grid = self.grid
        self._then = then
        self._is_guided = is_guided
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
            self.input.passes = "?.*# "
        else:
            self.input.passes = "? " if typed.lstrip("-").isdecimal() else "?"
        self.input.gloss(self.meaning())
        self.label.styles.width = min(self.question().cell_length + 1, self.app.size.width * 3 // 4)

    def next_chart(self) -> str | None:
        return self.grid.next_chart() if self._is_guided else None

    def question(self) -> Content:
        if self.grid.is_at_end:
            enter = key_in_prose("grid.next", "Enter")
            if following := self.next_chart():
                return span(
                    f" {enter} saves, and opens {self.table.printed(following).name}.", BOLD
                )
            return span(f" That was the last. {enter} saves.", BOLD)
        if self.grid.choices:
            return span(" Press its number:", BOLD)
        where = printed_tables.where(self.table, self.grid.at) or self.grid.printed.name
        return span(f" {where[:1].upper()}{where[1:]}:", BOLD)

    def meaning(self) -> Content:
        """Show the cell that the typed keys stand for, if that differs from the text."""
        typed = self.input.value
        if not typed or self.grid.choices or self.grid.is_half_typed(typed):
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
        if binding.id == "grid.next" and self.grid.choices:
            return "keep" if self.grid.choices.at is None else "choose"
        if binding.id == "back" and self._is_guided and not self.grid.is_at_end:
            return "finish later"
        return binding.description

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "turn":
            return len(self.grid.columns) > 1
        if action == "skip":
            return self.next_chart() is not None
        if action == "list":
            return self._is_guided
        if self.grid.is_track and parameters in (("repeat",), ("add_asterisk",)):
            return False
        return action != "edit" or not self.input.value

    # Typing

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        with self.tracker.guard():
            if self.grid.is_at_end:
                self.input.start("")
                self.grid.require_cell()
            if self.grid.is_complete(event.value):
                is_from_list = self.grid.choices is not None
                self.take_typed()
                self._has_just_chosen = is_from_list

    def action_enter(self) -> None:
        """Take the value, but ignore an Enter typed out of habit after a list's number."""
        is_habit = self._has_just_chosen
        self._has_just_chosen = False
        if self.grid.is_at_end:
            self.action_skip()
        elif not is_habit:
            self.take_typed()

    def take_typed(self) -> None:
        place = self.grid.at
        typed = self.input.value
        if self.grid.choices:
            self.input.start("")  # so that the next key does not add to a slip
        self.grid.put(typed)
        self.input.start("")
        if self.grid.is_track:
            return
        known = self.table.cell(*place)
        if printed_tables.is_replaced(self.table, "/".join(place), self.grid.cell(place)):
            back = key_in_prose("grid.take-back", "Backspace")
            self.tracker.notices.warn(f"That value was {known} until now. {back} takes it back.")
        elif replaced := self.grid.last_replaced():  # fast typing would hide the warning above
            where = printed_tables.where(self.table, replaced)
            self.tracker.notices.warn(f"You changed {where} from {self.table.cell(*replaced)}.")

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
        if event.key != self.key_for("grid.next"):
            self._has_just_chosen = False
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

    def action_skip(self) -> None:
        """Save this chart, and open the next of a guided copy or else leave."""
        if following := self.next_chart():
            self.end_cell()
            self.save(then=partial(self.open_next, following))
        else:
            self.action_back()

    def open_next(self, key: str) -> None:
        self.start(key, then=self._then, is_guided=True)
        self.tracker.redraw()

    def action_list(self) -> None:
        self._then = partial(self.tracker.open_page, "tables")
        self.action_back()

    def bookmark(self) -> Callable[[], object]:
        return partial(self.input.start, self.input.value)

    def end_cell(self) -> None:
        """Keep what is typed at the cursor, unless it is only the start of a cell."""
        typed = self.input.value
        if not typed:
            return
        self.input.start("")
        try:
            if self.grid.is_half_typed(typed):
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
        if grid.is_track:
            lines = track_lines(grid, width)
            at = next((n for n, line in enumerate(lines) if styled.has_cursor(line)), len(lines))
            top = max(0, min(at - 1, len(lines) - height))
            lines = lines[top : top + height]
            note = styled.BLANK
        else:
            lines, note = grid_lines(grid, typed, width, height)
        title = styled.line(span(grid.printed.name, BOLD), span(f" · {to_go(grid)}", DIM))
        self.caption(title, styled.join(filter(None, [note, overall_progress(grid)])))
        about = styled.wrap(grid.printed.about, width, DIM)
        has_room = len(lines) + len(about) < height
        return styled.paragraphs([lines, about]) if has_room else lines


def to_go(grid: CellGrid) -> str:
    missing = len(grid.missing())
    if not missing:
        return "complete"
    if grid.is_track:  # its length is not known until it is copied
        return f"{words.count(len(grid.reached()) - 1, 'box', 'boxes')} so far"
    return f"{missing} missing"


def overall_progress(grid: CellGrid) -> Content:
    if grid.guide is None or grid.key not in grid.guide.charts(grid.campaign.view):
        return styled.BLANK
    return span(f"{grid.guide.name}: {grid.guide.progress(grid.table())}", DIM)


class ColumnAdvice(Drawing[tuple[CellGrid, str]]):
    def draw(self, width: int, height: int) -> list[Content]:
        grid, typed = self.data
        if grid.choices:
            return choice_lines(grid.choices, width, MOST_FOR_A_LIST)
        if grid.is_track:
            return styled.wrap("Check it against the board. The arrows lead to any box.", width)
        advice = grid.advice(typed)
        lines = styled.at_most(styled.wrap(advice, width), max(2, height // 4 + 1), width)
        return lines + outlook_lines(grid, width)


def outlook_lines(grid: CellGrid, width: int) -> list[Content]:
    """Say how many values remain until play can begin, or that it can."""
    table = grid.table()
    if not grid.guide or not grid.guide.first_charts or grid.key not in grid.guide.charts(table):
        return []
    style = GOOD if grid.guide.can_begin(table) else DIM
    return styled.wrap(grid.guide.outlook(table), width, style)
