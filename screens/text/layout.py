"""Plain text in columns, for the command line and the app alike."""

import unicodedata
from collections.abc import Sequence
from itertools import zip_longest


def width(text: str) -> int:
    """In a terminal's columns."""
    return len(text) if text.isascii() else sum(map(letter_width, text))


def letter_width(letter: str) -> int:
    if unicodedata.combining(letter):
        return 0
    return 2 if unicodedata.east_asian_width(letter) in ("W", "F") else 1


def columns(rows: Sequence[Sequence[object]], gap: int = 2) -> list[str]:
    """Lines up the cells. A column that holds numbers goes to the right."""
    padded = [padded_column(column) for column in zip_longest(*rows, fillvalue="")]
    if not padded:
        return ["" for _ in rows]
    return [(" " * gap).join(cells).rstrip() for cells in zip(*padded, strict=True)]


def padded_column(cells: Sequence[object]) -> list[str]:
    has_numbers = any(type(cell) is int for cell in cells)
    texts = [str(cell) for cell in cells]
    widest = max(map(width, texts))
    padded = []
    for text in texts:
        room = " " * (widest - width(text))
        padded.append(room + text if has_numbers else text + room)
    return padded
