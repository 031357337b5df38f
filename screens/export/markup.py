"""HTML from parts. Whatever is not already Markup is escaped, so users' text stays text."""

from collections.abc import Iterable
from html import escape

from screens.safe import harmless


class Markup(str):
    __slots__ = ()


def tag(name: str, *children: object, **attributes: object) -> Markup:
    """An attribute's underscores become hyphens, and one at its end is dropped."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
    )
    inside = "".join(x if isinstance(x, Markup) else escape(harmless(str(x))) for x in children)
    return Markup(f"<{name}{written}>{inside}</{name}>")


def grid(heading: Iterable[object], rows: Iterable[Iterable[object]]) -> Markup:
    head = tag("tr", *(tag("th", cell) for cell in heading))
    return tag("table", head, *(tag("tr", *(tag("td", cell) for cell in row)) for row in rows))
