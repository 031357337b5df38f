"""Drawing with ASCII alone, for terminals that have nothing else."""

import os
import sys
import unicodedata

from screens.layout import width

DRAWING = str.maketrans("╭╮╰╯─│▶▾✓✗■●○•·…→←↑↓–—×’▁▂▃▄▅▆▇█", "++++-|>v+!#*o*..><^v--x'__--==##")
POOR_FONTS = ("linux", "vt", "dumb", "ansi")


def is_unicode() -> bool:
    """By the locale that the user asked for, which Python may have replaced with its own."""
    names = [os.environ.get(name, "") for name in ("LC_ALL", "LC_CTYPE", "LANG")]
    if sys.flags.utf8_mode and names[1] == "C.UTF-8":
        del names[1]
    return os.name == "nt" or "utf" in next(filter(None, names), "").lower()


def needs_ascii() -> bool:
    return not is_unicode() or os.environ.get("TERM", "").startswith(POOR_FONTS)


def to_ascii(text: str) -> str:
    """Of the same width. A letter loses its accent, or else becomes a question mark."""
    text = text.translate(DRAWING)
    return text if text.isascii() else "".join(map(stand_in, text))


def stand_in(letter: str) -> str:
    bare = unicodedata.normalize("NFD", letter)[0]
    return bare if bare.isascii() else "?" * width(letter)
