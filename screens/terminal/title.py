"""The window's title, which shows whose turn it is while the window is in the background."""

from collections.abc import Callable

from screens.text.glyphs import is_basic_terminal, is_unicode, plainly
from screens.text.safe import steady
from tracker.campaigns.campaign import Campaign
from tracker.views import turn

APP = "Play Tracker"
LONGEST = 160  # characters
SAVE_TITLE = "\x1b[22;2t"
RESTORE_TITLE = "\x1b]2;\x1b\\\x1b[23;2t"  # emptied first, for terminals that cannot restore it


class WindowTitle:
    """Sets the window's title while the app has the terminal, and restores it afterwards."""

    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write
        self._wanted = ""
        self._has_terminal = False
        self._has_saved_title = False

    def set(self, title: str) -> None:
        if title != self._wanted:
            self._wanted = title
            self._send()

    def take(self) -> None:
        self._has_terminal = True
        self._send()

    def give_back(self) -> None:
        self._has_terminal = False
        if self._has_saved_title:
            self._has_saved_title = False
            self._write(RESTORE_TITLE)

    def _send(self) -> None:
        if not (self._has_terminal and self._wanted):
            return
        if is_basic_terminal():  # it has no title, and might print the sequences
            return
        if not self._has_saved_title:
            self._has_saved_title = True
            self._write(SAVE_TITLE)
        self._write(title_sequence(self._wanted))


def title_of(campaign: Campaign | None) -> str:
    """Return the title. Whose turn it is comes first, since a tab shows only the start."""
    if campaign is None:
        return APP
    table = campaign.view
    if table.finished:
        lead = "Game over"
    elif own := turn.own_awaited(campaign):
        lead = f"▶ Your turn: {turn.call(campaign, own)}"
    else:
        lead = turn.who_acts(campaign) or table.step.name
    return f"{lead} · {campaign.name} · {APP}"


def title_sequence(title: str) -> str:
    """Return the escape sequence that sets the title, with control characters taken out."""
    shown = steady(title[:LONGEST])
    return f"\x1b]2;{shown if is_unicode() else plainly(shown)}\x1b\\"
