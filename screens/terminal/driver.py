"""Textual's terminal driver, made to survive odd bytes, a dropped line and being stopped."""

import os
import select
import signal
import termios
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from threading import Timer
from time import monotonic
from typing import Any

from textual import events
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

from screens.terminal.gate import Gate
from screens.terminal.jobs import has_job_control
from screens.terminal.keyboard import HUNG_UP, Input, Keyboard
from screens.terminal.title import WindowTitle

IGNORED = (events.MouseEvent, events.AppBlur, events.AppFocus)
EXIT_TIMEOUT = 2.0  # seconds to end in good order, after which the process just ends
MOST_QUEUED = 4096  # keys
OUR_MODES = "\x1b[?1049h\x1b[?25l\x1b[?2004h\x1b[?7l"  # own screen, no cursor, pastes, no wrap


class SturdyDriver(LinuxDriver):
    _raw: list[Any] | None = None  # the terminal's settings, while the app has it

    @cached_property
    def title(self) -> WindowTitle:
        return WindowTitle(self.write)

    def start_application_mode(self) -> None:
        signal.signal(signal.SIGHUP, lambda *_: self.hang_up())
        signal.signal(signal.SIGTERM, lambda *_: self.leave())
        self._wake = os.pipe()
        super().start_application_mode()  # type: ignore[no-untyped-call]
        if self._writer_thread is None:  # the terminal was gone before we began
            os._exit(1)
        with suppress(termios.error):
            self._raw = termios.tcgetattr(self.fileno)
        self.title.take()

    def stop_application_mode(self) -> None:
        self._raw = None
        self.title.give_back()
        super().stop_application_mode()

    def disable_input(self) -> None:
        os.write(self._wake[1], b".")
        super().disable_input()

    # Ending

    def hang_up(self) -> None:
        """End the app after a dropped line. Output is discarded, so that it cannot block."""
        nowhere = os.open(os.devnull, os.O_WRONLY)
        for stream in (1, 2):
            os.dup2(nowhere, stream)
        self.leave()

    def leave(self) -> None:
        """Ask the app to end, and force it after a timeout. Saves are atomic, so that is safe."""
        watchdog = Timer(EXIT_TIMEOUT, os._exit, [1])
        watchdog.daemon = True
        watchdog.start()
        with suppress(RuntimeError):
            self.send_message(events.Key(HUNG_UP, None))

    # Suspending. The handlers run on the event loop, so that they never interrupt a save.

    def _sigtstp_application(self, *_: object) -> None:
        self._soon(self._stop)

    def _sigcont_application(self, *_: object) -> None:
        self._soon(self._reclaim_terminal)

    def _soon(self, action: Callable[[], None]) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(action)

    def _stop(self) -> None:
        if self._raw is None or not has_job_control():
            return
        self.suspend_application_mode()
        for end in self._wake:
            os.close(end)
        signal.raise_signal(signal.SIGSTOP)
        with suppress(termios.error):
            termios.tcdrain(self.fileno)  # after `bg`, this stops it again until `fg`
        self.resume_application_mode()
        self._app.refresh(layout=True)

    def _reclaim_terminal(self) -> None:
        """Set up the terminal again after SIGSTOP, since a shell may have used it meanwhile."""
        if self._raw is None:
            return
        with suppress(termios.error):
            termios.tcsetattr(self.fileno, termios.TCSANOW, self._raw)
        self.write(OUR_MODES)
        self.title.take()
        signal.raise_signal(signal.SIGWINCH)
        self._app.refresh(layout=True)

    # Reading

    def _run_input_thread(self) -> None:
        """Read input, and hand any fault to the app. Textual would print a traceback."""
        try:
            self.run_input_thread()
        except Exception as fault:
            self._app.call_later(self._app._handle_exception, fault)

    def run_input_thread(self) -> None:
        keyboard = Keyboard()
        while not self.exit_event.is_set():
            sources = [self.fileno, self._wake[0]]
            ready = select.select(sources, [], [], min(60, keyboard.timeout()))[0]
            if self._wake[0] in ready:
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
            while self._is_behind() and not self.exit_event.wait(0.01):
                pass

    def _is_behind(self) -> bool:
        """Whether to leave further keys with the terminal, so that a flood cannot fill memory."""
        gate: Gate = vars(self._app)["gate"]
        return len(gate.queue) + self._app.message_queue_size > MOST_QUEUED

    def pass_on(self, typed: Input) -> None:
        if typed.kind == "paste":
            self.send_message(events.Paste(typed.text))
        elif typed.kind == "named":
            self.send_message(events.Key(typed.text, None))
        elif message := parse_sequence(typed.text):
            self.process_message(message)


def parse_sequence(sequence: str) -> Message | None:
    """Return the key or report that a sequence stands for, or None if it is unknown."""
    try:
        found = list(XTermParser().feed(sequence))
    except ValueError:
        return None
    match found:
        case [events.Key(key="escape"), events.Key(key=key)]:
            return events.Key(f"alt+{key}", None)
        case [message] if not isinstance(message, IGNORED):
            return message
    return None
