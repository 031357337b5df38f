"""Textual's terminal driver, with a reader that survives odd bytes and ends when the line drops."""

import os
import select
import signal
import termios
from contextlib import suppress
from threading import Timer
from time import monotonic

from textual import events, messages
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

from screens.terminal.keyboard import Input, Keyboard

IGNORED = (events.MouseEvent, events.AppBlur, events.AppFocus)
LAST_WORDS = 2.0  # seconds to end in good order, after which the process just ends


class SturdyDriver(LinuxDriver):
    def start_application_mode(self) -> None:
        signal.signal(signal.SIGHUP, lambda *_: self.hang_up())
        signal.signal(signal.SIGTERM, lambda *_: self.leave())
        self._wake = os.pipe()
        super().start_application_mode()  # type: ignore[no-untyped-call]
        if self._writer_thread is None:  # the terminal was gone before we began
            os._exit(1)

    def disable_input(self) -> None:
        os.write(self._wake[1], b".")
        super().disable_input()

    def hang_up(self) -> None:
        """Nobody is there: from now on, output goes nowhere and cannot block."""
        nowhere = os.open(os.devnull, os.O_WRONLY)
        for stream in (1, 2):
            os.dup2(nowhere, stream)
        self.leave()

    def leave(self) -> None:
        """Every entry is whole on disk or absent, so even the abrupt end loses nothing."""
        watchdog = Timer(LAST_WORDS, os._exit, [1])
        watchdog.daemon = True
        watchdog.start()
        with suppress(RuntimeError):
            self.send_message(messages.ExitApp())

    def run_input_thread(self) -> None:
        keyboard = Keyboard()
        while not self.exit_event.is_set():
            sources = [self.fileno, self._wake[0]]
            ready = select.select(sources, [], [], min(60, keyboard.patience()))[0]
            if self._wake[0] in ready:
                os.read(self._wake[0], 64)
                return
            data = b""
            if ready:
                with suppress(OSError, termios.error):
                    data = os.read(self.fileno, 2**16)
                if not data:
                    self.hang_up()
                    return
            for typed in keyboard.feed(data, monotonic()):
                self.pass_on(typed)

    def pass_on(self, typed: Input) -> None:
        if typed.kind == "paste":
            self.send_message(events.Paste(typed.text))
        elif typed.kind == "named":
            self.send_message(events.Key(typed.text, None))
        else:
            found = list(XTermParser().feed(typed.text))
            # The parser spells out a sequence that it does not know, and those are no keys.
            if len(found) == 1 and not isinstance(found[0], IGNORED):
                self.process_message(found[0])
