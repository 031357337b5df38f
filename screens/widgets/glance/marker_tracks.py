"""Draws tracks with their markers, and says what the next box on each side does."""

from textual.content import Content

from screens.text import styled
from screens.text.styled import BOLD, DIM, PLAIN, span
from tracker.rules.game import MarkerTrack, MarkerTracks


def marker_lines(panel: MarkerTracks, width: int, height: int) -> list[Content]:
    """Draw the fullest layout that fits the height. The shortest has one line for each track."""
    indent = max(span(track.name).cell_length for track in panel.lines) + 1
    room = width - indent
    boxes_width = max(boxes(track, "").cell_length for track in panel.lines)
    layouts = [
        [in_full(track, room) for track in panel.lines],
        [in_brief(track, boxes_width, room) for track in panel.lines],
    ]
    fitting = (each for each in layouts if sum(map(len, each)) <= height)
    one_line_each = [[on_one_line(track, boxes_width, room)] for track in panel.lines]
    lines = []
    for track, (first, *rest) in zip(panel.lines, next(fitting, one_line_each), strict=True):
        lines.append(styled.line(styled.fit(span(track.name, BOLD), indent), first))
        lines += [line.pad_left(indent) for line in rest]
    return lines


def boxes(track: MarkerTrack, gap: str) -> Content:
    """Draw a sign for each box. Brackets show the marker, so that it needs no colour."""
    parts = []
    for index, has_effect in enumerate(track.has_effect):
        sign = "□" if has_effect else "·"
        if index == track.start:
            sign = "★"
        is_marked = index == track.at
        parts.append(span(f"[{sign}]", BOLD) if is_marked else span(sign, PLAIN))
    return styled.join(parts, gap)


def neighbours(track: MarkerTrack) -> list[Content]:
    sides = {"1 left:": track.left, "1 right:": track.right}
    return [styled.line(span(f"{shift} ", DIM), text) for shift, text in sides.items() if text]


def in_full(track: MarkerTrack, room: int) -> list[Content]:
    first = filter(None, [boxes(track, " "), span(track.here)])
    sides = styled.flow(neighbours(track), room)
    if len(sides) > 1:
        sides = [line for side in neighbours(track) for line in styled.wrap(side, room, indent=2)]
    return styled.flow(first, room) + sides


def brief_parts(track: MarkerTrack, boxes_width: int) -> list[Content]:
    if not track.has_effect:
        return [span(track.here)]
    return [styled.fit(boxes(track, ""), boxes_width), *(neighbours(track) or [span(track.here)])]


def in_brief(track: MarkerTrack, boxes_width: int, room: int) -> list[Content]:
    return styled.flow(brief_parts(track, boxes_width), room)


def on_one_line(track: MarkerTrack, boxes_width: int, room: int) -> Content:
    """Draw a track on one line, cutting the longer of its texts until they fit."""
    parts = brief_parts(track, boxes_width)
    for _ in range(styled.join(parts).cell_length - room):
        longest = max(range(len(parts)), key=lambda index: parts[index].cell_length)
        parts[longest] = styled.fit(parts[longest], parts[longest].cell_length - 1)
    return styled.join(parts)
