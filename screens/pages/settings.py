"""Picks the theme, and changes any key."""

from collections.abc import Callable, Iterator
from functools import partial
from string import ascii_letters

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content

from screens.shell import keymap
from screens.shell.base import TrackerScreen
from screens.shell.keymap import Action
from screens.shell.keys import key_called, key_name
from screens.shell.prompts import Prompt
from screens.shell.title_bar import title_bar
from screens.shell.user_settings import THEME_NAMES
from screens.text import styled
from screens.text.styled import BOLD, DIM, ERROR, GOOD, KEY, WARNING, span
from screens.text.themes import DARK
from screens.widgets.binding import bind
from screens.widgets.menu import Item, Menu
from screens.widgets.pane import Pane
from tracker import words
from tracker.errors import Refusal

ABOUT_THEMES = {
    "terminal": "The terminal's own colours",
    "dark": "Light on dark",
    "light": "Dark on light",
}
GROUPS = {  # by how their ids start; any other group is named for that word
    "": "Keys: general",
    "track": "Choosing a track",
    "list": "Lists",
    "reader": "Reading",
    "page": "Reading",
    "form": "Forms",
    "prompt": "Questions",
}
KEYS_WIDTH = len("shift+tab")


class SettingsScreen(TrackerScreen):
    BINDINGS = [
        bind("enter", "change", "Use the theme, or change the key", "change", id="settings.change"),
        bind("x", "put_back", "Reset the chosen key", "reset", id="settings.put-back"),
        bind("X", "put_all_back", "Reset all keys", "reset all", id="settings.put-all-back"),
        bind("slash", "search", "Search", "search", id="search"),
    ]
    FOOTER = ["settings.change", "settings.put-back", "search", "settings.put-all-back"]
    FOOTER += ["back", "help"]
    name_in_words = "Settings"

    def __init__(self) -> None:
        super().__init__()
        self.user_settings = self.tracker.user_settings
        self.menu: Menu[Action | str] = Menu("Settings")  # a text is a theme's name
        self.main_widget = self.menu
        self.search = ""

    def start(self) -> None:
        self.holds_typing = self.tracker.front.holds_typing
        self.look_for("")
        self.menu.choose(self.app.theme)
        if self.user_settings.fault:
            self.tracker.notices.warn(self.user_settings.fault)

    def body(self) -> ComposeResult:
        yield Horizontal(
            self.menu, AboutSetting(lambda: (self.menu.chosen, self.user_settings.keys))
        )

    def heading(self, width: int) -> Content:
        play = self.tracker.play
        return title_bar(play, width) if play else super().heading(width)

    def footer_word(self, binding: Binding) -> str:
        is_theme = binding.id == "settings.change" and isinstance(self.menu.chosen, str)
        return "use" if is_theme else binding.description

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        chosen = self.menu.chosen
        if action == "put_back":
            return isinstance(chosen, Action) and chosen.id in self.user_settings.keys
        if action == "put_all_back":
            return bool(self.user_settings.keys)
        return action != "settings"

    # The list

    def items(self) -> Iterator[Item[Action | str]]:
        if not self.search:
            yield Item(span("Theme", BOLD))
            for name in THEME_NAMES:
                mark = "●" if name == self.app.theme else "○"
                yield Item(span(f"{mark} {name.capitalize()}"), name)
        groups: dict[str, list[Action]] = {name: [] for name in GROUPS.values()}
        for action in sorted(keymap.actions().values(), key=id_start):
            start = id_start(action)
            group = GROUPS.get(start) or words.title(start)
            if self.is_found(action, group):
                groups.setdefault(group, []).append(action)
        for group, actions in groups.items():
            if actions:
                yield Item(span(group, BOLD))
            for action in actions:
                yield Item(self.row(action), action)

    def is_found(self, action: Action, group: str) -> bool:
        """Whether an action matches the search. A search for one character finds that key."""
        if len(self.search) == 1:
            return key_called(self.search) in action.keys(self.user_settings.keys)
        return words.fold(self.search) in words.fold(f"{group} {action.id} {action.does}")

    def row(self, action: Action) -> Content:
        key = key_name(action.keys(self.user_settings.keys)[0])
        mark = "*" if action.id in self.user_settings.keys else " "
        return styled.line(span(f"{key:<{KEYS_WIDTH}}", KEY), mark, action.does)

    def fill(self, from_top: bool = False) -> None:
        title = "Settings, until you quit" if self.user_settings.is_guest else "Settings"
        self.menu.heading = f"Search: {self.search}" if self.search else title
        self.menu.fill(list(self.items()) or [Item(span("No key matches.", DIM))], from_top)

    def look_for(self, typed: str) -> None:
        self.search = typed.strip()
        self.fill(from_top=True)

    # Actions

    def action_search(self) -> None:
        self.ask("Find a key:", self.look_for, does="find")

    def action_change(self) -> None:
        chosen = self.menu.chosen
        if isinstance(chosen, str):
            self.user_settings.set_theme(chosen)
            self.fill()
        elif chosen:
            question = f'Press the new key for "{chosen.does}".'
            prompt = self.tracker.kept(PressKey)
            prompt.start(question, partial(self.give, chosen))
            self.tracker.open(prompt)

    def give(self, action: Action, key: str) -> None:
        if [key] == action.usual:
            self.put_back(action)
            return
        if reason := keymap.obstacle(action, key, self.user_settings.keys):
            raise Refusal(f"Not {key_name(key)}, which {reason}.")
        self.set_keys(self.user_settings.keys | {action.id: key}, f"{action.does}: {key_name(key)}")

    def action_put_back(self) -> None:
        if isinstance(self.menu.chosen, Action):
            self.put_back(self.menu.chosen)

    def put_back(self, action: Action) -> None:
        others = {each: key for each, key in self.user_settings.keys.items() if each != action.id}
        for key in action.usual:
            if reason := keymap.obstacle(action, key, others):
                raise Refusal(f"Not yet: {key_name(key)} {reason}. Change that first.")
        self.set_keys(others, f"{action.does}: {names(action.usual)}")

    def action_put_all_back(self) -> None:
        changed = words.count(len(self.user_settings.keys), "changed key")
        self.confirm(f"Reset {changed}?", partial(self.set_keys, {}, "No key has been changed."))

    def set_keys(self, keys: dict[str, str], said: str) -> None:
        self.tracker.notices.tell(said)
        self.user_settings.set_keys(keys)
        self.fill()


