"""A line of text in which one figure at a time can be chosen, and typed over."""

from collections.abc import Sequence

from textual import events
from textual.widgets.input import Selection

from screens.widgets.line_input import LineInput

SEPARATORS = (",", "+", "/", " ")


class FigureInput(LineInput):
    """An input whose Left and Right go from number to number, until the text is changed."""

    def __init__(self) -> None:
        super().__init__()
        self._figures: list[Selection] = []
        self._figures_of = ""  # the text that they are in

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Leave a space to the screen, unless it comes inside an answer."""
        if key == "space" and self.selected_text == self.value:
            return False
        return super().check_consume_key(key, character)

    def choose_among(self, figures: Sequence[tuple[int, int]]) -> None:
        """Set the spans that the arrows select, starting on the last.

        The first is the whole text.
        """
        self._figures_of = self.value
        self._figures = []
        if figures:
            spans = dict.fromkeys([(0, len(self.value)), *figures])
            self._figures = [Selection(end, start) for start, end in spans]  # the cursor is on it
            self.selection = self._figures[-1]

    @property
    def is_on_figure(self) -> bool:
        return self.value == self._figures_of and self.selection in self._figures

    def _step(self, by: int) -> None:
        at = max(0, self._figures.index(self.selection) + by)
        if at < len(self._figures):
            self.selection = self._figures[at]
        else:
            self.selection = Selection.cursor(len(self.value))

    def action_cursor_left(self, select: bool = False) -> None:
        if self.is_on_figure and not select:
            self._step(-1)
        else:
            super().action_cursor_left(select)

    def action_cursor_right(self, select: bool = False) -> None:
        if self.is_on_figure and not select:
            self._step(1)
        else:
            super().action_cursor_right(select)

    def action_home(self, select: bool = False) -> None:
        if self.is_on_figure and not select:
            whole, *figures = self._figures
            self.selection = figures[0] if figures else whole
        else:
            super().action_home(select)

    def on_key(self, event: events.Key) -> None:
        """Make a separator add to the text, and not replace the selected number."""
        if self.is_on_figure and event.character in SEPARATORS:
            self.selection = Selection.cursor(max(self.selection))
