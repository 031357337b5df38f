"""Plain text in columns, for the command line and the app alike."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.cells import cell_len


def columns(rows: Sequence[Sequence[object]], gap: int = 2) -> list[str]:
    """Line up the cells in columns. A column that holds numbers is aligned to the right."""
    padded = [padded_column(column) for column in zip_longest(*rows, fillvalue="")]
    if not padded:
        return ["" for _ in rows]
    return [(" " * gap).join(cells).rstrip() for cells in zip(*padded, strict=True)]


def padded_column(cells: Sequence[object]) -> list[str]:
    has_numbers = any(type(cell) is int for cell in cells)
    texts = [str(cell) for cell in cells]
    widest = max(map(cell_len, texts))
    padded = []
    for text in texts:
        room = " " * (widest - cell_len(text))
        padded.append(room + text if has_numbers else text + room)
    return padded
