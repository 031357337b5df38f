"""How long a key takes to show, in a pseudo-terminal."""

import os
import select
import time
from typing import NamedTuple

from tests.support.terminal import PATIENCE

QUIET = 0.12  # seconds without a byte, after which the screen counts as finished
GAP = 0.002  # seconds without a byte, after which the next one starts another paint


class Painted(NamedTuple):
    first: float  # seconds until the first paint was whole
    last: float  # and until the last, such as of odds that were worked out meanwhile
    sent: int  # bytes


def press(terminal, key):
    """The bytes are only gathered while the clock runs, since reading them as a screen is slow."""
    began = time.perf_counter()
    os.write(terminal.master, key.encode())
    data = b""
    times = []
    while select.select([terminal.master], [], [], QUIET if times else PATIENCE)[0]:
        data += os.read(terminal.master, 2**16)
        times.append(time.perf_counter() - began)
    terminal.stream.feed(data)
    following = [*times[1:], float("inf")]
    first = next(at for at, then in zip(times, following, strict=True) if then - at > GAP)
    return Painted(first, times[-1], len(data))


def type_in(terminal, keys):
    """With no timing, and no need for any of them to change the screen."""
    terminal.send(keys)
    idle_bytes(terminal, 0.4)


def idle_bytes(terminal, seconds):
    before = len(terminal.received)
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        terminal.read(0.05)
    return len(terminal.received) - before
