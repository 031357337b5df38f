"""A form's fields as rows, with the Input laid over the one that has the cursor."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from textual.app import ComposeResult
from textual.content import Content

from screens.text import styled
from screens.text.styled import BOLD, DIM, ERROR, PLAIN, span
from screens.widgets.line_input import DOTS, LineInput
from screens.widgets.lines import Framed
from screens.widgets.pane import Drawing
from tracker import words
from tracker.forms.form import Form
from tracker.rules.fields import Choice, Text
from tracker.rules.procedure import WIDEST_LABEL, FormField

HELP_LINES = 3
LINES_FOR_NAMES = 6
LONGEST_SHOWN = 200  # characters of a field's text
PICKED = "reverse"
WORD = re.compile(r"[^\s:+]+")

F = TypeVar("F", bound=Form)


def is_single_choice(field: FormField) -> bool:
    return isinstance(field.field, Choice) and not field.field.many


def lists_names(field: FormField | None) -> bool:
    return field is not None and isinstance(field.field, Choice) and field.field.lists_names


def option_name(field: FormField, key: str) -> str:
    """Name an option, and the player behind it if it is a faction: "Red (Ann)"."""
    name = field.options.get(key, key)
    return f"{name} ({person})" if (person := field.player(key)) else name


def meaning(field: FormField) -> str:
    """Say how the tracker reads a field, if that adds anything to what was typed."""
    if field.value is None or (isinstance(field.field, Text) and field.text and not field.reading):
        return ""
    if field.reading and field.text == field.field.write(field.value):
        return ""  # a force that is spelt out in full
    said = in_words(field)
    is_as_typed = WORD.findall(said.casefold()) == WORD.findall(field.text.casefold())
    return "" if is_as_typed else said


def in_words(field: FormField) -> str:
    if field.reading:
        return field.reading
    if isinstance(field.field, Choice) and isinstance(field.value, list):
        return ", ".join(option_name(field, key) for key in field.value)
    written = field.field.write(field.value)
    name = option_name(field, written)
    says_it_all = words.fold(name).startswith(words.fold(written)) or lists_names(field)
    return name if says_it_all or written == field.text else f"{written}: {name}"


def readable(field: FormField) -> str:
    """Return a field's text, or words in place of a force that is spelt as in a command."""
    is_spelt_out = field.reading and field.text == field.field.write(field.value)
    return field.reading if is_spelt_out else field.text


def gloss(field: FormField) -> Content:
    """Draw a field's meaning. A default is in angle marks, since some terminals have no dim."""
    said = meaning(field)
    if not said:
        return styled.BLANK
    return span(f" → {said}" if field.text else f"‹{said}›", DIM)


def guidance(field: FormField, width: int, height: int, is_replaced: bool = False) -> list[Content]:
    """Draw a field's help, and the options that match what is typed."""
    hint = field.field.hint()
    if field.field.help and hint[:1].isdigit():  # a bare range would read as part of the help
        hint = f"Type {hint}"
    parts = (part for part in (field.field.help, hint) if part)
    about = " ".join(words.sentence(part[0].upper() + part[1:]) for part in parts)
    stem = field.text if is_single_choice(field) else re.split(r"[\s,+:\d]", field.text)[-1]
    found = words.matches("" if is_replaced else stem, field.options) or field.options
    options = styled.flow((option(field, key, explained=True) for key in found), width)
    if len(options) > max(1, height - bool(about)):
        options = styled.flow((option(field, key, explained=False) for key in found), width)
    room = height - 1 if options else height
    lines = styled.at_most(styled.wrap(about, width, DIM), room, width) + options
    return styled.at_most(lines, height, width)


def option(field: FormField, key: str, explained: bool) -> Content:
    """Draw the word to type for an option. If `explained`, add a name that says more."""
    is_picked = field.value is not None and field.field.write(field.value) == key
    name = field.options[key]
    if lists_names(field):
        return span(f"[{name}]", PICKED) if is_picked else span(name)
    shown = span(f"[{key}]", PICKED) if is_picked else span(key)
    says_more = words.fold(name) != words.fold(key)
    if explained and (person := field.player(key)):
        return styled.line(shown, span(f" ({person})", DIM))
    is_needed = key.isdigit() or (field.field.unseen and not words.fold(name).startswith(key))
    if says_more and (explained or is_needed):
        return styled.line(shown, span(f" ({name})", DIM))
    return shown


