"""Telling how far a long revision has got."""

import sys

WORTH_SHOWING = 500  # entries


def show_progress(done: int, total: int) -> None:
    """On a terminal, one line that is rewritten. Elsewhere, a line for each quarter."""
    if total < WORTH_SHOWING or sys.stderr is None:
        return
    text = f"Playing again: {done:,} of {total:,} entries"
    if not sys.stderr.isatty():
        if done and done * 4 // total > (done - 1) * 4 // total:
            print(text, file=sys.stderr)
    elif done == total:
        print("\r" + " " * len(text), end="\r", file=sys.stderr, flush=True)
    elif done % 50 == 0:
        print("\r" + text, end="", file=sys.stderr, flush=True)
