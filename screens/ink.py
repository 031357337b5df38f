"""Styled lines, and the few ways to arrange them. Text goes in as text: there is no markup."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from rich.cells import cell_len, chop_cells
from rich.segment import Segment
from rich.style import Style

from screens.safe import steady

Line = list[Segment]

PLAIN = Style()
DIM = Style(dim=True)
BOLD = Style(bold=True)
CURSOR = Style(reverse=True)
CHOSEN = Style(reverse=True, bold=True)
KEY = Style(color="cyan", bold=True)
GOOD = Style(color="green")
WARNING = Style(color="color(172)", bold=True)
ERROR = Style(color="red", bold=True)

# Middle tones, which show on light and dark backgrounds.
COLORS = {
    "red": Style(color="color(167)"),
    "orange": Style(color="color(172)"),
    "yellow": Style(color="color(178)"),
    "green": Style(color="color(71)"),
    "cyan": Style(color="color(37)"),
    "blue": Style(color="color(33)"),
    "navy": Style(color="color(62)"),
    "purple": Style(color="color(134)"),
    "grey": Style(color="color(103)"),
    "white": PLAIN,
}


def span(text: object, style: Style = PLAIN) -> Segment:
    return Segment(steady(str(text)), style)


def length(line: Line) -> int:
    return sum(cell_len(part.text) for part in line)


def fit(line: Line, width: int) -> Line:
    """Pads a line to the width, or cuts it with an ellipsis."""
    room = width - length(line)
    if room >= 0:
        return [*line, span(" " * room)] if room else line
    if width < 1:
        return []
    return [*Segment.adjust_line_length(line, width - 1, PLAIN), span("…", DIM)]


def spread(left: Line, right: Line, width: int) -> Line:
    """Two lines at the ends of one. The right one gives way first, down to a third."""
    room = min(length(right), max(width - length(left) - 2, width // 3))
    if not room:
        return fit(left, width)
    return [*fit(left, width - room - 1), span(" "), *fit(right, room)]


@lru_cache(maxsize=512)
def folded(text: str, width: int, indent: int) -> tuple[str, ...]:
    if cell_len(text) <= width:
        return (text,)
    lines = [""]
    for word in text.split(" "):
        for piece in chop_cells(word, max(2, width - indent)) or [""]:
            if lines[-1].strip() and cell_len(lines[-1] + piece) > width:
                lines.append(" " * indent)
            lines[-1] += piece + " "
    return tuple(line.rstrip() for line in lines)


def wrap(text: str, width: int, style: Style = PLAIN, indent: int = 0) -> list[Line]:
    return [[Segment(line, style)] for line in folded(steady(text), width, indent)] if text else []


def join(lines: Iterable[Line], gap: str = "  ") -> Line:
    return [part for line in lines for part in (span(gap, DIM), *line)][1:]


def flow(items: Iterable[Line], width: int, gap: str = "  ") -> list[Line]:
    """Fills lines with whole items."""
    lines: list[Line] = []
    for item in items:
        if lines and length(lines[-1]) + len(gap) + length(item) <= width:
            lines[-1] += [span(gap, DIM), *item]
        else:
            lines.append(list(item))
    return lines


def key_hint(key: str, text: str) -> Line:
    return [span(key, KEY), span(f" {text}")]


def tall(lines: Sequence[Line], height: int) -> list[Line]:
    return [*lines[: max(0, height)], *([] for _ in range(height - len(lines)))]


def box(
    title: Line | str, lines: Sequence[Line], width: int, height: int, foot: Line | None = None
) -> list[Line]:
    """A frame with a title at the top left, and maybe a note at the bottom right."""

    def edge(label: Line, corners: str, at_left: bool) -> Line:
        label = [span(" "), *fit(label, min(length(label), width - 6)), span(" ")] if label else []
        rule = "─" * (width - 3 - length(label))
        before, after = ("─", rule) if at_left else (rule, "─")
        return [span(corners[0] + before, DIM), *label, span(after + corners[1], DIM)]

    side = span("│", DIM)
    body = [[side, *fit(line, width - 2), side] for line in tall(lines, height - 2)]
    heading = [span(title, BOLD)] * bool(title) if isinstance(title, str) else title
    return [edge(heading, "╭╮", True), *body, edge(foot or [], "╰╯", False)]


def inset(lines: Iterable[Line]) -> list[Line]:
    return [[span(" "), *line] for line in lines]


def beside(left: list[Line], right: list[Line]) -> list[Line]:
    return [one + other for one, other in zip(left, right, strict=True)]


def window(count: int, at: int, height: int) -> range:
    """The rows to show so that row `at` is in view, near the middle when the list is long."""
    top = max(0, min(at - height // 2, count - height))
    return range(top, min(count, top + max(0, height)))


def place_note(shown: range, count: int) -> Line:
    """Says that a list goes on beyond what is shown."""
    if len(shown) >= count:
        return []
    return [span(f"{shown.start + 1}-{shown.stop} of {count}", DIM)]


def scrolled(
    title: Line | str, lines: Sequence[Line], top: int, width: int, height: int
) -> tuple[int, list[Line]]:
    """`top` held within the text, and a box of the text from there."""
    top = max(0, min(top, len(lines) - height + 2))
    note = place_note(range(top, min(len(lines), top + height - 2)), len(lines))
    return top, box(title, inset(lines[top:]), width, height, note)


def marked(line: Line, chosen: bool, width: int) -> Line:
    """A row of a list, with a pointer and a bar if it is the chosen one."""
    if not chosen:
        return [span("  "), *line]
    return [Segment(part.text, CHOSEN) for part in fit([span("▶ "), *line], width)]
