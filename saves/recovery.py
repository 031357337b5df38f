"""What can still be read of a damaged campaign file."""

from contextlib import suppress

from pydantic_core import from_json, to_json

from saves.document import LONGEST_LINE, MOST_VALUES, OPEN, Document, read_header, read_json
from saves.errors import Damaged
from saves.files import decode
from saves.models import Header


def salvage(raw: bytes, spare: Header | None) -> Document | None:
    """Its header, or else the spare one, and whatever may be entries. The caller checks those."""
    first, *lines = raw.split(b"\n", 10**6)
    header = spare
    if first.rstrip().endswith(OPEN) or (lines[:1] and lines[0].startswith(b'{"id"')):
        with suppress(Damaged):
            header = read_header(read_json(first[:LONGEST_LINE] + b"]}"))
        found = [line.rstrip(b",\r") for line in lines]
    else:
        found = []
        with suppress(Damaged, ValueError, TypeError, KeyError):
            if sum(map(raw.count, b",[{")) <= MOST_VALUES:
                whole = from_json(decode(raw), allow_partial=True)
                found = [to_json(entry) for entry in whole["entries"][:-1]]  # the last may be cut
                header = read_header(whole)
    if header is None:
        return None
    document = Document(header)
    for line in found:
        document.add(line)
    return document
