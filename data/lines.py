"""One pass over a TOML file's text: whether it is safe to parse, and the line of each value."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

import tomlkit

from data.mistakes import Where

DEEPEST = 16  # of brackets, and of the parts of a dotted key; a game needs 5
MOST_ITEMS = 100_000  # keys, values and tables
PUNCTUATION = frozenset("\n.=,]}")

# A string that is never closed is a token too, so that no text is read twice.
COMMENT_OR_STRING = r"""
    \#[^\n]*
    | "{3} (?: [^"\\] | \\. | "(?!"") )* "{0,5}
    | '{3} (?: [^'] | '(?!'') )* '{0,5}
    | " (?: [^"\\\n] | \\. )* "?
    | ' [^'\n]* '?
"""
TOKEN = re.compile(
    COMMENT_OR_STRING + r"""| [\n.=,\[\]{}] | [^ \t\n.=,\[\]{}"'\#]+""", re.VERBOSE | re.DOTALL
)
# Curly quotes may hold a pair of their own kind, and single ones an apostrophe.
AS_TYPED = re.compile(
    COMMENT_OR_STRING
    + r"""
    | [“”]{3} (?P<long> (?: [^“”] | [“”](?![“”]{2}) )*+ ) [“”]{3}
    | [“”„] (?P<double> (?: [^“”„\n] | (?<=\s)“\w[^“”\n]*” )*+ ) [“”]
    | \u2018 (?P<single> (?: [^\u2018\u2019\n] | \u2019(?=\w) )*+ ) \u2019
    | (?P<space> [\u00a0\u202f] )
    """,
    re.VERBOSE | re.DOTALL,
)


class Token(NamedTuple):
    text: str
    line: int


def tokens(text: str) -> Iterator[Token]:
    """Split the text into tokens, leaving out spaces and comments."""
    line = 1
    for found in TOKEN.finditer(text):
        if not found[0].startswith("#"):
            yield Token(found[0], line)
        line += found[0].count("\n")


def with_plain_marks(text: str) -> str:
    """Undo the curly quotes and no-break spaces of a word processor, except inside strings."""

    def plain(token: re.Match[str]) -> str:
        if token["long"] is not None:
            return '"""' + token["long"] + '"""'
        if token["double"] is not None:
            return '"' + re.sub(r'(?<!\\)"', r'\\"', token["double"]) + '"'
        if token["single"] is not None:
            return json.dumps(token["single"], ensure_ascii=False)
        return " " if token["space"] else token[0]

    return AS_TYPED.sub(plain, text)


def excess(text: str) -> str | None:
    """Say why the text is too much for the parser, which is slow on deeply nested keys."""
    brackets = 0
    dots = 0
    items = 0
    for token in tokens(text):
        if token.text in ("[", "{"):
            brackets += 1
        elif token.text in ("]", "}"):
            brackets -= 1
        elif token.text == ".":
            dots += 1
        elif token.text in ("\n", "=", ","):
            dots = 0
        if token.text not in PUNCTUATION:
            items += 1
        if max(brackets, dots) > DEEPEST:
            return f"line {token.line} is nested too deeply"
        if items > MOST_ITEMS:
            return f"it has more than {MOST_ITEMS:,} keys and values"
    return None


class Lines:
    """Where a valid TOML file first names each key and list item. The parser does not keep that."""

    def __init__(self, text: str) -> None:
        self._lines: dict[Where, int] = {}
        self._list_lengths: dict[Where, int] = {}  # of each [[list of tables]], so far
        self._tokens = tokens(text)
        self._token = Token("\n", 1)
        table: Where = ()
        while self._skip("\n"):
            if self._token.text == "[":
                table = self._read_heading()
            else:
                self._read_pair(table)

    def of(self, where: Where) -> int:
        """Find the line of as much of the path as exists. For the whole file it is 0."""
        while where and where not in self._lines:
            where = where[:-1]
        return self._lines.get(where, 0)

    def _take(self) -> Token:
        taken = self._token
        self._token = next(self._tokens, Token("", taken.line))
        return taken

    def _skip(self, *texts: str) -> str:
        """Pass over these tokens, and return the next one. It is empty at the file's end."""
        while self._token.text in texts:
            self._take()
        return self._token.text

    def _read_key(self, where: Where) -> Where:
        """Read a key below `where`, with all its dotted parts."""
        while True:
            name, line = self._take()
            if name.startswith(('"', "'")):
                name = str(tomlkit.value(name))
            where = (*where, name)
            self._lines.setdefault(where, line)
            if self._token.text != ".":
                return where
            self._take()
            if where in self._list_lengths:
                where = (*where, self._list_lengths[where] - 1)

    def _read_heading(self) -> Where:
        line = self._take().line
        is_list = self._token.text == "["
        self._skip("[")
        where = self._read_key(())
        self._skip("]")
        if not is_list:
            return where
        position = self._list_lengths.get(where, 0)
        self._list_lengths[where] = position + 1
        self._lines[(*where, position)] = line
        return (*where, position)

    def _read_pair(self, table: Where) -> None:
        where = self._read_key(table)
        self._skip("=")
        self._read_value(where)

    def _read_value(self, where: Where) -> None:
        first = self._take()
        self._lines.setdefault(where, first.line)
        if first.text == "[":
            position = 0
            while self._skip("\n", ",") not in ("]", ""):
                self._read_value((*where, position))
                position += 1
            self._take()
        elif first.text == "{":
            while self._skip("\n", ",") not in ("}", ""):
                self._read_pair(where)
            self._take()
        else:
            while self._token.text not in ("\n", ",", "]", "}", ""):  # the rest of 1.5, or a date
                self._take()
