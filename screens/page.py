"""A page fills the terminal: a title bar, its body, any message or prompt, and its keys.

Pages are plain objects that handle each key to the end before the next arrives, so keys typed
ahead over a slow line always reach the field that they were meant for.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rich.style import Style

from screens import ink
from screens.ink import BOLD, ERROR, Line, span
from screens.prompts import Prompt

if TYPE_CHECKING:
    from screens.desk import Desk

KEY_NAMES = {" ": "space", "escape": "esc"}
MOST_MESSAGE_LINES = 5


@dataclass
class Key:
    key: str
    does: str
    action: Callable[[], object]
    hint: str = ""  # its words in the footer; none keeps it to the help page


class Page:
    title = ""
    _rest = ""
    is_form = is_result = False

    def __init__(self, desk: "Desk") -> None:
        self.desk = desk
        self.prompt: Prompt | None = None

    def bindings(self) -> list[Key]:
        return [
            Key("escape", "Back", self.desk.back, "back"),
            Key("?", "Help", self.desk.help, "help"),
            Key("q", "Quit: everything is saved already", self.desk.quit),
        ]

    def body(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def take(self, key: str) -> bool:
        """Keys that are not in the table, such as arrows and text. True if it used this one."""
        return False

    def shown(self) -> None:
        """Runs whenever the page comes to the front."""

    def hints(self) -> list[tuple[str, str]]:
        return [(KEY_NAMES.get(key.key, key.key), key.hint) for key in self.bindings() if key.hint]

    def heading(self, width: int) -> Line:
        return [span(" Play Tracker", BOLD), span(f" · {self.title}")]

    def ask(self, prompt: Prompt) -> None:
        self.prompt = prompt

    def press(self, key: str) -> None:
        rest, self._rest = self._rest, ""
        if key.isalpha() and len(key) == 1 and rest.startswith(key):
            self._rest = rest[1:]  # the rest of a name that was just picked is no command
        elif prompt := self.prompt:
            try:
                prompt.press(key)
            finally:
                if self.prompt is prompt and (prompt.done or key == "escape"):
                    self.prompt, self._rest = None, prompt.rest * (self.desk.page is self)
        elif not self.take(key) and (bound := [k for k in self.bindings() if k.key == key]):
            bound[0].action()

    def paste(self, text: str) -> None:
        if self.prompt:
            self.prompt.paste(text)

    def messages(self) -> list[tuple[str, Style]]:
        lasting = [(f"✗ {self.desk.lasting}", ERROR)] if self.desk.lasting else []
        return lasting + self.desk.messages

    def draw(self, width: int, height: int) -> list[Line]:
        told = [
            line for text, style in self.messages() for line in ink.wrap(text, width - 2, style, 2)
        ]
        if len(told) > MOST_MESSAGE_LINES:
            told[MOST_MESSAGE_LINES - 1 :] = [[span("  … the log (l) has the rest", ink.DIM)]]
        foot, hints = ink.inset(told), self.hints()
        if self.prompt:
            foot += self.prompt.draw(width)
            hints = [
                (hint.split()[0], hint.partition(" ")[2]) for hint in self.prompt.hints.split(", ")
            ]
        while len(hints) > 2 and sum(len(key) + len(text) + 3 for key, text in hints) > width + 1:
            del hints[-3]
        room = height - 2 - len(foot)
        keys = [span(" "), *ink.join(ink.key_hint(*hint) for hint in hints)]
        return [self.heading(width), *ink.tall(self.body(width, room), room), *foot, keys][-height:]


class ListPage(Page):
    """A page whose arrows choose one row of a list."""

    at = 0

    def count(self) -> int:
        raise NotImplementedError

    def row(self, at: int, width: int) -> Line:
        raise NotImplementedError

    def take(self, key: str) -> bool:
        at = moved(self.at, key, self.count())
        self.at = self.at if at is None else at
        return at is not None

    def listed(self, title: Line | str, width: int, height: int, if_empty: str = "") -> list[Line]:
        count = self.count()
        self.at = max(0, min(self.at, count - 1))
        shown = ink.window(count, self.at, height - 2)
        rows = [ink.marked(self.row(n, width - 5), n == self.at, width - 2) for n in shown]
        rows = rows or [[span(f" {if_empty}", ink.DIM)]]
        return ink.box(title, rows, width, height, ink.place_note(shown, count))


def moved(at: int, key: str, count: int, page: int = 10) -> int | None:
    """Where a key takes the cursor in a list; None if it is not a key that moves it."""
    steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "home": -count, "end": count}
    return max(0, min(count - 1, at + steps[key])) if key in steps else None
