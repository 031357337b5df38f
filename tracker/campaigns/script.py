"""Reading commands from a file or from standard input, one to a line."""

import json
import re
import select
from collections.abc import Iterable, Iterator
from io import BufferedIOBase, StringIO

from saves import files
from tracker.errors import Damaged, Refusal

BLOCK = 4096  # bytes: so many at once suggest a piped file, with more to follow
NEXT_BLOCK = 0.25  # seconds to wait for that

Numbered = Iterator[tuple[int, str]]


def command_lines(lines: Iterable[str], first_number: int = 1) -> Numbered:
    """Yield each command with its line number. A # starts a comment line."""
    for number, line in enumerate(map(str.strip, lines), first_number):
        if line and not line.startswith("#"):
            yield number, line


def arriving_commands(stream: BufferedIOBase) -> Iterator[Numbered]:
    """Yield commands in groups, one each time that the sender pauses."""
    number = 1
    for raw in arriving_lines(stream):
        try:
            text = re.sub(r"\r\n?", "\n", files.decode(raw))
        except Damaged as error:
            which = "The commands" if number == 1 else f"The commands after line {number - 1}"
            raise Refusal(f"{which} cannot be read: {error}.") from None
        yield command_lines(StringIO(text), number)
        number += text.count("\n")


def arriving_lines(stream: BufferedIOBase) -> Iterator[bytes]:
    """Yield all the whole lines that have arrived. UTF-16 is read to its end first."""
    waiting = bytearray()
    while more := stream.read1(files.LARGEST + 1):
        waiting += more
        if len(waiting) > files.LARGEST:
            raise Refusal("The commands are larger than the limit of 64 MB.")
        patience = NEXT_BLOCK if len(waiting) >= BLOCK else 0
        is_utf_16 = json.detect_encoding(waiting).startswith("utf-16")
        if is_utf_16 or has_more(stream, patience):
            continue
        end = waiting.rfind(b"\n") + 1
        yield bytes(waiting[:end])
        del waiting[:end]
    yield bytes(waiting)


def has_more(stream: BufferedIOBase, patience: float) -> bool:
    """Check whether more input is ready. Windows cannot tell, so there it never is."""
    try:
        readable, _, _ = select.select([stream], [], [], patience)
    except (OSError, ValueError):
        return False
    return bool(readable)
