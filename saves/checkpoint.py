"""A note of what a long campaign's entries came to, so that opening it need not read them again.

It is only a shortcut. It counts while the campaign still starts with the very bytes that it was
made from, and one that is missing, stale or spoiled is passed over.
"""

from contextlib import suppress
from pathlib import Path
from typing import Any
from zlib import crc32

from pydantic_core import from_json, to_json

from saves import files
from saves.document import Document
from saves.errors import SaveError

VERSION = 2  # raise it when what is kept, or how entries are checked, changes


def seal(document: Document, length: int, content: bytes) -> bytes:
    """A checkpoint's first line, which ties its content to the entries that it covers."""
    with memoryview(document.body) as body:
        entries_sum = crc32(body[: document.size_of(length)])
    return b"%d %d %d %d" % (length, VERSION, entries_sum, crc32(content))


def keep(path: Path, document: Document, length: int, value: object) -> None:
    content = to_json(value)
    with suppress(SaveError):
        files.keep(path, seal(document, length, content), b"\n", content)


def find(path: Path, document: Document) -> tuple[int, Any] | None:
    """How many entries it covers, and the value that was kept."""
    with suppress(SaveError, ValueError):
        first, _, content = files.read(path).partition(b"\n")
        length = int(first.partition(b" ")[0])
        if 0 < length <= len(document) and first == seal(document, length, content):
            return length, from_json(content)
    return None
