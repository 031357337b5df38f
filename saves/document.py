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
MOST_HEADER_VALUES = 500_000
SPOT_CHECK = 1024  # while finding entries, one in so many is read, so that nonsense stops early


class Document:
    def __init__(self, header: Header) -> None:
        self.header = header
        fields = header.model_dump_json(exclude_defaults=True).encode()
        self.body = bytearray(fields.removesuffix(b"}") + OPEN)  # the file, up to CLOSE
        self._ends = array("Q", [len(self.body)])  # of the header in the body, then of each entry

    @classmethod
    def parse(cls, raw: bytes) -> "Document":
        """Reads the header and finds the entries, in whatever layout an editor left them."""
        document = cls._parse_lines(raw)
        return cls._parse_whole(raw) if document is None else document

    @classmethod
    def _parse_lines(cls, raw: bytes) -> "Document | None":
        """For the tracker's own layout, in which the entries need not be parsed to be found."""
        end = raw.find(b"\n", 0, LONGEST_LINE)
        if end < 0 or not raw.endswith(OPEN, 0, end) or not raw.endswith(CLOSE):
            return None
        document = cls(read_header(read_json(raw[:end] + b"]}")))
        document.body = bytearray(raw[:end])
        document._ends[0] = end
        return document if document.extend(raw) else None

    @classmethod
    def _parse_whole(cls, raw: bytes) -> "Document":
        whole = read_json(raw)
        document = cls(read_header(whole))
        if not isinstance(whole.get("entries"), list):
            raise Damaged("it has no list of entries")
        for entry in whole["entries"]:
            document.add_checked(to_json(entry))
        return document

    def extend(self, raw: bytes) -> bool:
        """Takes the lines that `raw` adds. False if it is not this document carried on."""
        if not (raw.startswith(self.body) and raw.endswith(CLOSE)):
            return False
        stop = len(raw) - len(CLOSE)
        end = len(self.body)
        number = len(self)
        ends = []
        while end < stop:
            number += 1
            before = separator(number)
            if not raw.startswith(before + b"{", end):
                return False
            start = end + len(before)
            end = raw.find(b"\n", start)
            if end < stop:
                end -= 1  # the comma belongs to the next entry
            if not raw.endswith(b"}", start, end):
                return False
            if number % SPOT_CHECK == 0 and not is_entry(raw[start:end], number):
                return False
            ends.append(end)
        self.body += memoryview(raw)[len(self.body) : stop]
        self._ends.extend(ends)
        return end == stop

    def __len__(self) -> int:
        return len(self._ends) - 1

    def line(self, number: int) -> bytearray:
        """The JSON of an entry, counted from 1."""
        start = self._ends[number - 1] + len(separator(number))
        return self.body[start : self._ends[number]]

    def entry(self, number: int) -> Entry:
        return read_entry(self.line(number), number)

    def piece(self, line: bytes | bytearray) -> bytes:
        """What adding this line puts at the end of the body."""
        return separator(len(self) + 1) + line

    def add(self, line: bytes | bytearray) -> None:
        self.body += self.piece(line)
        self._ends.append(len(self.body))

    def add_checked(self, line: bytes) -> None:
        """Raises Damaged, and adds nothing, unless the line is the next entry."""
        read_entry(line, len(self) + 1)
        self.add(line)

    def header_line(self) -> bytearray:
        return self.body[: self._ends[0]]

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


def separator(number: int) -> bytes:
    """What comes before that entry."""
    return b"\n" if number == 1 else b",\n"


def is_entry(line: bytes | bytearray, number: int) -> bool:
    try:
        read_entry(line, number)
    except Damaged:
        return False
    return True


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
    if has_too_many_values(line):
        raise Damaged(f"entry {number} holds more than the limit of {MOST_VALUES:,} values")


def has_too_many_values(raw: bytes | bytearray, most: int = MOST_VALUES) -> bool:
    """Judged without parsing: each value of JSON follows a comma or an opening bracket."""
    return sum(map(raw.count, b",[{")) > most


def line_of(entry: Entry) -> bytes:
    fields = entry.model_dump(exclude_defaults=True)
    return to_json({"id": entry.id} | fields)


def check_line(entry: Entry) -> bytes:
    """The entry's line, once it is known to read back."""
    line = line_of(entry)
    read_entry(line, entry.id)
    return line


def read_json(raw: bytes) -> dict[str, Any]:
    if has_too_many_values(raw):
        raise Damaged(f"it holds more than the limit of {MOST_VALUES:,} values")
    text = decode(raw)
    if not text.strip():
        raise Damaged("it is empty")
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
    if found is None:
        raise Damaged('it has no "format" number, so it is not a file of this tracker')
    if type(found) is not int or found < 1:
        raise Damaged('its "format" must be a whole number from 1 up, with no quotes or point')
    if found > newest:
        raise TooNew(
            f"it is in format {found}, and this release reads up to format {newest}. "
            "Upgrade Play Tracker to open it"
        )


def read_header(whole: dict[str, Any]) -> Header:
    check_format(whole)
    fields = {key: value for key, value in whole.items() if key != "entries"}
    if has_too_many_values(to_json(fields), MOST_HEADER_VALUES):
        raise Damaged(f"its header holds more than the limit of {MOST_HEADER_VALUES:,} values")
    try:
        return Header.model_validate(fields, strict=True)
    except ValidationError as error:
        raise Damaged(first_fault(error)) from None
