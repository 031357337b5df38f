"""The content of a campaign's file: a header, and one line of JSON for each entry.

Entries are kept as lines and parsed on demand, which takes a sixth of the memory.
"""

import json
from collections.abc import Iterable
from io import BytesIO
from typing import Any, NoReturn

from pydantic import ValidationError
from pydantic_core import to_json

from saves.errors import Damaged, TooNew
from saves.models import FORMAT, Entry, Header, first_fault

OPEN = b',"entries":['  # ends the header's line
CLOSE = b"\n]}\n"
MOST_VALUES = 4_000_000  # in one piece of JSON, so that parsing it cannot exhaust the memory
MOST_HEADER_VALUES = 500_000


class Document:
    def __init__(
        self, header: Header, lines: Iterable[bytes] = (), header_line: bytes = b""
    ) -> None:
        """Start a document. `header_line` is the header as a file spelt it, if it came from one."""
        self.header = header
        self.header_line = header_line or line_of_header(header)
        self.lines = list(lines)

    @classmethod
    def parse(cls, raw: bytes) -> "Document":
        """Read a campaign's file, in the tracker's own layout or as an editor saved it."""
        header_line, lines = split_lines(raw)
        if header_line.endswith(OPEN) and join_lines(header_line, lines) == raw:
            return cls(read_header(read_json(header_line + b"]}")), lines, header_line)
        whole = read_json(raw)
        document = cls(read_header(whole))
        if not isinstance(whole.get("entries"), list):
            raise Damaged("it has no list of entries")
        for entry in whole["entries"]:
            document.add_checked(write_json(entry))
        return document

    def to_bytes(self) -> bytes:
        return join_lines(self.header_line, self.lines)

    def __len__(self) -> int:
        return len(self.lines)

    def line(self, number: int) -> bytes:
        """Return the JSON of an entry. Entries are counted from 1."""
        return self.lines[number - 1]

    def entry(self, number: int) -> Entry:
        return read_entry(self.line(number), number)

    def add(self, line: bytes) -> None:
        self.lines.append(line)

    def add_checked(self, line: bytes) -> None:
        """Add a line if it is the next entry, and otherwise raise Damaged."""
        read_entry(line, len(self) + 1)
        self.add(line)

    def with_header(self, header: Header) -> "Document":
        return Document(header, self.lines)

    def first(self, count: int) -> "Document":
        """Return a copy that stops after so many entries."""
        return Document(self.header, self.lines[:count], self.header_line)

    def count_shared(self, other: "Document") -> int:
        """Count the entries that two documents start with alike, however their JSON is spelt."""
        for count, (ours, theirs) in enumerate(zip(self.lines, other.lines, strict=False)):
            if ours != theirs and self.entry(count + 1) != other.entry(count + 1):
                return count
        return min(len(self), len(other))


def split_lines(raw: bytes) -> tuple[bytes, list[bytes]]:
    """Return a file's first line, and the lines after it for as long as each is the next entry."""
    stream = BytesIO(raw)
    header_line = stream.readline().rstrip()
    lines = []
    for number, line in enumerate(stream, 1):
        if not line.startswith(b'{"id":%d,' % number):
            break
        lines.append(line.rstrip(b",\r\n"))
    return header_line, lines


def join_lines(header_line: bytes, lines: list[bytes]) -> bytes:
    """Lay a file out in one join, since each further copy of a long file would slow every save."""
    if not lines:
        return header_line + CLOSE
    pieces = [header_line + b"\n" + lines[0], *lines[1:]]
    pieces[-1] += CLOSE
    return b",\n".join(pieces)


def line_of_header(header: Header) -> bytes:
    fields = header.model_dump_json(exclude_defaults=True).encode()
    return fields.removesuffix(b"}") + OPEN


def line_of_entry(entry: Entry) -> bytes:
    """Return an entry's line, or raise Damaged if it would not read back."""
    line = to_json({"id": entry.id} | entry.model_dump(exclude_defaults=True))
    read_entry(line, entry.id)
    return line


def read_entry(line: bytes, number: int) -> Entry:
    check_size(line, f"entry {number}")
    try:
        entry: Entry = Entry.__pydantic_validator__.validate_json(line, strict=True)
    except ValidationError as error:
        raise Damaged(f"entry {number} is wrong: {first_fault(error)}") from None
    if entry.id != number:
        raise Damaged(f"entry {number} is missing or out of order")
    return entry


def read_header(whole: dict[str, Any]) -> Header:
    check_format(whole)
    fields = write_json({key: value for key, value in whole.items() if key != "entries"})
    check_size(fields, "its header", MOST_HEADER_VALUES)
    try:
        return Header.model_validate_json(fields, strict=True)
    except ValidationError as error:
        raise Damaged(first_fault(error)) from None


def check_size(raw: bytes, what: str, most: int = MOST_VALUES) -> None:
    """Refuse JSON with too many values. Each value follows a comma or an opening bracket."""
    if len(raw) > most and sum(map(raw.count, b",[{")) > most:
        raise Damaged(f"{what} holds more than the limit of {most:,} values")


def read_json(raw: bytes) -> dict[str, Any]:
    """Parse a file that holds one JSON object, in UTF-8 or UTF-16."""
    check_size(raw, "it")
    try:
        whole = json.loads(raw, parse_constant=refuse_constant)
    except RecursionError:
        raise Damaged("it is nested deeper than the limit of 200 levels") from None
    except UnicodeDecodeError:
        raise Damaged("it is not UTF-8 or UTF-16 text; save it as UTF-8") from None
    except ValueError as error:
        raise Damaged(explain_bad_json(error)) from None
    if not isinstance(whole, dict):
        raise Damaged("it is not a file of this tracker")
    return whole


def refuse_constant(word: str) -> NoReturn:
    raise ValueError(f"{word} is not a number")


def explain_bad_json(error: ValueError) -> str:
    if isinstance(error, json.JSONDecodeError):
        if not error.doc.strip():
            return "it is empty"
        never_closes = error.msg.startswith("Unterminated") or "}" not in error.doc[error.pos :]
        if never_closes and error.doc.startswith("{"):
            return "it is cut short"
    return f"it is not JSON ({error})"


def write_json(value: object) -> bytes:
    try:
        return to_json(value)
    except ValueError:
        raise Damaged("it holds broken text, or is nested too deeply") from None


def check_format(whole: dict[str, Any], newest: int = FORMAT) -> None:
    found = whole.get("format")
    if found is None:
        raise Damaged('it has no "format" number, so it is not a file of this tracker')
    if type(found) is not int or found < 1:
        raise Damaged('its "format" must be a whole number from 1 up, with no quotes or point')
    if found > newest:
        raise TooNew(
            f"it is in format {found}, and this release reads up to format {newest}. "
            "Upgrade Play Tracker to open it"
        )
