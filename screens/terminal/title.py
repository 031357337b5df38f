"""The window's title, which shows whose turn it is while the window is in the background."""

import os
from collections.abc import Callable

from screens.text.glyphs import POOR_FONTS, is_unicode, plainly
from screens.text.safe import steady
from tracker.campaigns.campaign import Campaign
from tracker.views import turn

APP = "Play Tracker"
LONGEST = 160  # characters
SAVE_TITLE = "\x1b[22;2t"
RESTORE_TITLE = "\x1b]2;\x1b\\\x1b[23;2t"  # emptied first, for terminals that cannot restore it


class WindowTitle:
    """A driver's hold on the title, which it sets only while the app has the terminal."""

    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write
        self._wanted = ""
        self._has_terminal = False
        self._is_old_one_kept = False

    def set(self, title: str) -> None:
        if title != self._wanted:
            self._wanted = title
            self._send()

    def take(self) -> None:
        self._has_terminal = True
        self._send()

    def give_back(self) -> None:
        self._has_terminal = False
        if self._is_old_one_kept:
            self._is_old_one_kept = False
            self._write(RESTORE_TITLE)

    def _send(self) -> None:
        if not (self._has_terminal and self._wanted and has_title()):
            return
        if not self._is_old_one_kept:
            self._is_old_one_kept = True
            self._write(SAVE_TITLE)
        self._write(setting_title(self._wanted))


def has_title() -> bool:
    """A plain console has none, and might print the sequences."""
    return not os.environ.get("TERM", "").startswith(POOR_FONTS)


def title_of(campaign: Campaign | None) -> str:
    """What matters most comes first, since a tab shows only the start."""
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


def setting_title(title: str) -> str:
    """No character of the title can end the sequence."""
    shown = steady(title[:LONGEST])
    return f"\x1b]2;{shown if is_unicode() else plainly(shown)}\x1b\\"
