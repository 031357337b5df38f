"""What each screen shows, as text. TRACKER_SNAPSHOTS=update writes the files anew."""

import os
import re
from pathlib import Path

SIZES = ((46, 19), (80, 24), (140, 40))


def timeless(screen):
    """With zeros for the date and the time of day."""
    return re.sub(r"\d{4}-\d\d-\d\d|\b\d\d:\d\d\b", lambda at: re.sub(r"\d", "0", at[0]), screen)


def compare(hands, name):
    before = hands.app.size
    shown = ""
    for width, height in SIZES:
        hands.resize(width, height)
        lines = [line.rstrip() for line in timeless(hands.screen).splitlines()]
        shown += "\n".join([f"# {width}x{height}", *lines, ""])
    hands.resize(*before)
    path = Path(__file__).with_name(f"{name}.txt")
    if os.environ.get("TRACKER_SNAPSHOTS") == "update":
        path.write_text(shown, encoding="utf-8")
    assert shown == path.read_text(encoding="utf-8")
