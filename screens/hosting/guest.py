"""One guest's app: a process of its own, on a pseudo-terminal of its own."""

import asyncio
import os
import re
import signal
import termios
import tty
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from screens.hosting.link import TRACKER
from tracker.campaigns.collection import ID_VARIABLE

Size = tuple[int, int]  # columns and rows

USUAL_SIZE = (80, 24)
LARGEST_SIZE = (500, 200)
USUAL_TERM = "xterm-256color"
SANE_TERM = re.compile(r"(?!dumb|unknown)[a-z][a-zA-Z0-9.+_-]{0,39}")
INHERITED = ("HOME", "XDG_", "PATH", "TZ", "TMPDIR", "PYTHONPATH", "PYTHONHOME", "LD_", "DYLD_")
MOST_UNREAD = 4 * 2**20  # bytes of screens that a guest may fall behind by
TIME_TO_END = 3.0  # seconds, after which the app is killed
STALLED = "Your connection fell too far behind. What you entered is saved. Join again."


def environment(campaign_id: str, term: str) -> dict[str, str]:
    """Give the app the host's folders, and nothing that describes the host's own terminal."""
    return {name: value for name, value in os.environ.items() if name.startswith(INHERITED)} | {
        ID_VARIABLE: campaign_id,
        "TERM": term if SANE_TERM.fullmatch(term) else USUAL_TERM,
        "LC_ALL": "C.UTF-8",
        "PYTHONUTF8": "1",
    }


class Guest:
    """The app's output is always taken at once, so no guest can stall it while it has a lock."""

    def __init__(self) -> None:
        self.cause = ""  # why the server ended it, in words for the guest
        self.status: int | None = None  # the app's exit status
        self._terminal = -1
        self._process: asyncio.subprocess.Process | None = None
        self._output = bytearray()
        self._has_output = asyncio.Event()
        self._is_closing = asyncio.Event()
        self._has_ended = asyncio.Event()
        self._writing = asyncio.Lock()

    async def run(self, arguments: Sequence[str], env: dict[str, str], size: Size) -> None:
        """Run the app until it ends. If this process dies, the terminal hangs up and ends it."""
        loop = asyncio.get_running_loop()
        try:
            process = self._process = await self._start(arguments, env, size)
            loop.add_reader(self._terminal, self._take_output)
            ending = asyncio.create_task(self._end_when_closed(process))
            self.status = await process.wait()
            ending.cancel()
            while self._take_output():
                pass
        except OSError as error:
            self.close(f"The host cannot start another app: {error.strerror}.")
        finally:
            if self._terminal >= 0:
                loop.remove_reader(self._terminal)
                os.close(self._terminal)
            self._terminal = -1
            self.status = 1 if self.status is None else self.status
            self._is_closing.set()
            self._has_ended.set()
            self._has_output.set()

    async def _start(
        self, arguments: Sequence[str], env: dict[str, str], size: Size
    ) -> asyncio.subprocess.Process:
        self._terminal, far_end = os.openpty()
        try:
            os.set_blocking(self._terminal, False)
            self.resize(*size)
            output_modes = termios.tcgetattr(far_end)[tty.OFLAG]
            tty.setraw(far_end)  # keys that come before the app does must not echo or signal
            modes = termios.tcgetattr(far_end)
            modes[tty.OFLAG] = output_modes
            termios.tcsetattr(far_end, termios.TCSANOW, modes)
            return await asyncio.create_subprocess_exec(
                *TRACKER, *arguments, env=env, preexec_fn=partial(os.login_tty, far_end)
            )
        finally:
            os.close(far_end)

    async def _end_when_closed(self, process: asyncio.subprocess.Process) -> None:
        await self._is_closing.wait()
        with suppress(ProcessLookupError):
            process.terminate()
            await asyncio.sleep(TIME_TO_END)
            process.kill()

    async def wait(self) -> None:
        """Wait until the app has ended."""
        await self._has_ended.wait()

    @property
    def is_closing(self) -> bool:
        return self._is_closing.is_set()

    def redraw(self) -> None:
        """Have the app send its modes, title and screen again, as it does after being stopped."""
        if self._process and self._process.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self._process.pid, signal.SIGCONT)

    def close(self, cause: str = "") -> None:
        """Take no more keys, and end the app. `read` still gives its last output."""
        if not self._is_closing.is_set():
            self.cause = cause
            self._is_closing.set()

    def _take_output(self) -> bool:
        try:
            data = os.read(self._terminal, 2**16)
        except BlockingIOError:
            return False
        except OSError:  # how Linux says that the app has closed its end
            data = b""
        if not data:
            asyncio.get_running_loop().remove_reader(self._terminal)
        self._output += data
        if len(self._output) > MOST_UNREAD:
            self._output.clear()
            self.close(STALLED)
        self._has_output.set()
        return bool(data)

    async def read(self) -> bytes:
        """Wait for output, and return all that there is. Return nothing once the app has ended."""
        while not self._output and self.status is None:
            self._has_output.clear()
            await self._has_output.wait()
        data = bytes(self._output)
        self._output.clear()
        return data

    async def write(self, keys: bytes) -> None:
        """Give the app these keys, and wait until its terminal has taken them."""
        async with self._writing:
            while keys and not self._is_closing.is_set():
                try:
                    keys = keys[os.write(self._terminal, keys) :]
                except OSError:  # the terminal is full, or the app is ending
                    await asyncio.sleep(0.01)

    def resize(self, columns: int, rows: int) -> None:
        """Set the window's size, within the limit. A terminal that does not know its own says 0."""
        if columns <= 0 or rows <= 0:
            columns, rows = USUAL_SIZE
        if not self._is_closing.is_set():
            size = min(rows, LARGEST_SIZE[1]), min(columns, LARGEST_SIZE[0])
            termios.tcsetwinsize(self._terminal, size)