def id_start(action: Action) -> str:
    return action.id.rpartition(".")[0]


def names(keys: list[str]) -> str:
    return " ".join(map(key_name, keys))


class AboutSetting(Pane[tuple[Action | str | None, dict[str, str]]]):
    """Describes a theme or a key, given the keys that the user has changed."""

    def draw(self, width: int, height: int) -> list[Content]:
        chosen, changed = self.data
        if isinstance(chosen, str):
            self.caption(chosen.capitalize())
            parts = [styled.wrap(f"{ABOUT_THEMES[chosen]}.", width), *self.sample(width)]
        elif chosen:
            self.caption("Key")
            parts = self.about_key(chosen, changed, width)
        else:
            self.caption("")
            parts = []
        return styled.at_most(styled.paragraphs(parts), height, width)

    def sample(self, width: int) -> list[list[Content]]:
        colors = [name for name in DARK.variables if name.startswith("faction-")]
        tints = [span(f"■ {name.removeprefix('faction-'):<6}", f"${name}") for name in colors]
        notices = [span("✓ Done", GOOD), span("! A warning", WARNING), span("✗ Refused", ERROR)]
        return [[span("The theme in use:", DIM), *styled.flow(tints, width)], notices]

    def about_key(self, action: Action, changed: dict[str, str], width: int) -> list[list[Content]]:
        facts = [
            styled.line(span("Now:     ", DIM), span(names(action.keys(changed)), KEY)),
            styled.line(span("Default: ", DIM), names(action.usual)),
            styled.line(span("Id:      ", DIM), action.id),
        ]
        free = [each for each in ascii_letters if not keymap.obstacle(action, each, changed)]
        said = f"Letters that are free: {' '.join(free)}" if free else "It cannot be a letter."
        return [styled.wrap(action.does, width, BOLD), facts, styled.wrap(said, width)]


class PressKey(Prompt):
    """Asks for one key, and stays open until a key is accepted or it is cancelled."""

    def start(self, question: str, then: Callable[[str], object]) -> None:
        self.question = question
        self.then = then

    def on_key(self, event: events.Key) -> None:
        if event.key in self.active_bindings:
            return
        event.stop()
        self.tracker.notices.passing = []  # any layout's letters will do here
        with self.tracker.guard():
            if key_called(event.key) is None:
                raise Refusal("Not every terminal can send that key.")
            self.then(event.key)
            self.tracker.back()
