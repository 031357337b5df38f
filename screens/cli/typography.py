"""Reads a phone keyboard's long dashes, curly quotes and non-breaking spaces as plain ones."""

import re
from collections.abc import Collection, Sequence

from tracker import words

CLOSING_QUOTES = {"“": "”", "‘": "’", "„": "“"}
QUOTED_START = re.compile(r"(?P<keys>(?:[^\s=“‘„]+=)*)(?P<quote>[“‘„])\S*")


def as_meant(argv: Sequence[str], flags: Collection[str]) -> list[str]:
    """Restore the flags and quoted text among the arguments. Words after `--` stay as typed."""
    end = argv.index("--") if "--" in argv else len(argv)
    spaced = [piece for word in argv[:end] for piece in split_at_flags(word, flags)]
    return [*group_quoted([as_flag(word, flags) for word in spaced]), *argv[end:]]


def as_flag(word: str, flags: Collection[str]) -> str:
    """Turn `—json` into `--json`, and a lone dash into `-`. Leave any other word as it is."""
    name, equals, value = word.partition("=")
    plain = words.plain_marks(name)
    if plain == name or not plain.startswith("-"):
        return word
    bare = plain.lstrip("-")
    if not bare:
        return plain + equals + value
    for flag in (f"-{bare}", f"--{bare}"):
        if flag in flags:
            return flag + equals + value
    return word


def split_at_flags(word: str, flags: Collection[str]) -> list[str]:
    """Split `--seat prussia` at a non-breaking space, which the shell does not do."""
    pieces = word.split()
    has_flag = any(as_flag(piece, flags) in flags for piece in pieces)
    return pieces if has_flag and " " not in word else [word]


def group_quoted(argv: Sequence[str]) -> list[str]:
    """Join the words between curly quotes, as the shell does between straight ones."""
    grouped = []
    start = 0
    while start < len(argv):
        word, count = quoted_word(argv[start:]) or (argv[start], 1)
        grouped.append(word)
        start += count
    return grouped


def quoted_word(argv: Sequence[str]) -> tuple[str, int] | None:
    """Return the quoted text that starts in the first word, and how many words it spans."""
    found = QUOTED_START.fullmatch(argv[0])
    if not found:
        return None
    opening = found["quote"]
    closing = CLOSING_QUOTES[opening]
    for count in range(1, len(argv) + 1):
        inside = " ".join(argv[:count])[found.end("quote") :]
        if inside.endswith(closing) and inside.count(closing) > inside.count(opening):
            return found["keys"] + inside.removesuffix(closing), count
    return None
