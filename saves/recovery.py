"""What can still be read of a damaged campaign file."""

from collections.abc import Iterable
from contextlib import suppress
from io import BytesIO

from pydantic_core import from_json, to_json

from saves.document import (
    LONGEST_LINE,
    OPEN,
    Document,
    has_too_many_values,
    read_header,
    read_json,
)
from saves.errors import Damaged
from saves.files import decode
from saves.models import Header

Remains = tuple[Header | None, Iterable[bytes]]
"""The header, if it is whole, and the lines that may be entries."""


def salvage(raw: bytes, spare: Header | None) -> Document | None:
    """Its header, or else the spare one, and its entries up to the first that cannot be read."""
    header, lines = from_lines(raw) or from_whole(raw)
    header = header or spare
    if header is None:
        return None
    document = Document(header)
    with suppress(Damaged):
        for line in lines:
            document.add_checked(line)
    return document


def from_lines(raw: bytes) -> Remains | None:
    """For a file that still has one entry to a line."""
    stream = BytesIO(raw)
    first = stream.readline()
    if not first.rstrip().endswith(OPEN) and not raw.startswith(b'{"id"', len(first)):
        return None
    header = None
    with suppress(Damaged):
        header = read_header(read_json(first[:LONGEST_LINE] + b"]}"))
    return header, (line.rstrip(b",\r\n") for line in stream)


def from_whole(raw: bytes) -> Remains:
    """For a file that an editor has laid out anew."""
    header = None
    entries = []
    with suppress(Damaged, ValueError, TypeError, KeyError):
        if not has_too_many_values(raw):
            whole = from_json(decode(raw), allow_partial=True)
            entries = whole["entries"][:-1]  # the last may be cut
            header = read_header(whole)
    return header, map(to_json, entries)
