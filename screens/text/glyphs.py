"""Drawing with ASCII alone, for terminals that have nothing else."""

import locale
import os
import re
import sys
import unicodedata
from contextlib import suppress

from rich.cells import cell_len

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
    '"': "“”„▀",
}
DRAWING = {ord(sign): plain for plain, signs in SIGNS.items() for sign in signs}
BASIC_TERMINAL = re.compile(r"linux|vt\d|dumb|ansi")


def original_ctype() -> str:
    """Return LC_CTYPE as the user set it.

    Python overwrites one that this system lacks, such as the "UTF-8" that Macs send over SSH.
    """
    now = os.environ.get("LC_CTYPE", "")
    if not sys.flags.utf8_mode or now != "C.UTF-8":
        return now
    with suppress(OSError), open("/proc/self/environ", "rb") as at_start:
        for setting in at_start.read().split(b"\0"):
            if setting.startswith(b"LC_CTYPE="):
                return os.fsdecode(setting.partition(b"=")[2])
    return ""


def is_unicode() -> bool:
    """Whether the user's locale is UTF-8. One that this system lacks is judged by its name."""
    if os.name == "nt":
        return True
    name = os.environ.get("LC_ALL") or original_ctype() or os.environ.get("LANG", "")
    is_installed = locale.setlocale(locale.LC_CTYPE) == name
    encoding = locale.getencoding() if is_installed else name
    return "utf" in encoding.lower()


def is_basic_terminal() -> bool:
    """Whether this is a console with a small font and no window, such as Linux's own."""
    return bool(BASIC_TERMINAL.match(os.environ.get("TERM", "")))


def needs_ascii() -> bool:
    return not is_unicode() or is_basic_terminal()


def plainly(text: str) -> str:
    """Replace drawing characters with ASCII of the same width. Letters stay where possible."""
    text = text.translate(DRAWING)
    return text if text.isascii() else "".join(map(stand_in, text))


def stand_in(letter: str) -> str:
    """Return what the output can encode: the letter, the letter with no accent, or a filler."""
    is_letter = unicodedata.category(letter)[0] in "LM"
    encoding = sys.__stderr__.encoding if is_letter and sys.__stderr__ else "ascii"
    bare = unicodedata.normalize("NFD", letter)[0]
    for form in (letter, bare) if is_letter else (letter,):
        with suppress(UnicodeError):
            form.encode(encoding)
            return form
    return (" " if letter.isspace() else "?") * cell_len(letter)
