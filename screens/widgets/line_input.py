"""Textual's Input, with a shell's editing keys and room for a gloss after the text."""

import re

from rich.cells import cell_len
from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Offset
from textual.reactive import reactive
from textual.strip import Strip
from textual.widgets import Input

from screens.text import styled
from screens.text.safe import harmless, is_text
from screens.widgets.lines import segments_of

LONGEST = 8001  # one more than any command, so that the refusal comes with its reason
DOTS = "••••"  # for any text that is typed unseen, so as not to tell its length
NEXT_WORD = re.compile(r"\W*\w*")


class LineInput(Input, inherit_bindings=False):
    """An input that leaves Up, Down and the page keys to its screen."""

    BINDINGS = [
        Binding("alt+backspace,ctrl+backspace", "delete_left_word"),
        Binding("alt+d,alt+delete,ctrl+delete", "delete_to_word_end"),
        Binding("alt+b,alt+left", "cursor_left_word"),
        Binding("alt+f,alt+right,ctrl+right", "to_word_end"),
        Binding("ctrl+b", "cursor_left"),
        Binding("ctrl+f", "cursor_right"),
        Binding("ctrl+w", "delete_to_space"),
        Binding("ctrl+u", "empty"),
        *Input.BINDINGS,  # last, so that those above come first for the same key
    ]

    is_unseen = reactive(False)

    def __init__(self) -> None:
        super().__init__(select_on_focus=False, max_length=LONGEST)
        self.cursor_blink = False
        self.passes = ""  # characters that are the screen's keys here, and no text
        self._gloss = styled.BLANK

    def start(self, value: str, replacing: bool = False) -> None:
        """Set the text without a Changed message. If `replacing`, select it all."""
        with self.prevent(Input.Changed):
            self.value = value
        self.cursor_position = len(value)
        if replacing:
            self.select_all()

    def gloss(self, content: Content) -> None:
        """Show this after what is typed."""
        if not content.is_same(self._gloss):
            self._gloss = content
            self.refresh()

    @property
    def cursor_screen_offset(self) -> Offset:
        """The caret's place on the screen.

        Textual's is one column too far at the end of the text.
        """
        if self.is_unseen:
            return self.content_region.offset + Offset(len(self._dots()), 0)
        x, y = super().cursor_screen_offset
        if self.cursor_at_end:
            x -= 1
        return Offset(min(x, self.content_region.right - 1), y)  # it may not have scrolled yet

    def on_resize(self) -> None:
        """Scroll the caret into view, which Textual does only when the caret moves."""
        caret = cell_len(self.value[: self.cursor_position])
        self.scroll_to(
            x=max(0, caret + 2 - self.size.width), animate=False, force=True, immediate=True
        )

    def action_empty(self) -> None:
        self.clear()

    def _word_end(self) -> int:
        """Find the end of the next word, as a shell does. Textual goes on to the word after it."""
        word = NEXT_WORD.match(self.value, self.cursor_position)
        return word.end() if word else len(self.value)

    def action_to_word_end(self) -> None:
        self.cursor_position = self._word_end()

    def action_delete_to_word_end(self) -> None:
        self.delete(self.cursor_position, self._word_end())

    def action_delete_to_space(self) -> None:
        if not self.selection.is_empty:
            self.delete_selection()
            return
        before = self.value[: self.cursor_position].rstrip()
        self.delete(before.rfind(" ") + 1, self.cursor_position)

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return not self._is_passed(character) and super().check_consume_key(key, character)

    def _is_passed(self, character: str | None) -> bool:
        return character is not None and character in self.passes

    def on_key(self, event: events.Key) -> None:
        character = event.character
        if self._is_passed(character):
            event.prevent_default()
        elif character and is_text(character) and not event.is_printable:  # Input would drop it
            event.stop()
            self.replace(character, *self.selection)

    def on_paste(self, event: events.Paste) -> None:
        """Paste the text as one line."""
        event.prevent_default()
        event.stop()
        pasted = harmless(" ".join(event.text.splitlines())[: LONGEST - len(self.value)])
        self.replace(pasted, *self.selection)

    def _dots(self) -> str:
        return DOTS if self.value else ""

    def render_line(self, y: int) -> Strip:
        if self.is_unseen:
            shown = styled.line(self._dots(), styled.span(" ", "reverse"), " ", self._gloss)
            return Strip(segments_of(styled.fit(shown, self.size.width), self.visual_style))
        typed = super().render_line(y)
        used = styled.span(self.value).cell_length + 1
        room = self.size.width - used
        if not self._gloss or room < 2:
            return typed
        gloss = Strip(segments_of(styled.fit(self._gloss, room), self.visual_style))
        return Strip.join([typed.crop(0, used), gloss])
