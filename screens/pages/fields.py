"""A page with a form on it: the fields, and help for the one that has the cursor."""

import re
from typing import TYPE_CHECKING

from rich.style import Style

from screens import ink
from screens.editor import Editor
from screens.ink import BOLD, CHOSEN, CURSOR, DIM, ERROR, PLAIN, Line, span
from screens.page import Key, Page
from tracker import words
from tracker.forms.form import Form
from tracker.rules.fields import UNCOUNTED, Choice, Number, Text, Units
from tracker.rules.procedure import FormField

if TYPE_CHECKING:
    from screens.desk import Desk

HELP_LINES = 3


def is_single_choice(blank: FormField) -> bool:
    return isinstance(blank.field, Choice) and not blank.field.many


def meaning(blank: FormField) -> str:
    """What the tracker makes of a field, where that says more than what was typed."""
    if blank.value is None or (isinstance(blank.field, Text) and blank.text):
        return ""
    text = blank.field.write(blank.value)
    if isinstance(blank.field, Units):
        counts = ((blank.options[kind], n) for kind, n in blank.value.items())
        return " + ".join(name if n == UNCOUNTED else f"{name} {n}" for name, n in counts)
    name = blank.options.get(text, text)
    text = (
        name if words.fold(name).startswith(words.fold(text)) or name == text else f"{text}: {name}"
    )
    return "" if text == blank.text else text


class FieldsPage(Page):
    is_form = True

    def __init__(self, desk: "Desk", form: Form) -> None:
        super().__init__(desk)
        self.form, self.title = form, form.title
        self.arrive()

    def apply(self) -> None:
        raise NotImplementedError

    def arrive(self) -> None:
        """Takes up the field with the cursor. Typing replaces a word, number or suggestion."""
        blank = self.form.current
        self.editor = Editor(blank.text if blank else "")
        self.replacing = blank is not None and (
            is_single_choice(blank) or type(blank.field) is Number or self.form.is_suggested(blank)
        )

    def take(self, key: str) -> bool:
        blank = self.form.current
        if key == "enter":
            ready = self.form.enter()
            self.arrive()
            if ready:
                self.apply()
        elif key in ("down", "tab", "up", "shift+tab"):
            self.form.move(1 if key in ("down", "tab") else -1)
            self.arrive()
        elif blank and key in ("left", "right") and is_single_choice(blank):
            self.form.cycle(1 if key == "right" else -1)
            self.arrive()
        elif key == "backspace" and not self.editor.text and self.form.step_back():
            self.arrive()
        elif blank and (key != "?" or isinstance(blank.field, Text)):
            editor = Editor() if self.replacing and len(key) == 1 else self.editor
            if not editor.press(key):
                return False
            self.editor, self.replacing = editor, False
            self.form.write(editor.text)
        else:
            return False
        return True

    def paste(self, text: str) -> None:
        self.editor.insert(text)
        self.form.write(self.editor.text)

    def bindings(self) -> list[Key]:
        return [key for key in super().bindings() if key.key != "q"]

    def hints(self) -> list[tuple[str, str]]:
        blank = self.form.current
        choose = [("←→", "choose")] if blank and is_single_choice(blank) else []
        enter = "next field" if self.form.next_stop() else self.form.last_step()
        return [("enter", enter), ("↑↓", "field"), *choose, *super().hints()]

    def messages(self) -> list[tuple[str, Style]]:
        alarm = [(f"✗ {self.form.alarm}", ERROR)] if self.form.alarm else []
        return super().messages() + alarm

    def fields(self, width: int, most_rows: int) -> list[Line]:
        blanks, current = self.form.blanks(), self.form.current
        if current is None:
            return ink.box(self.title, [[span(" Enter applies it.")]], width, 3)
        label_width = min(26, max(len(blank.field.label) for blank in blanks))
        at = [blank.key for blank in blanks].index(current.key)
        top = max(0, min(at + 2, len(blanks)) - most_rows)
        shown = range(top, min(len(blanks), top + most_rows))
        rows = [self.row(blanks[n], n == at, label_width, width - 2) for n in shown]
        rows += ink.inset(ink.tall(self.guidance(current, width - 4), HELP_LINES))
        return ink.box(
            self.form.title, rows, width, len(rows) + 2, ink.place_note(shown, len(blanks))
        )

    def row(self, blank: FormField, here: bool, label_width: int, width: int) -> Line:
        optional = not (blank.required or blank.field.stop or blank.text)
        label = span(blank.field.label, BOLD if here else DIM if optional else PLAIN)
        line = [span("▶ " if here else "  ", BOLD), *ink.fit([label], label_width), span("  ")]
        if here and not blank.text and (default := meaning(blank)):
            return [*line, span(default[0], CURSOR), span(default[1:], DIM)]
        if here:
            line += self.editor.draw(width - label_width - 5)
        else:
            line.append(span(blank.text[:width], ERROR if blank.problem else PLAIN))
            line.append(span(" ✗" * bool(blank.problem), ERROR))
        return [*line, span(f"{'  → ' * bool(blank.text and meaning(blank))}{meaning(blank)}", DIM)]

    def guidance(self, blank: FormField, width: int) -> list[Line]:
        """The field's help, and the words that could follow from what is typed."""
        parts = (part for part in (blank.field.help, blank.field.hint()) if part)
        text = " ".join(words.sentence(part[0].upper() + part[1:]) for part in parts)
        lines = ink.wrap(text, width, DIM)
        stem = re.split(r"[\s,+:\d]", blank.text)[-1] if not is_single_choice(blank) else blank.text
        chosen = "" if blank.value is None else blank.field.write(blank.value)
        found = words.matches("" if self.replacing else stem, blank.options) or blank.options
        items = [
            [span(f"[{key}]", CHOSEN) if key == chosen else span(key)]
            + [span(f" {blank.options[key]}", DIM)] * key.isdigit() * (blank.options[key] != key)
            for key in found
        ]
        options = ink.flow(items, width)
        lines = lines[: HELP_LINES - bool(options)] + options
        if len(lines) > HELP_LINES:
            lines[HELP_LINES - 1] = ink.spread(lines[HELP_LINES - 1], [span("…", DIM)], width)
        return [[], *lines] if len(lines) < HELP_LINES else lines
