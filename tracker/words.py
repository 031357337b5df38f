"""Matching what players type, and small pieces of English."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from tracker.errors import Refusal

LONGEST_TEXT = 2000
LARGEST_NUMBER = 999_999


def loosely(text: str) -> str:
    """Without case or accents."""
    if not text.isascii():
        text = "".join(
            c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)
        )
    return text.casefold()


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Drops case, accents and punctuation: "St. Augustine" is "st-augustine"."""
    return "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", loosely(text))))


def matches(typed: str, known: Mapping[str, str]) -> list[str]:
    """The ids that the text could mean, given each id's name. An exact one stands alone."""
    if typed in known:
        return [typed]
    word = fold(typed)
    if not word:
        return [] if typed.strip() else list(known)
    return (
        [key for key in known if fold(key) == word]
        or [key for key, name in known.items() if fold(name) == word]
        or [key for key in known if fold(key).startswith(word)]
        or [key for key, name in known.items() if f"-{word}" in f"-{fold(name)}"]
    )


def pick(typed: str, known: Mapping[str, str] | Iterable[str], what: str) -> str:
    """The one id that the text means, or a refusal that names the nearest."""
    options = known if isinstance(known, Mapping) else {key: key for key in known}
    found = matches(typed, options) if typed.strip() else []
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"{quoted(typed)} could be {series(found[:8], 'or')}.")
    raise Refusal(f"There is no {what} {quoted(typed)}.{suggestion(typed, options)}")


def suggestion(typed: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches

    options = {fold(key) or key: key for key in known}
    near = get_close_matches(fold(typed)[:60], options, n=3, cutoff=0.6)
    if near:
        return f" Did you mean {series([options[key] for key in near], 'or')}?"
    if not options:
        return ""
    if len(options) > 14:
        nearest = get_close_matches(fold(typed)[:60], options, n=3, cutoff=0)
        return f" The nearest are {series([options[key] for key in nearest])}."
    return f" Choose from {series(options.values(), 'or')}."


def whole_number(text: str, what: str) -> int:
    text = unicodedata.normalize("NFKC", text).strip().replace("−", "-")
    if not re.fullmatch(r"[+-]?[0-9]+", text):
        raise Refusal(f"{what} must be a whole number, not {quoted(text)}.")
    if len(text) > 12 or abs(int(text)) > LARGEST_NUMBER:
        raise Refusal(f"{what} is beyond the limit of {LARGEST_NUMBER:,}.")
    return int(text)


def kept_text(text: str, what: str, longest: int = LONGEST_TEXT) -> str:
    """A player's own words, kept as typed except for bytes that were never text."""
    if len(text) > longest:
        raise Refusal(f"{what} has {len(text):,} characters, and the limit is {longest:,}.")
    return re.sub("[\ud800-\udfff]", "\ufffd", text.strip())


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 40 else f'"{text[:37]}..."'


def series(items: Iterable[str], joiner: str = "and") -> str:
    *rest, last = list(items) or [""]
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if abs(number) == 1 else plural or noun + 's'}"


def title(key: str) -> str:
    return key.replace("-", " ").capitalize()


def sentence(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else f"{text}."


def listed(counts: Mapping[str, int]) -> str:
    """As in "2 soldier, 1 caravel", without the kinds that have none."""
    return ", ".join(f"{n} {kind}" for kind, n in counts.items() if n) or "nothing"


def winning(names: list[str]) -> str:
    """As in "Red and Blue win"."""
    if not names:
        return "No winner"
    return f"{series(names)} {'wins' if len(names) == 1 else 'win'}"
