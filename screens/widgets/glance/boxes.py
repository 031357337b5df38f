"""Panels that are drawn as lines, so that one layout can decide how much room each gets."""

from dataclasses import dataclass
from itertools import zip_longest

from textual.content import Content

from screens.text import styled
from screens.text.styled import BLANK, span
from screens.widgets.binding import KeyFor

FRAME = "$frame"


@dataclass
class Box:
    title: Content
    lines: list[Content]
    foot: Content = BLANK  # the keys that lead on from it
    corner: Content = BLANK  # shown opposite the title, if there is room
    is_squeezed: bool = False  # it has room for a line above it, but not for a frame


def hint(key_for: KeyFor, binding_id: str, does: str) -> Content:
    """Name a key and what it does. The hint is blank if the key does nothing here."""
    key = key_for(binding_id)
    return styled.key_hint(key, does) if key else BLANK


def edge(ends: str, left: Content, right: Content, width: int) -> Content:
    """Draw a box's top or bottom line. The right text is left out if both do not fit."""
    room = width - 4
    if left:
        left = styled.line(" ", left.truncate(room - 2, ellipsis=True), " ")
    if right:
        right = styled.line(" ", right, " ")
    if left.cell_length + right.cell_length > room:
        right = BLANK
    rule = span("─" * (room - left.cell_length - right.cell_length), FRAME)
    return styled.line(span(f"{ends[0]}─", FRAME), left, rule, right, span(f"─{ends[1]}", FRAME))


class Frames:
    """Draws a frame round each box."""

    rows = 2  # that a box takes beside its lines
    columns = 4

    def draw(self, box: Box, width: int, least_lines: int = 0) -> list[Content]:
        if box.is_squeezed:
            return TitleLines().draw(box, width, least_lines)
        left = span("│ ", FRAME)
        right = span(" │", FRAME)
        lines = box.lines + [BLANK] * (least_lines - len(box.lines))
        inside = [styled.line(left, styled.fit(each, width - 4), right) for each in lines]
        top = edge("╭╮", box.title, box.corner, width)
        return [top, *inside, edge("╰╯", BLANK, box.foot, width)]


class TitleLines(Frames):
    """Draws only a line above each box, for a small window."""

    rows = 1
    columns = 2

    def draw(self, box: Box, width: int, least_lines: int = 0) -> list[Content]:
        lines = box.lines + [BLANK] * (least_lines - len(box.lines))
        return [edge("──", box.title, box.foot, width), *(each.pad_left(1) for each in lines)]


def side_by_side(left: list[Content], width: int, right: list[Content]) -> list[Content]:
    pairs = zip_longest(left, right, fillvalue=BLANK)
    return [styled.line(styled.fit(first, width), second) for first, second in pairs]
