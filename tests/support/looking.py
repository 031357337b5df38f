"""What must hold of any screen, whatever keys led to it."""

from rich.cells import cell_len
from textual.geometry import Region

from screens.pages.settings import PressKey
from screens.shell.forms.base import FormScreen
from screens.shell.track_keys import TrackKeysScreen
from screens.terminal.keyboard import NOT_ESCAPE
from screens.widgets.bars import LOWEST, NARROWEST
from screens.widgets.line_input import LineInput
from screens.widgets.long_list import LongList
from screens.widgets.menu import Menu


def check_drawn(hands):
    """The window is filled, and whatever is chosen is in view under the terminal's cursor."""
    width, height = hands.app.size
    strips = hands.strips
    rows = ["".join(part.text for part in strip) for strip in strips]
    shown = "\n".join(rows)
    assert [cell_len(row) for row in rows] == [width] * height, shown
    assert all(row.replace("\xa0", " ").isprintable() for row in rows), shown
    front = hands.app.front
    if width < NARROWEST or height < LOWEST:
        assert width < 10 or front.is_modal or rows[0].startswith("Too small"), shown
        return
    assert rows[0].strip(), shown
    assert "Too small" not in shown, shown
    cursor = hands.call(lambda: hands.app.cursor_position)
    assert cursor in Region(0, 0, width, height), f"the cursor is at {cursor}\n{shown}"
    chosen = [(x, y) for y, strip in enumerate(strips) for x in reversed_columns(strip)]
    if has_a_choice(front):
        assert tuple(cursor) in chosen, f"the cursor is at {cursor}\n{shown}"


def reversed_columns(strip):
    x = 0
    for part in strip:
        if part.style and part.style.reverse:
            yield from range(x, x + part.cell_length)
        x += part.cell_length


def has_a_choice(screen):
    """Whether a key would change or open something that is chosen, which must then be shown."""
    if isinstance(screen.focused, Menu):
        return screen.focused.chosen is not None
    if isinstance(screen.focused, LongList):
        return screen.focused.count() > 0
    if isinstance(screen, TrackKeysScreen):
        return screen.has_cell()
    if isinstance(screen, FormScreen):
        return screen.form.current is not None
    return isinstance(screen.focused, LineInput)


def check_split_arrow(hands):
    """An Escape that proves to be the start of a sequence leaves all as it was."""
    if isinstance(hands.app.front, PressKey):
        return  # it would take F12 for its answer
    hands.type("<f12>")  # any key clears the passing messages
    before = hands.screen, hands.app.open_screens
    hands.type("<escape>")
    hands.type(f"<{NOT_ESCAPE}>")
    hands.type("<f12>")
    assert hands.screen == before[0], f"\n{before[0]}\n{hands.screen}"
    assert hands.app.open_screens == before[1]
