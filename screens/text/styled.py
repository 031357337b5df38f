"""Styled lines. Text goes in as text, and is never read as markup."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from textual.content import Content

from screens.text.safe import steady
from tracker.state.table import Table

PLAIN = ""
DIM = "dim"
BOLD = "bold"
CHOSEN = "reverse bold"  # the terminal's own cursor is put on whatever has this style
KEY = "$accent bold"
GOOD = "$success"
WARNING = "$warning bold"
ERROR = "$error bold"

BLANK = Content()
WHOLE_SENTENCES = re.compile(r".*[.?](?=\s|$)")


def span(text: object, style: str = PLAIN) -> Content:
    # Not cached: Textual's `join` miscounts the width once its separator has been measured.
    return Content.styled(steady(str(text)), style)


def line(*parts: Content | str) -> Content:
    safe = [steady(part) if isinstance(part, str) else part for part in parts]
    return Content.assemble(*safe, strip_control_codes=False)


def tint(table: Table, faction: str, bold: bool = False) -> str:
    """Return the style of a faction's own colour."""
    style = faction_style(table.setup.colors.get(faction, "white"))
    return f"{style} bold" if bold else style


def faction_style(color: str) -> str:
    return f"$faction-{color}"


def fit(content: Content, width: int) -> Content:
    """Pad a text to the width, or cut it with an ellipsis."""
    return content.truncate(max(0, width), ellipsis=True, pad=True)


def centered(content: Content, width: int) -> Content:
    return content.pad_left(max(0, width - content.cell_length) // 2)


def spread(left: Content, right: Content, width: int) -> Content:
    """Put two texts at the ends of one line. The right one is cut first, down to a third."""
    room = min(right.cell_length, max(width - left.cell_length - 2, width // 3))
    if room <= 0:
        return fit(left, width)
    return line(fit(left, width - room - 1), " ", fit(right, room))


def wrap(text: str | Content, width: int, style: str = PLAIN, indent: int = 0) -> list[Content]:
    """Wrap a text, indenting the lines after the first. An empty text gives no lines."""
    if isinstance(text, str):
        return list(_wrapped_text(text, width, style, indent))
    return _wrapped(text, width, indent)


@lru_cache(maxsize=512)
def _wrapped_text(text: str, width: int, style: str, indent: int) -> list[Content]:
    return _wrapped(span(text, style), width, indent)


def _wrapped(content: Content, width: int, indent: int) -> list[Content]:
    if content.cell_length <= width:
        return [content] if content else []
    first, *rest = content.wrap(max(2, width - indent))
    return [first, *(each.pad_left(indent) for each in rest)]


def join(parts: Iterable[Content], gap: str = "  ") -> Content:
    return span(gap, DIM).join(parts)


def flow(items: Iterable[Content], width: int, gap: str = "  ") -> list[Content]:
    """Fill lines with whole items. One that is too long for a line is wrapped."""
    lines: list[Content] = []
    for item in items:
        if lines and lines[-1].cell_length + len(gap) + item.cell_length <= width:
            lines[-1] = join([lines[-1], item], gap)
        else:
            lines += wrap(item, width, indent=2)
    return lines


def paragraphs(parts: Iterable[list[Content]]) -> list[Content]:
    """Join the parts that are not empty, with a blank line between them."""
    lines: list[Content] = []
    for part in filter(None, parts):
        if lines:
            lines.append(BLANK)
        lines += part
    return lines


def at_most(lines: list[Content], count: int, width: int) -> list[Content]:
    """Keep the first `count` lines, ending with an ellipsis if there were more."""
    if len(lines) <= count:
        return lines
    if count <= 0:
        return []
    room = width - 2
    whole_words = wrap(lines[count - 1].rstrip(), room) or [BLANK]
    return [*lines[: count - 1], line(fit(whole_words[0].rstrip(), room), span(" …", DIM))]


def whole_sentences(lines: list[Content], count: int) -> list[Content]:
    """Keep as much of a wrapped text as fits in `count` lines and ends with a sentence."""
    if len(lines) <= count:
        return lines
    for at in reversed(range(count)):
        if found := WHOLE_SENTENCES.match(lines[at].plain):
            return [*lines[:at], lines[at][: found.end()]]
    return []


def stack(items: Iterable[Content], width: int, indent: int = 0) -> list[Content]:
    """Begin each item on a line of its own."""
    return [part for item in items for part in wrap(item, width, indent=indent)]


def whole_items(
    items: list[Content],
    lay_out: Callable[[list[Content]], list[Content]],
    count: int,
    more: Content,
) -> list[Content]:
    """Lay out the first items that fit whole in `count` lines, with `more` in place of the rest."""
    kept = list(items)
    lines = lay_out(kept)
    while len(lines) > count and kept:
        kept.pop()
        lines = lay_out([*kept, more] if more else kept)
    return lines[: max(0, count)]


def key_hint(key: str, text: str) -> Content:
    return line(span(key, KEY), f" {text}")


def bracketed(text: str, chosen: bool, style: str = PLAIN) -> Content:
    """Put brackets round the chosen cell, so that it shows without colour or reverse video."""
    return span(f"[{text}]", CHOSEN) if chosen else span(f" {text} ", style)


def marked(row: Content, chosen: bool, width: int) -> Content:
    """Draw a row of a list, with a pointer and a bar if it is the chosen one."""
    if not chosen:
        return line("  ", row)
    return span(fit(line("▶ ", row), width).plain, CHOSEN)


def has_cursor(content: Content) -> bool:
    return any(each.style == CHOSEN for each in content.spans)


def window(count: int, at: int, height: int) -> range:
    """Return the rows to show so that row `at` is in view, near the middle of a long list."""
    top = max(0, min(at - height // 2, count - height))
    return range(top, min(count, top + max(0, height)))


def columns_in_view(widths: Mapping[str, int], at: str, room: int) -> list[str]:
    """Return the columns that fit, dropping first those that are farthest from column `at`."""
    columns = list(widths)
    while len(columns) > 1 and sum(widths[each] + 2 for each in columns) > room:
        columns.pop(0 if columns.index(at) >= len(columns) / 2 else -1)
    return columns


def place_note(shown: range, count: int) -> Content:
    """Say which rows of a list are shown, or nothing if all are."""
    if len(shown) >= count:
        return BLANK
    return span(f"{shown.start + 1}-{shown.stop} of {count}", DIM)
