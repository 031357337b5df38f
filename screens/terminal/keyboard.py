"""Cuts a terminal's bytes into keys, sequences and pastes, whatever arrives and however late."""

import codecs
import re
from collections.abc import Iterator
from math import inf
from typing import Literal, NamedTuple

ESCAPE_WAIT = 0.05  # these three are seconds of silence
SEQUENCE_WAIT = 1.0
PASTE_WAIT = 3.0
LONGEST_PASTE = 2**16
PASTE = b"\x1b[200~"
PASTE_END = b"\x1b[201~"
OLD_MOUSE = b"\x1b[M"  # three raw bytes follow
SEQUENCE = re.compile(rb"\x1b(?:\[\[[A-E]|\[[0-?]{0,40}[ -/]{0,4}[@-Z\\-~]|O[A-Za-z])")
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
"""A shell's editing keys, after the Escape that stands for Alt. Any other key makes two keys."""
ESCAPE_OR_ALT = "escape+"
"""Starts the name of one of those. The app decides which it was, by whether a field is open."""
NOT_ESCAPE = "not-escape"
"""Says that the last Escape was only the start of a sequence that a slow line had split."""
HUNG_UP = "hung-up"
"""Ends the app, after the keys that came before it."""


class Input(NamedTuple):
    kind: Literal["named", "raw", "paste"]  # Textual's parser names the raw ones
    text: str


def decode(raw: bytes, final: bool) -> tuple[str, int]:
    """The text and how many bytes it took. Bytes that are not UTF-8 are read as Latin-1."""
    text, used = codecs.utf_8_decode(raw, "surrogateescape", final)
    return re.sub("[\udc80-\udcff]", lambda byte: chr(ord(byte[0]) - 0xDC00), text), used


class Keyboard:
    def __init__(self) -> None:
        self._held = b""
        self._paste: bytes | None = None
        self._heard = 0.0
        self._escaped = -inf  # when a lone Escape was passed on
        self._mending = False  # what is held goes on from that Escape

    def patience(self) -> float:
        """How long a silence settles what is held."""
        if self._paste is not None:
            return PASTE_WAIT
        if not self._held:
            return inf
        return SEQUENCE_WAIT if len(self._held) > 1 and self._held[0] == 0x1B else ESCAPE_WAIT

    def feed(self, data: bytes, now: float) -> list[Input]:
        """Give it no data when time has passed in silence."""
        if not data:
            return list(self._cut(now, final=True)) if now - self._heard >= self.patience() else []
        if now - self._escaped < SEQUENCE_WAIT and data[:1] in (b"[", b"O"):
            data = b"\x1b" + data
            self._mending = True
        self._held += data
        self._heard = now
        self._escaped = -inf
        return list(self._cut(now, final=False))

    def _cut(self, now: float, final: bool) -> Iterator[Input]:
        while self._held or (final and self._paste is not None):
            before = self._held, self._paste
            if self._paste is not None:
                yield from self._cut_paste(self._paste, final)
            elif self._held[0] == 0x1B:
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
        is_mouse = held.startswith(OLD_MOUSE)
        is_unfinished = len(held) < 6 if is_mouse else UNFINISHED.match(held)
        if is_unfinished and not final:
            return
        is_mending = self._mending
        self._mending = False
        if found := SEQUENCE.match(held):
            self._held = held[6 if is_mouse else found.end() :]
            if is_mending:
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
            self._escaped = now if held == b"\x1b" else -inf
            if not is_mending:
                yield Input("named", "escape")

    def _cut_text(self, final: bool) -> Iterator[Input]:
        raw, escape, _ = self._held.partition(b"\x1b")
        text, used = decode(raw, final or bool(escape))
        self._held = self._held[used:]
        for letter in text.replace("\r\n", "\r").replace("\n", "\r"):
            if letter.isprintable() or "\x01" <= letter <= "\x1a" or letter == "\x7f":
                yield Input("raw", letter)
