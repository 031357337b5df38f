"""What every screen has: a title at the top, and its messages and keys at the foot."""

from collections.abc import Callable

from textual.content import Content

from screens.text import styled
from screens.text.notices import Notice
from screens.widgets.binding import Hint
from screens.widgets.lines import Lines

NARROWEST = 40
LOWEST = 12
MOST_MESSAGE_LINES = 5


def message_lines(notices: list[Notice], width: int, window_height: int) -> list[Content]:
    lines = []
    for notice in notices:
        lines += styled.wrap(notice.text, width, notice.style, indent=2)
    return styled.at_most(lines, max(MOST_MESSAGE_LINES, window_height // 3), width)


def hint_line(hints: list[Hint], width: int) -> Content:
    """Join the hints that fit. The first and the last two are the last to be dropped."""
    shown = [styled.key_hint(key, does) for key, does in hints]
    while len(shown) > 2 and styled.join(shown).cell_length > width:
        del shown[-3]
    return styled.join(shown)


class TitleBar(Lines):
    """The top line. In a window that is too small, it covers the screen and says so."""

    def __init__(self, heading: Callable[[int], Content]) -> None:
        super().__init__()
        self.heading = heading

    def draw(self, width: int, height: int) -> list[Content]:
        if self.app.size.width < NARROWEST or self.app.size.height < LOWEST:
            said = f"Too small: the tracker needs {NARROWEST}x{LOWEST}, and is best at 80x24."
            return styled.wrap(said, width)
        return [self.heading(width)]


class Foot(Lines):
    """The messages, over one line of the screen's keys."""

    def __init__(self, messages: Callable[[], list[Notice]], hints: Callable[[], list[Hint]]):
        super().__init__()
        self.messages = messages
        self.hints = hints

    def draw(self, width: int, height: int) -> list[Content]:
        return [*message_lines(self.messages(), width, height), hint_line(self.hints(), width)]
