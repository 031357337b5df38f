"""Matching what players type, and small pieces of English."""

import re
import shlex
import sys
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import islice

from data.spelling import fold as fold
from data.spelling import loosely as loosely
from data.spelling import plain_marks as plain_marks
from tracker.errors import Refusal

LONGEST_TEXT = 2000
LARGEST_NUMBER = 999_999
MOST_COMPARED = 500  # of the known words, in search of one to suggest
MOST_LISTED = 14

PLURAL_NAME = re.compile(r"([a-hj-rtv-z]s|men|ish|ese|French|Dutch|Swiss)$")
REMARK = re.compile(r"\(.*?\)")  # in a name, it explains and is no part of what is matched


def matches(typed: str, known: Mapping[str, str]) -> list[str]:
    """Find the ids that the text could mean, given each id's name. The closest matches win."""
    for exact in (typed, plain_marks(typed)):
        if exact in known:
            return [exact]
    if not typed.strip():
        return list(known)
    word = fold(typed)
    if not word:
        return []
    return (
        [key for key in known if fold(key) == word]
        or [key for key, name in known.items() if fold(name) == word]
        or [key for key in known if fold(key).startswith(word)]
        or [key for key, name in known.items() if f"-{word}" in f"-{fold(REMARK.sub('', name))}"]
    )


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """Cut a folded word's ending, so that "spy", "spies" and "spying" come out the same."""
    for ending in ("s", "ing|ed", "e"):
        word = re.sub(f"(?<=...)({ending})$", "", word)
    word = re.sub("y$", "i", word)
    return re.sub(r"([a-z])\1$", r"\1", word)


def pick(typed: str, known: Mapping[str, str] | Iterable[str], what: str) -> str:
    """Find the one id that the text means, or refuse and name the nearest."""
    options = known if isinstance(known, Mapping) else {key: key for key in known}
    found = matches(typed, options) if typed.strip() else []
    if len(found) == 1:
        return found[0]
    raise no_single_match(typed, found, options, what)


def no_single_match(typed: str, found: list[str], known: Iterable[str], what: str) -> Refusal:
    """Make the refusal for text that could mean several ids, or none."""
    if found:
        return Refusal(f"{quoted(typed)} could be {series(found[:8], 'or')}.")
    return Refusal(f"There is no {what} {quoted(typed)}.{suggestion(typed, known)}")


def suggestion(typed: str, known: Iterable[str]) -> str:
    """Suggest what may have been meant, in a sentence with a space before it."""
    from difflib import get_close_matches

    word = fold(typed)[:60]
    options = {fold(key)[:80] or key: key for key in islice(known, MOST_COMPARED)}
    near = get_close_matches(word, options, n=3, cutoff=0.6)
    if near:
        return f" Did you mean {series([options[key] for key in near], 'or')}?"
    if not options:
        return ""
    if len(options) > MOST_LISTED:
        nearest = get_close_matches(word, options, n=3, cutoff=0)
        return f" The nearest are {series([options[key] for key in nearest])}."
    return f" Choose from {series(options.values(), 'or')}."


def whole_number(text: str, what: str) -> int:
    text = plain_marks(unicodedata.normalize("NFKC", text)).strip()
    if not re.fullmatch(r"[+-]?[0-9]+", text):
        raise Refusal(f"{what} must be a whole number, not {quoted(text)}.")
    if len(text) > 12 or abs(int(text)) > LARGEST_NUMBER:
        raise Refusal(f"{what} is beyond the limit of {LARGEST_NUMBER:,}.")
    return int(text)


def kept_text(text: str, what: str, longest: int = LONGEST_TEXT) -> str:
    """Keep a player's own words as typed, except for bytes that were never text."""
    if len(text) > longest:
        raise Refusal(f"{what} has {len(text):,} characters, and the limit is {longest:,}.")
    return re.sub("[\ud800-\udfff]", "\ufffd", text.strip())


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 40 else f'"{text[:37]}..."'


def series(items: Iterable[str], joiner: str = "and") -> str:
    *rest, last = list(items) or [""]
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def count(number: int, noun: str, plural: str = "") -> str:
    if abs(number) == 1:
        return f"{number} {noun}"
    return f"{number} {plural or noun + 's'}"


def title(key: str) -> str:
    return key.replace("-", " ").capitalize()


def sentence(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else f"{text}."


def plural(noun: str) -> str:
    """Make the regular plural of a noun. One that ends in a single s is taken as plural."""
    if noun.endswith("ss") and noun.islower():  # a fortress, but not the Swiss
        return f"{noun}es"
    if noun.endswith(("s", "men")):
        return noun
    if noun.endswith("man"):
        return noun.removesuffix("man") + "men"
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return noun.removesuffix("y") + "ies"
    if noun.endswith(("ch", "sh", "x")):
        return f"{noun}es"
    return f"{noun}s"


def agreeing(name: str, singular: str, plural: str) -> str:
    """Choose a verb for a faction's name: "Rebels" and "The Dutch" are plural, "Rus" is not."""
    return plural if PLURAL_NAME.search(REMARK.sub("", name).strip()) else singular


def clause(name: str, verb: str) -> str:
    """Join a faction's name and a regular verb, as in "Red wins" and "Rebels win"."""
    ending = "es" if verb.endswith("s") else "s"
    return f"{name} {agreeing(name, verb + ending, verb)}"


UNDECIDED = "No winner yet"
OUT_OF_TIME = "nobody else has won in time"


def winning(names: list[str], all_lose: bool = False) -> str:
    """Announce the winners, as in "Red and Blue win"."""
    if not names:
        return "Nobody wins" if all_lose else "A draw"
    verb = agreeing(names[0], "wins", "win") if len(names) == 1 else "win"
    return f"{series(names)} {verb}"


def for_shell(name: str) -> str:
    """Quote a name for a command line. The Windows prompt knows only double quotes."""
    word = shlex.quote(name)
    if sys.platform == "win32" and word != name:
        return '"' + name.replace('"', '""') + '"'
    return word
