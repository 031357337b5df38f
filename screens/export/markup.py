"""HTML from parts. Whatever is not already Markup is escaped, so users' text stays text."""

from collections.abc import Iterable
from html import escape

from screens.text.safe import harmless


class Markup(str):
    __slots__ = ()


def tag(name: str, *children: object, **attributes: object) -> Markup:
    """An attribute's underscores become hyphens, and one at its end is dropped."""
    written = ""
    for key, value in attributes.items():
        attribute = key.rstrip("_").replace("_", "-")
        written += f' {attribute}="{escape(str(value))}"'
    inside = "".join(map(as_markup, children))
    return Markup(f"<{name}{written}>{inside}</{name}>")


def as_markup(part: object) -> str:
    return part if isinstance(part, Markup) else escape(harmless(str(part)))


def grid(heading: Iterable[object], rows: Iterable[Iterable[object]]) -> Markup:
    return tag("table", table_row("th", heading), *(table_row("td", row) for row in rows))


def table_row(cell_tag: str, cells: Iterable[object]) -> Markup:
    return tag("tr", *(tag(cell_tag, cell) for cell in cells))
