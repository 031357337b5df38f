"""Reading a word the same however it is typed."""

import re
import unicodedata
from functools import lru_cache

from data.bands import DASHES

INVISIBLE = "\u00ad\u200b\u200e\u200f\u2060\ufeff"
PLAIN_MARKS = str.maketrans(
    dict.fromkeys(DASHES, "-")
    | dict.fromkeys(INVISIBLE, "")
    | dict.fromkeys("\u00a0\u2007\u2009\u202f", " ")
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("“”„", '"')
)


def plain_marks(text: str) -> str:
    """Replace the dashes, quotes and spaces that a phone puts in with a keyboard's.

    It is for numbers and keywords. A player's own words keep their characters.
    """
    return text.translate(PLAIN_MARKS)


def loosely(text: str) -> str:
    """Drop case and accents."""
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", text)
        text = "".join(letter for letter in decomposed if not unicodedata.combining(letter))
    return text.casefold()


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Drop case, accents and punctuation: "St. Augustine" is "st-augustine"."""
    without_apostrophes = plain_marks(loosely(text)).replace("'", "")
    return "-".join(re.findall(r"[^\W_]+", without_apostrophes))
