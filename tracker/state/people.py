"""Players' names: when two of them mean one person."""

import unicodedata
from functools import cache

from tracker import words

ACCENTED = ("LATIN", "GREEK", "COMBINING")  # in other scripts, a mark makes another letter
STROKED = str.maketrans("øłđħı", "oldhi")  # Unicode does not take these apart
ALIKE = 0.75  # the share of their letters that two spellings of a name have in common


@cache
def identity(name: str) -> str:
    """Reduce a name to a key that ignores case, spaces and accents."""
    plain = unicodedata.normalize("NFKC", words.plain_marks(name)).casefold()
    letters = map(unaccented, unicodedata.normalize("NFC", plain).translate(STROKED))
    return " ".join("".join(letters).split())


def unaccented(letter: str) -> str:
    is_accented = unicodedata.name(letter, "").startswith(ACCENTED)
    return words.loosely(letter) if is_accented else letter


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def is_respelling(old: str, new: str) -> bool:
    """Guess whether a new name is the old one again: longer, shorter, or with a slip put right."""
    pairs = zip(identity(old).split(), identity(new).split(), strict=False)
    return all(are_alike(one.rstrip("."), other.rstrip(".")) for one, other in pairs)


def are_alike(one: str, other: str) -> bool:
    from difflib import SequenceMatcher  # seldom needed

    if one.startswith(other) or other.startswith(one):
        return True
    is_close = SequenceMatcher(None, one, other).ratio() >= ALIKE
    return one[0] == other[0] and (is_close or sorted(one) == sorted(other))
