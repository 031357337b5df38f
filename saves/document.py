"""A campaign's bytes, one entry to a line. Only the bytes are kept: a line is parsed on demand."""

from array import array
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json, to_json

from saves.errors import Damaged, TooNew
from saves.files import decode
from saves.models import FORMAT, Entry, Header, first_fault

OPEN = b',"entries":['
CLOSE = b"\n]}\n"
LONGEST_LINE = 2**20
MOST_VALUES = 4_000_000  # in a file that has to be parsed in one piece


class Document:
    def __init__(self, header: Header) -> None:
        self.header = header
        self.body = bytearray(header.model_dump_json(exclude_defaults=True).encode()[:-1] + OPEN)
        self._ends = array("Q", [len(self.body)])

    @classmethod
    def parse(cls, raw: bytes) -> "Document":
        """Reads the header and finds the entries, in whatever layout an editor left them."""
        end = raw.find(b"\n", 0, LONGEST_LINE)
        if raw.endswith(OPEN, 0, max(end, 0)) and raw.endswith(CLOSE):
            document = cls(read_header(read_json(raw[:end] + b"]}")))
            document.body = bytearray(raw[:end])
            document._ends[0] = end
            if document.extend(raw):
                return document
        whole = read_json(raw)
        document = cls(read_header(whole))
        if not isinstance(whole.get("entries"), list):
            raise Damaged("it has no list of entries")
        for entry in whole["entries"]:
            document.add(to_json(entry))
        return document

    def extend(self, raw: bytes) -> bool:
        """Takes the lines that `raw` adds. False if it is not this document carried on."""
        if not (raw.startswith(self.body) and raw.endswith(CLOSE)):
            return False
        at, stop = len(self.body), len(raw) - len(CLOSE)
        ends: list[int] = []
        while at < stop:
            if not raw.startswith(b",\n{" if ends or len(self) else b"\n{", at):
                return False
            at = raw.find(b"\n", at + 2)
            at -= at < stop  # back over the comma
            if not raw.startswith(b"}", at - 1):
                return False
            ends.append(at)
        self.body += memoryview(raw)[len(self.body) : stop]
        self._ends.extend(ends)
        return at == stop

    def __len__(self) -> int:
        return len(self._ends) - 1

    def line(self, number: int) -> bytearray:
        """The JSON of an entry, counted from 1."""
        return self.body[self._ends[number - 1] + 1 + (number > 1) : self._ends[number]]

    def entry(self, number: int) -> Entry:
        return read_entry(self.line(number), number)

    def piece(self, line: bytes | bytearray) -> bytes:
        """What adding this line puts at the end of the body."""
        return (b",\n" if len(self) else b"\n") + line

    def add(self, line: bytes | bytearray) -> None:
        self.body += self.piece(line)
        self._ends.append(len(self.body))

    def size_of(self, count: int) -> int:
        """The bytes of the header and so many entries."""
        return self._ends[count]

    def with_header(self, header: Header) -> "Document":
        """A copy with the same entries, byte for byte."""
        copy = Document(header)
        shift = len(copy.body) - self._ends[0]
        copy.body += memoryview(self.body)[self._ends[0] :]
        copy._ends = array("Q", (end + shift for end in self._ends))
        return copy

    def first(self, count: int) -> "Document":
        """A copy that stops after so many entries."""
        copy = Document(self.header)
        copy.body = self.body[: self._ends[count]]
        copy._ends = self._ends[: count + 1]
        return copy


def read_entry(line: bytes | bytearray, number: int) -> Entry:
    if len(line) > LONGEST_LINE:
        check_long_line(line, number)
    try:
        entry: Entry = Entry.__pydantic_validator__.validate_json(line, strict=True)
    except ValidationError as error:
        raise Damaged(f"entry {number} is wrong: {first_fault(error)}") from None
    if entry.id != number:
        raise Damaged(f"entry {number} is missing or out of order")
    return entry


def check_long_line(line: bytes | bytearray, number: int) -> None:
    """Only a revision may be long, since it holds many entries."""
    if b'"kind":"revise"' not in line:
        raise Damaged(f"entry {number} is larger than the limit of 1 MB")
    if sum(map(line.count, b",[{")) > MOST_VALUES:
        raise Damaged(f"entry {number} holds more than the limit of {MOST_VALUES:,} values")


def line_of(entry: Entry) -> bytes:
    fields = entry.model_dump(exclude_defaults=True)
    return to_json({"id": entry.id} | fields)


def check_line(entry: Entry) -> bytes:
    """The entry's line, once it is known to read back."""
    line = line_of(entry)
    read_entry(line, entry.id)
    return line


def read_json(raw: bytes) -> dict[str, Any]:
    text = decode(raw)
    if not text.strip():
        raise Damaged("it is empty")
    if sum(map(text.count, ",[{")) > MOST_VALUES:
        raise Damaged(f"it holds more than the limit of {MOST_VALUES:,} values")
    try:
        whole = from_json(text, allow_inf_nan=False)
    except ValueError as error:
        if "recursion" in str(error):
            raise Damaged("it is nested deeper than the limit of 200 levels") from None
        if "EOF" in str(error):
            raise Damaged("it is cut short") from None
        raise Damaged(f"it is not JSON ({error})") from None
    if not isinstance(whole, dict):
        raise Damaged("it is not a file of this tracker")
    return whole


def check_format(whole: dict[str, Any], newest: int = FORMAT) -> None:
    found = whole.get("format")
    if type(found) is not int or found < 1:
        raise Damaged('it has no "format" number, so it is not a file of this tracker')
    if found > newest:
        raise TooNew(
            f"it is in format {found}, and this release reads up to format {newest}. "
            "Upgrade Play Tracker to open it"
        )


def read_header(whole: dict[str, Any]) -> Header:
    check_format(whole)
    fields = {key: value for key, value in whole.items() if key != "entries"}
    try:
        return Header.model_validate(fields, strict=True)
    except ValidationError as error:
        raise Damaged(first_fault(error)) from None
