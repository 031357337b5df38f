"""The things that players call by name, such as fortresses and cards. Typing searches them."""

from functools import partial

from textual.binding import Binding

from screens.shell.forms import launch
from screens.shell.searching import SearchScreen
from screens.text import styled
from screens.text.styled import BOLD, DIM, span
from screens.widgets.binding import Hint, bind
from screens.widgets.menu import Item
from tracker import words
from tracker.commands.language import Call
from tracker.errors import Refusal
from tracker.rules.name_checks import in_use
from tracker.rules.named.things import Group, NamedThings
from tracker.views import named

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


class NamedScreen(SearchScreen[str]):
    BINDINGS = [
        bind("enter", "choose", "Change or correct it", "change", id="named.open", priority=True),
        bind("up", "move(-1)", "Choose the one above", "choose", id="named.up", shown_as="↑↓"),
        bind("down", "move(1)", "Choose the one below", id="named.down"),
        bind("tab", "other_list", "The game's other list", id="named.other"),
    ]
    FOOTER = ["named.open", "named.up", "named.other", "back", "help"]
    name_in_words = "By name"
    what_to_type = "type a name, or anything in its line"

    def __init__(self) -> None:
        super().__init__()
        self._lists: list[NamedThings] = []  # the one in view comes first

    def start(self) -> None:
        self._lists = list(in_use(self.table).values())
        if not self._lists:
            raise Refusal("This game keeps nothing by name.")
        super().start()

    def footer_word(self, binding: Binding) -> str:
        if binding.id == "named.other":
            shown, other, *_ = self._lists
            return "next list" if other.noun == shown.noun else words.plural(other.noun)
        return binding.description

    def hints_for(self, binding_ids: list[str]) -> list[Hint]:
        if len(self._lists) < 2:
            binding_ids = [each for each in binding_ids if each != "named.other"]
        return super().hints_for(binding_ids)

    def items(self, typed: str) -> list[Item[str]]:
        self.menu.heading = self._lists[0].title(self.table)
        return menu_items(named.search(self.table, self._lists[0], typed))

    def action_other_list(self) -> None:
        self._lists.append(self._lists.pop(0))
        self.search_afresh()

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
