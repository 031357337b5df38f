"""Short questions at the foot of a page. While one is open it gets every key."""

from collections.abc import Callable, Mapping
from os.path import commonprefix
from string import ascii_letters, digits

from screens.editor import Editor
from screens.ink import BOLD, DIM, Line, flow, inset, key_hint, length, span, wrap
from tracker import words


class Prompt:
    done = False
    hints = "esc cancel"
    rest = ""  # what a player who typed a whole name, not its one key, would go on with

    def press(self, key: str) -> None:
        raise NotImplementedError

    def paste(self, text: str) -> None:
        """Only a line of text takes a paste: elsewhere its letters would act as keys."""

    def draw(self, width: int) -> list[Line]:
        raise NotImplementedError


class Ask(Prompt):
    """A line of text. If `then` refuses it, the prompt stays open with the text as typed."""

    hints = "enter done, esc cancel"

    def __init__(self, question: str, then: Callable[[str], object], text: str = "") -> None:
        self.question, self.then, self.editor = question, then, Editor(text)

    def press(self, key: str) -> None:
        if key == "enter":
            self.then(self.editor.text)
            self.done = True
        else:
            self.editor.press(key)

    def paste(self, text: str) -> None:
        self.editor.insert(text)

    def draw(self, width: int) -> list[Line]:
        lead = [span(f" {self.question} ", BOLD)]
        return [lead + self.editor.draw(width - length(lead))]


class CommandLine(Ask):
    hints = "enter run, tab complete, ↑↓ earlier commands, esc cancel"

    def __init__(
        self,
        then: Callable[[str], object],
        complete: Callable[[str], list[str]],
        history: list[str],
    ) -> None:
        super().__init__(":", then)
        self.complete, self.history, self.back = complete, history, 0

    def press(self, key: str) -> None:
        text = self.editor.text
        if key == "tab":
            found, last = self.complete(text), text.rpartition(" ")[2]
            word = commonprefix(found)  # noqa: RUF071 (these are words, not paths)
            word = found[0] if found and len(word) <= len(last) else word
            gap = " " * (word in found and not word.endswith("="))
            self.editor = Editor(text.removesuffix(last) + word + gap) if word else self.editor
        elif key in ("up", "down"):
            self.back = max(0, min(len(self.history), self.back + (1 if key == "up" else -1)))
            self.editor = Editor(self.history[-self.back] if self.back else "")
        elif key == "enter" and not text.strip():
            self.done = True
        else:
            super().press(key)

    def draw(self, width: int) -> list[Line]:
        found = ([span(word, DIM)] for word in self.complete(self.editor.text))
        return [*(inset(flow(found, width - 2)[:1]) or [[]]), *super().draw(width)]


class Confirm(Prompt):
    hints = "y yes, n no"

    def __init__(self, question: str, then: Callable[[], object]) -> None:
        self.question, self.then = question, then

    def press(self, key: str) -> None:
        self.done = key.lower() in ("y", "n")
        if key.lower() == "y":
            self.then()

    def draw(self, width: int) -> list[Line]:
        return inset(wrap(self.question, width - 2, BOLD)[:3])


class Pick(Prompt):
    """One key picks one of several things."""

    hints = "one key picks, esc cancel"

    def __init__(self, question: str, names: Mapping[str, str], then: Callable[[str], object]):
        self.question, self.names, self.then = question, names, then
        self.letters = letters_for(names)

    def press(self, key: str) -> None:
        if key in self.letters:
            name = self.names[self.letters[key]].lower()
            self.done, self.rest = True, name[1:] if name.startswith(key) else ""
            self.then(self.letters[key])

    def draw(self, width: int) -> list[Line]:
        items = [key_hint(letter, self.names[key]) for letter, key in self.letters.items()]
        return inset(flow([[span(self.question, BOLD)], *items], width - 2))


def letters_for(names: Mapping[str, str]) -> dict[str, str]:
    """Gives each its initial if that is free, or else another of its letters."""
    chosen: dict[str, str] = {}
    for reach in (1, None):
        for key, name in names.items():
            wanted = (words.fold(name).replace("-", "") + ascii_letters + digits)[:reach]
            free = [c for c in wanted if c.isascii() and c not in chosen.values()]
            if free and key not in chosen:
                chosen[key] = free[0]
    return {chosen[key]: key for key in names if key in chosen}
