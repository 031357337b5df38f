"""Drawing with ASCII alone, for terminals that have nothing else."""

import os
import sys
import unicodedata
from contextlib import suppress

from screens.layout import width

SIGNS = {
    "-": "─━╴╶╸╺–—▃▄",
    "|": "│┃╵╷╹╻▌▐",
    "+": "╭╮╰╯┌┐└┘├┤┬┴┼┏┓┗┛┣┫┳┻╋✓",
    "#": "╔╗╚╝║■▇█",
    "=": "═▅▆",
    ">": "▶→›",
    "<": "◀←‹",
    "v": "▾↓",
    "^": "▴↑",
    "!": "✗",
    "*": "★●•",
    "o": "○□",
    ".": "·…",
    "x": "×",
    "_": "▁▂",
}
DRAWING = {ord(sign): plain for plain, signs in SIGNS.items() for sign in signs}
POOR_FONTS = ("linux", "vt", "dumb", "ansi")


def is_unicode() -> bool:
    """By the locale that the user asked for, which Python may have replaced with its own."""
    names = [os.environ.get(name, "") for name in ("LC_ALL", "LC_CTYPE", "LANG")]
    if sys.flags.utf8_mode and names[1] == "C.UTF-8":
        del names[1]
    return os.name == "nt" or "utf" in next(filter(None, names), "").lower()


def needs_ascii() -> bool:
    return not is_unicode() or os.environ.get("TERM", "").startswith(POOR_FONTS)


def plainly(text: str) -> str:
    """Drawn with ASCII, at the same width. Users' letters stay if the output can carry them."""
    text = text.translate(DRAWING)
    return text if text.isascii() else "".join(map(stand_in, text))


def stand_in(letter: str) -> str:
    for form in (letter, unicodedata.normalize("NFD", letter.replace("’", "'"))[0]):
        with suppress(UnicodeError):
            form.encode(sys.__stderr__.encoding if sys.__stderr__ else "ascii")
            return form
    return "?" * width(letter)
