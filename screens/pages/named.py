"""The things that players call by name, such as fortresses and cards. Typing searches them."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content

from screens.shell.campaign_screen import CampaignScreen
from screens.shell.forms import launch
from screens.text import styled
from screens.text.styled import BOLD, DIM, span
from screens.widgets.binding import Hint, bind
from screens.widgets.line_input import LineInput
from screens.widgets.menu import Item, Menu
from screens.widgets.pane import OneLine
from tracker import words
from tracker.commands.language import Call
from tracker.errors import Refusal
from tracker.rules.name_checks import in_use
from tracker.rules.named.things import LONGEST_NAME, Group, NamedThings
from tracker.views import named

PAGE = 10  # rows
NOTHING_FOUND = "Nothing matches. A new name is learnt when you first record it."


def menu_items(groups: list[Group]) -> list[Item[str]]:
    names = [span(line.name) for group in groups for line in group.lines]
    width = max((name.cell_length for name in names), default=0)
    items: list[Item[str]] = []
    for group in groups:
        items.append(Item(span(group.heading, BOLD)))
        for line in group.lines:
            row = styled.line(styled.fit(span(line.name), width + 2), span(line.about, DIM))
            items.append(Item(row, line.key))
    return items or [Item(span(NOTHING_FOUND))]


class NamedScreen(CampaignScreen):
    BINDINGS = [
        bind("enter", "choose", "Change or correct it", "change", id="named.open", priority=True),
        bind("up", "move(-1)", "Choose the one above", "choose", id="named.up", shown_as="↑↓"),
        bind("down", "move(1)", "Choose the one below", id="named.down"),
        bind("tab", "other_list", "The game's other list", id="named.other"),
        Binding("pageup", f"move(-{PAGE})"),
        Binding("pagedown", f"move({PAGE})"),
        Binding("home", "move(-1000)", priority=True),
        Binding("end", "move(1000)", priority=True),
    ]
    FOOTER = ["named.open", "named.up", "named.other", "back", "help"]
    takes_text = True
    name_in_words = "By name"

    def __init__(self) -> None:
        super().__init__()
        self.input = LineInput()
        self.main_widget = self.input
        self.input.passes = "?"
        self.input.max_length = LONGEST_NAME
        self.menu = Menu[str]("")
        self.menu.can_focus = False
        self._lists: list[NamedThings] = []  # the one in view comes first
        self._listed: tuple[object, NamedThings, str] | None = None  # what the menu depends on

    def start(self) -> None:
        self._lists = list(in_use(self.table).values())
        if not self._lists:
            raise Refusal("This game keeps nothing by name.")
        self.input.start("")
        self._listed = None

    def body(self) -> ComposeResult:
        yield Horizontal(OneLine(lambda: span(" Search:", BOLD)), self.input, classes="answer")
        yield self.menu

    def footer_word(self, binding: Binding) -> str:
        if binding.id == "named.other":
            return words.plural(self._lists[1].noun)
        return binding.description

    def hints_for(self, binding_ids: list[str]) -> list[Hint]:
        if len(self._lists) < 2:
            binding_ids = [each for each in binding_ids if each != "named.other"]
        return super().hints_for(binding_ids)

    def update(self) -> None:
        typed = self.input.value
        self.input.gloss(Content() if typed else span("type a name, or anything in its line", DIM))
        wanted = self.table, self._lists[0], typed
        if self._listed == wanted:
            return
        is_new_search = self._listed is None or self._listed[1:] != wanted[1:]
        self._listed = wanted
        self.menu.heading = self._lists[0].title(self.table)
        self.menu.fill(menu_items(named.search(*wanted)), from_top=is_new_search)

    def action_move(self, by: int) -> None:
        self.menu.action_move(by, wraps=False)

    def action_other_list(self) -> None:
        self._lists.append(self._lists.pop(0))

    def action_choose(self) -> None:
        key = self.menu.chosen
        if key is None:
            return
        self.campaign.require_player()
        things = self._lists[0]
        actions = named.actions(self.table, things, key)
        labels = {name: action.label for name, action in actions.items()}
        self.pick(f"{things.name(self.table, key)}:", labels, partial(self.begin, actions))

    def begin(self, actions: dict[str, named.Action], picked: str) -> None:
        action = actions[picked]
        if action.is_complete:
            self.perform(Call(action.procedure, action.texts))
        else:
            launch.open_procedure(self.tracker, action.procedure, action.texts)
