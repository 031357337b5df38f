"""Plain text in columns, for the command line and the app alike."""

import unicodedata
from collections.abc import Sequence


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(
        1 + (unicodedata.east_asian_width(c) in "WF") for c in text if not unicodedata.combining(c)
    )


def columns(rows: Sequence[Sequence[object]], gap: int = 2) -> list[str]:
    """Lines up the cells. A column that holds numbers goes to the right."""
    count = max(map(len, rows), default=0)
    cells = [[*row, *[""] * (count - len(row))] for row in rows]
    widths = [max(width(str(row[at])) for row in cells) for at in range(count)]
    numeric = [any(type(row[at]) is int for row in cells) for at in range(count)]

    def pad(cell: object, at: int) -> str:
        room = " " * (widths[at] - width(str(cell)))
        return f"{room}{cell}" if numeric[at] else f"{cell}{room}"

    return [(" " * gap).join(pad(c, at) for at, c in enumerate(row)).rstrip() for row in cells]
