"""Draws an entry of the log, on one line or in full."""

from textual.content import Content

from screens.text import styled
from screens.text.styled import DIM, PLAIN, WARNING, span
from tracker.campaigns.campaign import Campaign
from tracker.views import log, sealed

NUMBER_WIDTH = 7  # of an entry's number, with the gap after it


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


def whole_entry(campaign: Campaign, number: int, width: int, bright: bool = True) -> list[Content]:
    """Draw an entry on as many lines as its words need."""
    line = log.line(campaign, number)
    shown = sealed.without_turn_up(campaign, line.text) if bright else line.text
    said = styled.wrap(shown, width - NUMBER_WIDTH, PLAIN if bright else DIM)
    if len(said) < 2 and shown == line.text:
        return [log_row(line, width, bright)]
    first, *rest = said
    lead = span(f"{number}  ".rjust(NUMBER_WIDTH), DIM)
    return [styled.line(lead, first), *(each.pad_left(NUMBER_WIDTH) for each in rest)]


def entries_before(campaign: Campaign, number: int, width: int, room: int) -> list[Content]:
    """Draw, dimmed, as many of the entries before this one as fit whole."""
    lines: list[Content] = []
    for earlier in range(number - 1, 0, -1):
        entry = whole_entry(campaign, earlier, width, bright=False)
        if len(entry + lines) > room:
            break
        lines[:0] = entry
    return lines
