"""Drives the app by keys: through Textual, or straight at the desk for long runs."""

import asyncio
import re

from screens import ink
from screens.app import TrackerApp
from screens.desk import Desk
from screens.pages.form import ProcedurePage


def keys_of(text):
    """Each character is a key, except for names such as <enter>."""
    return [named or single for named, single in re.findall(r"<([a-z+]+)>|(.)", text)]


def as_text(lines):
    return "\n".join("".join(part.text for part in line) for line in lines)


def run_app(desk, text, size=(80, 24)):
    """Presses the keys in the real app, and returns what it then shows."""

    async def play():
        app = TrackerApp(desk)
        async with app.run_test(size=size) as pilot:
            await pilot.press(*("space" if key == " " else key for key in keys_of(text)))
            return "\n".join(app.canvas.render_line(y).text for y in range(size[1]))

    return asyncio.run(play())


class Hands:
    def __init__(self, campaign=None):
        self.desk = Desk(campaign)
        self.rings = []
        self.desk.ring = lambda: self.rings.append(True)

    def type(self, text):
        """Presses the keys, drawing after each as the app does. Returns how many there were."""
        for key in keys_of(text):
            self.desk.press(key)
            assert self.screen
        return len(keys_of(text))

    @property
    def screen(self):
        lines = self.desk.draw(80, 24)
        if isinstance(self.desk.page, ProcedurePage):
            self.desk.page.odds.wait()
            lines = self.desk.draw(80, 24)
        assert len(lines) == 24
        return as_text(ink.fit(line, 80) for line in lines)
