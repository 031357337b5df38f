"""The base of our own widgets. It sends the terminal only the lines that have changed."""

from typing import Any, ClassVar, Self

from rich.segment import Segment
from textual.content import Content
from textual.geometry import Offset, Region, Size
from textual.reactive import Reactive
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

from screens.text import styled
from tracker.errors import explain


class Framed(Widget):
    """A widget with words on its frame, which are never read as markup."""

    _captions = styled.BLANK, styled.BLANK
    _is_retitling = False

    def caption(self, title: Content | str, foot: Content = styled.BLANK) -> None:
        """Set the words on the frame, at the top left and the bottom right."""
        if isinstance(title, str):
            title = styled.span(title, styled.BOLD)
        if not title.is_same(self._captions[0]):
            self._is_retitling = True
            self.border_title = title
            self._is_retitling = False
        if not foot.is_same(self._captions[1]):
            self.border_subtitle = foot
        self._captions = title, foot

    def refresh(self, *regions: Region, **how: Any) -> Self:
        """Paint only the frame's top line for a new title, where Textual would paint it all."""
        if self._is_retitling and self.size.width:
            regions = (Region(*-self.content_offset, self.outer_size.width, 1),)
        return super().refresh(*regions, **how)


class Lines(Framed):
    """A widget that draws its own lines. With `height: auto` it is as tall as they are."""

    ALLOW_SELECT: ClassVar[bool] = False
    # It never scrolls, so a new size needs no second layout and paint.
    virtual_size = Reactive(Size(0, 0), repaint=False)

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._lines: list[Content] = []
        self._drawn_for: Size | None = None  # None while the lines are out of date

    def draw(self, width: int, height: int) -> list[Content]:
        """Return the lines to show. With `height: auto`, `height` is that of the whole window."""
        raise NotImplementedError

    @property
    def _is_auto_height(self) -> bool:
        return self.styles.height is not None and self.styles.height.is_auto

    def _lines_for(self, width: int, height: int) -> list[Content]:
        room = Size(width, self.app.size.height if self._is_auto_height else height)
        if self._drawn_for != room:
            try:
                self._lines = self.draw(*room)
            except Exception as fault:
                said = f"{explain(fault)} Escape goes back."
                self._lines = styled.wrap(said, width, styled.ERROR)
            self._drawn_for = room
        return self._lines

    def invalidate(self) -> None:
        """Have the lines drawn again when the screen is next laid out or painted."""
        self._drawn_for = None
        self.refresh(layout=self._is_auto_height)

    def redraw(self) -> None:
        width, height = self.size
        if self._drawn_for is None or not width:
            self.invalidate()
            return
        before = self._lines
        self._drawn_for = None
        after = self._lines_for(width, height)
        if len(before) != len(after) and self._is_auto_height:
            self.refresh(layout=True)
            return
        rows = [y for y in range(height) if not line_at(before, y).is_same(line_at(after, y))]
        if rows:
            self.refresh(*(Region(0, y, width, 1) for y in rows))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines_for(width, viewport.height))

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.size.width:
            self._lines_for(*self.size)  # drawing sets the captions, which come first
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        width = self.size.width
        content = styled.fit(line_at(self._lines, y), width)
        return Strip(segments_of(content, self.visual_style), width)

    def cursor(self) -> Offset | None:
        """Return where on the screen the chosen cell or row is."""
        for y, content in enumerate(self._lines[: self.size.height]):
            for start, _, style in content.spans:
                if style == styled.CHOSEN:
                    x = content[:start].cell_length
                    return self.content_region.offset + Offset(x, y)
        return None


def line_at(lines: list[Content], y: int) -> Content:
    return lines[y] if y < len(lines) else styled.BLANK


def segments_of(content: Content, base: Style) -> list[Segment]:
    return [Segment(part, style.rich_style) for part, style in content.render(base, end="")]
