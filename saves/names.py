"""Campaign names, and the file names that stand for them."""

import re
import unicodedata
from urllib.parse import quote, unquote

from saves.errors import SaveError

LONGEST_STEM = 220  # bytes: a file name may have 255, and the bin adds a date
UNPRINTABLE = ("Cc", "Cs", "Zl", "Zp")  # controls, surrogates, and line and paragraph breaks
UNSAFE = set('/\\:*?"<>|%')
DEVICE = re.compile(r"(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\..*)?", re.IGNORECASE)
SHORT_ALIAS = re.compile(r"[^.]{1,6}~[0-9]{1,6}(\.[^.]{1,3})?")  # FRIDAY~1 is "Friday night" too


def composed(name: str) -> str:
    """Write each accented letter as one character, however it was typed or stored."""
    return unicodedata.normalize("NFC", name)


def key(name: str) -> str:
    """Reduce a name to a form that ignores letter case and how accents are encoded."""
    return composed(unicodedata.normalize("NFD", name).casefold()).strip()


def tidy(name: str) -> str:
    """Return a name as it will be stored, or refuse it."""
    name = composed(name).strip()
    if not name:
        raise SaveError("A campaign needs a name.")
    if any(unicodedata.category(letter) in UNPRINTABLE for letter in name):
        raise SaveError("A campaign's name cannot hold control characters or broken text.")
    if len(escaped(name).encode()) > LONGEST_STEM:
        raise SaveError(f"That name is too long: the limit is {LONGEST_STEM} plain letters.")
    return name


def stem(name: str) -> str:
    """Return a file name that no system alters, or mistakes for another file or a device."""
    safe = escaped(name)
    if DEVICE.fullmatch(safe):
        safe = f"%{ord(safe[0]):02X}{safe[1:]}"
    elif SHORT_ALIAS.fullmatch(safe):
        safe = safe.replace("~", "%7E")
    if safe.endswith("."):  # Windows would drop it
        safe = safe[:-1] + "%2E"
    return safe


def escaped(name: str) -> str:
    """Escape what could take a file out of its folder or hide it. Format 1 did no more."""
    safe = "".join(quote(letter, safe="") if letter in UNSAFE else letter for letter in name)
    return "%2E" + safe[1:] if safe.startswith(".") else safe


def name_of(file_stem: str) -> str:
    """Return the campaign name for a file. A file that was named by hand keeps its % or ?."""
    name = unquote(file_stem)
    return name if file_stem in (escaped(name), stem(name)) else file_stem
