"""Progress messages for a long correction."""

import sys

WORTH_SHOWING = 500  # entries


def show_progress(done: int, total: int) -> None:
    """Show progress on stderr: in place on a terminal, or else as a line for each quarter."""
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
