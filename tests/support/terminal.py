"""A real process in a pseudo-terminal, read as a terminal would read it."""

import os
import select
import struct
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from textwrap import dedent

import pyte
import pytest

from tests.support.systems import IS_WINDOWS

if not IS_WINDOWS:
    import fcntl
    import pty
    import termios

TRACKER = os.environ.get("TRACKER") or str(Path(sys.executable).with_name("tracker"))
PATIENCE = 30  # seconds: a limit for a hang, not a measure of speed
OPEN = (TRACKER, "open", "game 1")  # the first campaign that `start` makes
HOME = "t all tracks"  # only the home screen says this


def patched(code):
    """Return a command that runs this Python code and then opens the first campaign."""
    program = f"{dedent(code)}\nfrom screens.cli import start\nraise SystemExit(start())"
    return (sys.executable, "-c", program, *OPEN[1:])


class Terminal:
    def __init__(self, *command, size=(80, 24), controlling=True, **env):
        if IS_WINDOWS:
            pytest.skip("Windows has no pseudo-terminal of this kind")
        self.master, slave = pty.openpty()
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.received = bytearray()
        self.began = self.heard = time.perf_counter()  # heard: when the last bytes came
        self.resize(*size)
        inherited = {
            k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES", "NO_COLOR")
        }
        self.process = subprocess.Popen(
            command,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=inherited | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"} | env,
            start_new_session=True,
            preexec_fn=(lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)) if controlling else None,
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def send(self, keys):
        keys = keys.encode() if isinstance(keys, str) else keys
        for at in range(0, len(keys), 1024):
            os.write(self.master, keys[at : at + 1024])
            self.read(0)

    def read(self, wait=0.01):
        """Read what the process has written. Return True if there was anything."""
        with suppress(OSError):
            if select.select([self.master], [], [], wait)[0]:
                data = os.read(self.master, 65536)
                self.heard = time.perf_counter()
                self.received += data
                self.stream.feed(data)
                return bool(data)
        return False

    @property
    def text(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in rows)

    @property
    def cursor(self):
        """The text from the terminal's cursor to the end of its line."""
        return self.text.splitlines()[self.screen.cursor.y][self.screen.cursor.x :]

    @property
    def echoes(self):
        return bool(termios.tcgetattr(self.master)[3] & termios.ECHO)

    @property
    def is_restored(self):
        """Whether the terminal has its echo, usual screen, cursor and line wrapping back."""
        usual = {b"?1049l": b"?1049h", b"?25h": b"?25l", b"?7h": b"?7l", b"?2004l": b"?2004h"}
        last = self.received.rfind
        return self.echoes and all(last(mode) > last(ours) for mode, ours in usual.items())

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"gave up waiting, with this shown:\n{self.text}"
            self.read()

    def expect(self, *texts):
        self.until(lambda: all(text in self.text for text in texts))

    def ended(self):
        self.until(lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        return self.process.returncode