class FieldRows(Drawing[F]):
    """A row for each field, over the help for the current one."""

    def __init__(
        self,
        form: Callable[[], F],
        entry: LineInput,
        room_below: int = 0,
        is_unseen: Callable[[FormField], bool] = lambda field: False,
    ) -> None:
        """`room_below` is how many of the window's lines it leaves for everything else."""
        super().__init__(form)
        self.entry = entry
        self.room_below = room_below
        self.is_unseen = is_unseen

    def draw(self, width: int, height: int) -> list[Content]:
        current = self.data.current
        if current is None:
            return [span(self.data.in_place_of_fields())]
        fields = self.data.fields_in_view()
        label_width = self.label_width(width)
        rows = [self.row(fields[at], current, label_width) for at in self.in_view(height)]
        help_lines = self.help_lines(height)
        is_replaced = not self.entry.selection.is_empty
        if self.is_unseen(current):
            current = replace(current, text="", value=None)
        guide = guidance(current, width, help_lines, is_replaced)
        if len(guide) < help_lines:
            guide.insert(0, styled.BLANK)
        return rows + guide + [styled.BLANK] * (help_lines - len(guide))

    def help_lines(self, height: int) -> int:
        if height > 20 and lists_names(self.data.current):
            spare = height - self.room_below - 2 - len(self.data.fields_in_view())
            return spare if HELP_LINES < spare < LINES_FOR_NAMES else LINES_FOR_NAMES
        return HELP_LINES if height > 14 else HELP_LINES - 1

    def label_width(self, width: int) -> int:
        longest = max(len(field.field.label) for field in self.data.fields_in_view())
        return min(longest, WIDEST_LABEL, width - 16)

    def in_view(self, height: int) -> range:
        """Return the rows to show: up to the cursor's, and the one after it if there is room."""
        count = len(self.data.fields_in_view())
        most = max(2, height - self.room_below - self.help_lines(height) - 2)
        top = max(0, min(self.data.place() + 2, count) - most)
        return range(top, min(count, top + most))

    def after_caret(self, field: FormField) -> Content:
        if self.is_unseen(field):
            return span("hidden as you type", DIM)
        return gloss(field)

    def row(self, field: FormField, current: FormField, label_width: int) -> Content:
        if field.key == current.key:
            return styled.line(
                span("▶ ", BOLD), styled.fit(span(field.field.label, BOLD), label_width)
            )
        is_optional = not (field.required or field.field.stop or field.text)
        label = styled.fit(span(field.field.label, DIM if is_optional else PLAIN), label_width)
        if self.is_unseen(field):
            return styled.line("  ", label, "  ", DOTS if field.text else "")
        if is_single_choice(field) and field.text in field.options:
            return styled.line("  ", label, "  ", span(option_name(field, field.text)))
        shown = readable(field)[:LONGEST_SHOWN]
        typed = span(f"{shown} ✗", ERROR) if field.problem else span(shown)
        return styled.line("  ", label, "  ", typed, " ", gloss(field))


class FieldTable(Framed):
    """The rows in a frame, with the input laid over the current one."""

    def __init__(self, rows: FieldRows[Any]) -> None:
        super().__init__(classes="panel")
        self.rows = rows

    def compose(self) -> ComposeResult:
        yield self.rows
        yield self.rows.entry

    def on_resize(self) -> None:
        self.place_input()

    def place_input(self) -> None:
        """Move the Input to the current field's row. The screen calls this in its `update`."""
        form = self.rows.data
        entry = self.rows.entry
        width = self.size.width or self.app.size.width - 4
        if form.current is None:
            self.caption(form.title)
            entry.gloss(styled.BLANK)
            entry.styles.offset = (width - 1, 0)
            entry.styles.width = 1
            return
        shown = self.rows.in_view(self.app.size.height)
        self.caption(form.title, styled.place_note(shown, len(form.fields_in_view())))
        left = self.rows.label_width(width) + 4
        entry.is_unseen = self.rows.is_unseen(form.current)
        entry.gloss(self.rows.after_caret(form.current))
        entry.styles.offset = (left, form.place() - shown.start)
        entry.styles.width = max(1, width - left)
