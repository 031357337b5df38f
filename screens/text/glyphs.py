"""Drawing with ASCII alone, for terminals that have nothing else."""

import os
import sys
import unicodedata
from contextlib import suppress

from screens.text.layout import width

SIGNS = {
    "-": "─━╴╶╸╺‐‑‒–—―−▃▄",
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
    "/": "÷",
    "_": "▁▂",
    "'": "‘’‚",
    '"': "“”„",
}
DRAWING = {ord(sign): plain for plain, signs in SIGNS.items() for sign in signs}
POOR_FONTS = ("linux", "vt", "dumb", "ansi")


def given_ctype() -> str:
    """Python replaces an LC_CTYPE that this system lacks, such as the "UTF-8" that Macs send."""
    now = os.environ.get("LC_CTYPE", "")
    if not sys.flags.utf8_mode or now != "C.UTF-8":
        return now
    with suppress(OSError), open("/proc/self/environ", "rb") as at_start:
        for setting in at_start.read().split(b"\0"):
            if setting.startswith(b"LC_CTYPE="):
                return os.fsdecode(setting.partition(b"=")[2])
    return ""


def is_unicode() -> bool:
    """By the locale that the user asked for."""
    locale = os.environ.get("LC_ALL") or given_ctype() or os.environ.get("LANG", "")
    return os.name == "nt" or "utf" in locale.lower()


def needs_ascii() -> bool:
    return not is_unicode() or os.environ.get("TERM", "").startswith(POOR_FONTS)


def plainly(text: str) -> str:
    """Drawn with ASCII, at the same width. Users' letters stay if the output can carry them."""
    text = text.translate(DRAWING)
    return text if text.isascii() else "".join(map(stand_in, text))


def stand_in(letter: str) -> str:
    """A letter as it is, or else without its accent. Any other sign becomes ASCII."""
    is_letter = unicodedata.category(letter)[0] in "LM"
    encoding = sys.__stderr__.encoding if is_letter and sys.__stderr__ else "ascii"
    bare = unicodedata.normalize("NFD", letter)[0]
    for form in (letter, bare) if is_letter else (letter,):
        with suppress(UnicodeError):
            form.encode(encoding)
            return form
    return (" " if letter.isspace() else "?") * width(letter)
