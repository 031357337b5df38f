"""Timing a start and a key in a pseudo-terminal."""

import os
import re
import select
import sys
import time
from pathlib import Path
from typing import NamedTuple

from tests.support.terminal import PATIENCE, Terminal

QUIET = 0.08  # seconds without a byte, after which the screen counts as finished
GAP = 0.002  # seconds without a byte, after which the next one starts another paint
SMALLEST_PAINT = 100  # bytes: fewer only move the cursor, unless nothing follows them
BARE_SCREEN = "Faction 5"  # on the bare app's screen once it has started


class Painted(NamedTuple):
    first: float  # seconds until the first paint was whole
    last: float  # and until the last, such as of odds that were worked out meanwhile
    sent: int  # bytes


def open_bare():
    return Terminal(sys.executable, str(Path(__file__).with_name("bare.py")))


def time_start(terminal, text):
    """Return the seconds from starting a program until it showed this text."""
    with terminal:
        terminal.expect(text)
        return terminal.heard - terminal.began


def press(terminal, key):
    """Time a key. Its output is parsed afterwards, since parsing is slow."""
    began = time.perf_counter()
    os.write(terminal.master, key.encode())
    data = b""
    times = []
    totals = []
    while select.select([terminal.master], [], [], QUIET if times else PATIENCE)[0]:
        data += os.read(terminal.master, 2**16)
        times.append(time.perf_counter() - began)
        totals.append(len(data))
    assert times, f"{key!r} changed nothing on this screen:\n{terminal.text}"
    terminal.stream.feed(data)
    following = [*times[1:], float("inf")]
    reads = zip(times, following, totals, strict=True)
    paints = (at for at, then, sent in reads if then - at > GAP and sent >= SMALLEST_PAINT)
    first = next(paints, times[-1])
    return Painted(first, times[-1], len(data))


def wait(terminal, seconds):
    """Let time pass, and return how many bytes came meanwhile."""
    before = len(terminal.received)
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        terminal.read(0.05)
    return len(terminal.received) - before


def memory_of(pid):
    """Return a process's resident memory in kilobytes. This needs Linux."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(r"VmRSS:\s*(\d+)", status)[1])


def ratio(one, other):
    return f"{one / other:.2f}x"


def print_table(rows):
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (str(cell).ljust(width) for cell, width in zip(row, widths, strict=True))
        print("  ".join(cells).rstrip())
    print(flush=True)
