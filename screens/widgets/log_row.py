"""An entry on one line."""

from textual.content import Content

from screens.text import styled
from screens.text.styled import DIM, PLAIN, WARNING, span
from tracker.views import log


def log_row(
    line: log.Line, width: int, bright: bool = True, struck: str = "", digits: int = 5
) -> Content:
    """Draw an entry's words, and as many of its changes as fit."""
    mark = span(f"({struck}) ", WARNING) if struck else styled.BLANK
    said = span(line.text, PLAIN if bright and not struck else DIM)
    left = styled.line(span(f"{line.entry.id:>{digits}}  ", DIM), mark, said)
    changes = [str(change) for change in line.changes]
    shown: list[str] = []
    for change in changes:
        if left.cell_length + len(", ".join([*shown, change])) + 5 > width:
            break
        shown.append(change)
    if not shown:
        return styled.fit(left, width)
    more = " …" if len(shown) < len(changes) else ""
    return styled.spread(left, span(", ".join(shown) + more, DIM), width)
