"""The floor that the benchmarks measure against."""

import sys
from pathlib import Path

from tests.support.terminal import Terminal

BARE = (sys.executable, str(Path(__file__).with_name("bare.py")))


def time_to(ready, *command):
    with Terminal(*command) as terminal:
        terminal.expect(ready)
        return terminal.heard - terminal.began
