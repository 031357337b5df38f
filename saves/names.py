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
    """An accented letter as one character, however it was typed or stored."""
    return unicodedata.normalize("NFC", name)


def key(name: str) -> str:
    """What all spellings of one name share, whatever their case and encoding."""
    return composed(unicodedata.normalize("NFD", name).casefold()).strip()


def tidy(name: str) -> str:
    """The name as it is kept, or a refusal."""
    name = composed(name).strip()
    if not name:
        raise SaveError("A campaign needs a name.")
    if any(unicodedata.category(letter) in UNPRINTABLE for letter in name):
        raise SaveError("A campaign's name cannot hold control characters or broken text.")
    if len(first_stem(name).encode()) > LONGEST_STEM:
        raise SaveError(f"That name is too long: the limit is {LONGEST_STEM} plain letters.")
    return name


def stem(name: str) -> str:
    """A file name that every system keeps as it is, and takes for no other file or device."""
    safe = first_stem(name)
    if DEVICE.fullmatch(safe):
        safe = f"%{ord(safe[0]):02X}{safe[1:]}"
    elif SHORT_ALIAS.fullmatch(safe):
        safe = safe.replace("~", "%7E")
    if safe.endswith("."):  # Windows would drop it
        safe = safe[:-1] + "%2E"
    return safe


def first_stem(name: str) -> str:
    """The file name that release 1.0 gave. It cannot leave its folder or hide in it."""
    safe = "".join(quote(letter, safe="") if letter in UNSAFE else letter for letter in name)
    return "%2E" + safe[1:] if safe.startswith(".") else safe


def name_of(file_stem: str) -> str:
    """A file that was named by hand, with a % or a ? in it, is called just that."""
    name = unquote(file_stem)
    return name if file_stem in (first_stem(name), stem(name)) else file_stem
