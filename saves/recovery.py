"""Reading as much as possible of a damaged campaign file."""

from contextlib import suppress

from pydantic_core import from_json, to_json

from saves import files
from saves.document import Document, check_size, read_header, read_json, split_lines
from saves.errors import Damaged
from saves.models import Header


def salvage(raw: bytes, spare_header: Header | None) -> Document | None:
    """Return the entries up to the first unreadable one, under the file's header or the spare."""
    header = spare_header
    header_line, lines = split_lines(raw)
    with suppress(Damaged, ValueError, TypeError, KeyError):
        if lines:
            header = read_header(read_json(header_line + b"]}"))
        else:  # an editor may have laid it out anew
            check_size(raw, "it")
            whole = from_json(files.decode(raw), allow_partial=True)
            lines = [to_json(entry) for entry in whole["entries"][:-1]]  # the last may be cut
            header = read_header(whole)
    if header is None:
        return None
    document = Document(header)
    with suppress(Damaged):
        for line in lines:
            document.add_checked(line)
    return document
