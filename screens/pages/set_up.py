"""A new campaign's checklist. It is only a guide: any key of the home screen starts play."""

from string import ascii_letters, ascii_uppercase

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from screens.shell.campaign_screen import OWN_LETTERS, CampaignScreen
from screens.shell.forms import launch
from screens.shell.reading import ReaderScreen
from screens.text import styled
from screens.text.styled import BOLD, DIM, GOOD, span
from screens.widgets.binding import Hint, bind
from tracker.errors import Refusal
from tracker.rules.printed_tables import cells
from tracker.rules.procedure import Procedure
from tracker.views import guide, summary

INDENT = 3  # columns, for a task's number
WIDEST = 100  # columns of prose


class SetUpScreen(ReaderScreen, CampaignScreen):
    BINDINGS = [
        bind("escape", "back", "Start to play", "start to play", id="back"),
        Binding("enter,space", "back"),
        *(Binding(key, f"task('{key}')") for key in ascii_letters if key not in OWN_LETTERS),
    ]
    FOOTER = ["back", "reader.up", "help"]
    name_in_words = "Set-up"

    def __init__(self) -> None:
        super().__init__()
        self.tasks = guide.checklist(self.table)
        self.keyed = self.keys_for_tasks()
        self.entered: set[str] = set()  # the procedures that were applied from here
        self._opened: tuple[str, int] | None = None  # a procedure, and the campaign's length then

    def start(self) -> None:
        if not self.table.setup.game.checklist:
            raise Refusal("This game has no set-up checklist.")
        self.reader.start("Set up the table", self.lines)

    def keys_for_tasks(self) -> dict[str, Procedure]:
        """Give each task's procedure its own key, or else a capital that this game leaves free."""
        taken = {*OWN_LETTERS, *self.play.shortcuts(), *self.tracker.user_settings.keys.values()}
        free = (letter for letter in ascii_uppercase if letter not in taken)
        wanted = {task.procedure.id: task.procedure for task in self.tasks if task.procedure}
        keyed = {}
        for one in wanted.values():
            key = summary.shortcut(self.table, one.id) or next(free, "")
            keyed[key] = one
        return keyed

    def lines(self, width: int) -> list[Content]:
        """Draw the tasks, with blank lines between them if there is room."""
        width = min(width, WIDEST)
        parts = [self.task_lines(n, task, width) for n, task in enumerate(self.tasks, 1)]
        spaced = styled.paragraphs(parts)
        if len(spaced) <= self.reader.size.height:
            return spaced
        return [line for part in parts for line in part]

    def task_lines(self, number: int, task: guide.Task, width: int) -> list[Content]:
        lines = [span(f"{number:<{INDENT}}{task.name}", BOLD)]
        below = styled.wrap(task.text, width - INDENT)
        for key, one in self.keyed.items():
            if one is task.procedure:
                hint = styled.line(styled.key_hint(key, one.name), self.progress(one))
                below += styled.wrap(hint, width - INDENT)
        return lines + [line.pad_left(INDENT) for line in below]

    def progress(self, one: Procedure) -> Content:
        if one is cells and (copy_guide := self.campaign.rules.copy_guide):
            return span(f"  {copy_guide.progress(self.table)}", DIM)
        if one.id not in self.entered:
            return styled.BLANK
        if factions := self.campaign.rules.yet_to_set_up(self.table, one.id):
            return span(f"  still to do: {self.table.names(factions)}", DIM)
        return span(" ✓", GOOD)

    def hints(self) -> list[Hint]:
        first, *rest = super().hints()
        home = self.tracker.open_screens[0]
        return [first, (home.key_for("set-up"), "reopens this list"), *rest]

    def focus_place(self) -> Widget | None:
        """Focus the list only if it must scroll. Otherwise the arrows go to the home screen."""
        width, height = self.reader.size
        return self.reader if width and len(self.lines(width)) > height else None

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def shown(self) -> None:
        if self._opened and self.campaign.length > self._opened[1]:
            self.entered.add(self._opened[0])
        self._opened = None

    def before_key(self, event: events.Key) -> None:
        if event.key not in self.active_bindings:
            self.pass_key_down(event)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "task" or parameters[0] in self.keyed

    def action_task(self, key: str) -> None:
        one = self.keyed[key]
        self._opened = one.id, self.campaign.length
        if one is cells:
            launch.open_charts(self.tracker, comes_back=True, is_guided=True)
        else:
            launch.open_procedure(self.tracker, one, comes_back=True)
