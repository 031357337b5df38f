"""An entry on one line."""

from textual.content import Content

from screens import text
from screens.text import DIM, PLAIN, WARNING, span
from tracker.views import log


def log_row(
    line: log.Line, width: int, bright: bool = True, struck: str = "", digits: int = 5
) -> Content:
    """Its words, and as many of its changes as there is room for."""
    mark = span(f"({struck}) ", WARNING) if struck else text.BLANK
    said = span(line.text, PLAIN if bright and not struck else DIM)
    left = text.line(span(f"{line.entry.id:>{digits}}  ", DIM), mark, said)
    changes = [str(change) for change in line.changes]
    shown: list[str] = []
    for change in changes:
        if left.cell_length + len(", ".join([*shown, change])) + 5 > width:
            break
        shown.append(change)
    if not shown:
        return text.fit(left, width)
    more = " …" if len(shown) < len(changes) else ""
    return text.spread(left, span(", ".join(shown) + more, DIM), width)
