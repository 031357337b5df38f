"""What every screen has: a title at the top, and its messages and keys at the foot."""

from typing import TYPE_CHECKING, cast

from textual.content import Content

from screens.text import styled
from screens.widgets.lines import Lines

if TYPE_CHECKING:
    from screens.shell.base import TrackerScreen

NARROWEST = 40
LOWEST = 12
MOST_MESSAGE_LINES = 5


class Bar(Lines):
    @property
    def owner(self) -> "TrackerScreen":
        return cast("TrackerScreen", self.screen)

    def told(self, width: int, height: int) -> list[Content]:
        lines = []
        for notice in self.owner.messages():
            lines += styled.wrap(notice.text, width, notice.style, indent=2)
        return styled.at_most(lines, max(MOST_MESSAGE_LINES, height // 3), width)

    def keys(self, width: int) -> Content:
        """Where there is no room for all, the first and the last two stay."""
        hints = [styled.key_hint(key, does) for key, does in self.owner.hints()]
        while len(hints) > 2 and styled.join(hints).cell_length > width:
            del hints[-3]
        return styled.join(hints)


class TitleBar(Bar):
    """In a window that is too small, it covers the screen and says so."""

    def draw(self, width: int, height: int) -> list[Content]:
        if self.app.size.width < NARROWEST or self.app.size.height < LOWEST:
            said = f"Too small: the tracker needs {NARROWEST}x{LOWEST}, and is best at 80x24."
            return styled.wrap(said, width)
        return [self.owner.heading(width)]


class Foot(Bar):
    """The messages, over one line of the screen's keys."""

    def draw(self, width: int, height: int) -> list[Content]:
        return [*self.told(width, height), self.keys(width)]
