"""Splits a terminal's bytes into keys, escape sequences and pastes, even on a slow line."""

import codecs
import re
from collections.abc import Iterator
from math import inf
from typing import Literal, NamedTuple

from screens.text.safe import is_text

ESCAPE_WAIT = 0.05  # these three are seconds of silence
SEQUENCE_WAIT = 1.0
PASTE_WAIT = 3.0
LONGEST_PASTE = 2**16
ESCAPE = b"\x1b"
PASTE = b"\x1b[200~"
PASTE_END = b"\x1b[201~"
OLD_MOUSE = b"\x1b[M"
OLD_MOUSE_LENGTH = 6  # three raw bytes follow the start
SEQUENCE = re.compile(
    rb"""\x1b (?:
        \t                                     # Shift+Tab on the Linux console
      | \[ \[ [A-E]                            # F1 to F5 on the Linux console
      | \[ \d{1,2} \$                          # Shift with Home, End or Delete in urxvt
      | \[ [0-?]{0,40} [ -/]{0,4} [@-Z\\-~]    # a standard control sequence
      | O [A-Za-z]                             # a key in application mode
    )""",
    re.VERBOSE,
)
UNFINISHED = re.compile(rb"\x1b(?:\[\[|\[[0-?]{0,40}[ -/]{0,4}|O)?\Z")
WITH_ALT = {
    b"\x7f": "backspace",
    b"\b": "backspace",
    b"b": "b",
    b"f": "f",
    b"d": "d",
    b"\x1b[D": "left",
    b"\x1b[C": "right",
    b"\x1b[3~": "delete",
}
"""The keys that edit a line when held with Alt, which a terminal sends as Escape and the key."""
ESCAPE_OR_ALT = "escape+"
"""The prefix of such a key's name. The app reads it as Alt in a field, and else as two keys."""
NOT_ESCAPE = "not-escape"
"""A key name that tells the app that the last Escape only began a delayed sequence."""
HUNG_UP = "hung-up"
"""A key name that ends the app, once the keys before it have been handled."""


class Input(NamedTuple):
    kind: Literal["named", "raw", "paste"]  # Textual's parser names the raw ones
    text: str


def decode(raw: bytes, final: bool) -> tuple[str, int]:
    """Return the text and the number of bytes used. Invalid UTF-8 is read as Latin-1."""
    text, used = codecs.utf_8_decode(raw, "surrogateescape", final)
    return re.sub("[\udc80-\udcff]", lambda byte: chr(ord(byte[0]) - 0xDC00), text), used


class Keyboard:
    def __init__(self) -> None:
        self._held = b""
        self._paste: bytes | None = None
        self._last_input_at = 0.0
        self._lone_escape_at = -inf
        self._continues_escape = False  # the held bytes are the rest of that Escape's sequence

    def timeout(self) -> float:
        """Return the seconds of silence after which the held bytes are taken as complete."""
        if self._paste is not None:
            return PASTE_WAIT
        if not self._held:
            return inf
        is_mid_sequence = len(self._held) > 1 and self._held.startswith(ESCAPE)
        return SEQUENCE_WAIT if is_mid_sequence else ESCAPE_WAIT

    def feed(self, data: bytes, now: float) -> list[Input]:
        """Return the inputs that these bytes complete. Pass no bytes to report a silence."""
        if not data:
            if now - self._last_input_at < self.timeout():
                return []
            return list(self._cut(now, final=True))
        if now - self._lone_escape_at < SEQUENCE_WAIT and data[:1] in (b"[", b"O"):
            data = ESCAPE + data
            self._continues_escape = True
        self._held += data
        self._last_input_at = now
        self._lone_escape_at = -inf
        return list(self._cut(now, final=False))

    def _cut(self, now: float, final: bool) -> Iterator[Input]:
        while self._held or (final and self._paste is not None):
            before = self._held, self._paste
            if self._paste is not None:
                yield from self._cut_paste(self._paste, final)
            elif self._held.startswith(ESCAPE):
                yield from self._cut_sequence(now, final)
            else:
                yield from self._cut_text(final)
            if before == (self._held, self._paste):
                return

    def _cut_paste(self, so_far: bytes, final: bool) -> Iterator[Input]:
        text, ended, rest = self._held.partition(PASTE_END)
        if ended or final:
            self._paste = None
            self._held = rest
            yield Input("paste", decode((so_far + text)[:LONGEST_PASTE], True)[0])
        else:
            self._paste = (so_far + text[: -len(PASTE_END)])[:LONGEST_PASTE]
            self._held = text[-len(PASTE_END) :]

    def _cut_sequence(self, now: float, final: bool) -> Iterator[Input]:
        held = self._held
        found = SEQUENCE.match(held)
        is_mouse = held.startswith(OLD_MOUSE)
        if is_mouse:
            is_unfinished = len(held) < OLD_MOUSE_LENGTH
        else:
            is_unfinished = not found and bool(UNFINISHED.match(held))
        if is_unfinished and not final:
            return
        continues_escape = self._continues_escape
        self._continues_escape = False
        if found:
            self._held = held[OLD_MOUSE_LENGTH if is_mouse else found.end() :]
            if continues_escape:
                yield Input("named", NOT_ESCAPE)
            if found[0] == PASTE:
                self._paste = b""
            elif not is_mouse:
                yield Input("raw", found[0].decode())
        elif with_alt := next((each for each in WITH_ALT if held.startswith(each, 1)), None):
            self._held = held[1 + len(with_alt) :]
            yield Input("named", ESCAPE_OR_ALT + WITH_ALT[with_alt])
        else:
            self._held = b"" if is_unfinished else held[1:]
            self._lone_escape_at = now if held == ESCAPE else -inf
            if not continues_escape:
                yield Input("named", "escape")

    def _cut_text(self, final: bool) -> Iterator[Input]:
        raw, escape, _ = self._held.partition(ESCAPE)
        text, used = decode(raw, final or bool(escape))
        self._held = self._held[used:]
        for letter in text.replace("\r\n", "\r").replace("\n", "\r"):
            if is_text(letter) or "\x01" <= letter <= "\x1a" or letter == "\x7f":
                yield Input("raw", letter)
