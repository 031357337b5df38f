"""Textual's driver for Windows, with the classic keys and the window's title."""

from functools import cached_property

from textual.drivers.windows_driver import WindowsDriver

from screens.terminal.title import WindowTitle

KITTY_KEYS = ("\x1b[>1u", "\x1b[<u")  # on and off


class ClassicWindowsDriver(WindowsDriver):
    def start_application_mode(self) -> None:
        super().start_application_mode()
        self.title.take()

    def stop_application_mode(self) -> None:
        self.title.give_back()
        super().stop_application_mode()

    @cached_property
    def title(self) -> WindowTitle:
        return WindowTitle(self.write)

    def write(self, data: str) -> None:
        """Write to the terminal, leaving out Textual's request for the kitty keyboard protocol.

        Textual sends it even when its parser is told not to decode that protocol. Escape would
        then arrive as the keys `[27u`, and `u` undoes.
        """
        if data not in KITTY_KEYS:
            super().write(data)
