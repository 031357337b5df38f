"""Drives the real app by keys, from tests that are not themselves asynchronous."""

import asyncio
import re
from contextlib import suppress

from textual import events
from textual._xterm_parser import XTermParser
from textual.geometry import Size

from screens.app.main import TrackerApp

PATIENCE = 60  # seconds: a limit for a hang, not a measure of speed
RUNNING = []  # every Hands that is not closed yet


def keys_of(text):
    """Each character is a key, except for names such as <enter>."""
    return [named or single for named, single in re.findall(r"<([a-z][a-z0-9+_-]+)>|(.)", text)]


def key_event(key):
    if len(key) > 1:
        return events.Key(key, None)
    return next(iter(XTermParser().feed(key)))


class Hands:
    """One terminal. Its app runs only inside these methods, and polls only when told to."""

    def __init__(self, campaign=None, size=(80, 24), theme=None):
        self.rings = []
        self.app = TrackerApp(campaign)
        self.app.bell = lambda: self.rings.append(True)
        self._after_paint = self.app.after_paint
        self.app.after_paint = lambda: None  # its timer would poll at a moment left to chance
        if theme:
            self.app.theme = theme
        self._loop = asyncio.new_event_loop()
        self._jobs = asyncio.Queue()
        self._life = self._loop.create_task(self._live(size))
        RUNNING.append(self)
        self.call(lambda: self.app.poller.pause())

    async def _live(self, size):
        async with self.app.run_test(size=size):
            while job := await self._jobs.get():
                action, done = job
                result = action()
                await self._settle()
                done.set_result(result)

    async def _settle(self):
        app = self.app
        for _ in range(3):  # drawing may start a worker, or change the layout
            while self.is_running and (not app.gate.is_idle or self._is_working()):
                await asyncio.sleep(0 if app.gate.queue else 0.0005)
            for _ in range(3):
                await asyncio.sleep(0)
                if self.is_running:
                    await app.gate.settled()
            if not self.is_running:
                return
            app._check_resize()
            for screen in (*app._background_screens, app.screen):
                screen._on_timer_update()

    def _is_working(self):
        return any(each.group != "keys" and not each.is_finished for each in self.app.workers)

    @property
    def is_running(self):
        return not self.app._exit

    @property
    def is_home(self):
        return self.app.front.name_in_words == "Home"

    def call(self, action):
        """Runs a function inside the app, waits until all is quiet, and returns its result."""
        done = self._loop.create_future()
        self._jobs.put_nowait((action, done))
        first = asyncio.wait([done, self._life], timeout=PATIENCE, return_when="FIRST_COMPLETED")
        self._loop.run_until_complete(first)
        if self.app.fault:
            raise self.app.fault
        if self._life.done():
            self._life.result()
        assert done.done(), "the app hangs"
        return done.result()

    def type(self, text):
        """Sends the keys in one burst. Returns how many there were."""
        keys = keys_of(text)
        self.call(lambda: [self.app.gate.put(key_event(key)) for key in keys])
        if self.is_running and self.app.play and self.app.play.battle:
            self.call(self._after_paint)
        return len(keys)

    def paste(self, text):
        self.call(lambda: self.app.gate.put(events.Paste(text)))

    def poll(self):
        """Picks up what other terminals have done, as the app does five times a second."""
        self.call(self.app.poll)

    def resize(self, width, height):
        size = Size(width, height)
        self.app._driver._size = size
        self.call(lambda: self.app.post_message(events.Resize(size, size)))

    def home(self):
        self.call(self.app.home)

    @property
    def strips(self):
        def render():
            app = self.app
            behind = app._background_screens
            whole = app.screen._compositor.render_update(full=True, screen_stack=behind)
            return [[part for strip in line for part in strip] for line in whole.strips]

        return self.call(render)

    @property
    def screen(self):
        """All that is shown, as text."""
        return "\n".join("".join(part.text for part in line) for line in self.strips)

    @property
    def cursor(self):
        """The text from the terminal's cursor to the end of its line."""
        x, y = self.call(lambda: self.app.cursor_position)
        return self.screen.splitlines()[y][x:]

    def close(self):
        RUNNING.remove(self)
        self._jobs.put_nowait(None)
        with suppress(Exception):
            self._loop.run_until_complete(asyncio.wait_for(self._life, PATIENCE))
        self.app.close_files()
        left = asyncio.all_tasks(self._loop)
        for task in left:
            task.cancel()
        if left:
            self._loop.run_until_complete(asyncio.wait(left, timeout=PATIENCE))
        self._loop.close()


def play_by_keys(rows):
    """Type rows of keys from the campaign list. None may be refused, or leave a warning."""
    hands = Hands()
    for keys in rows:
        hands.type(keys)
        assert "✗" not in hands.screen, hands.screen
    campaign = hands.app.play.campaign
    for number in range(1, campaign.length + 1):
        assert not campaign.ledger.entry(number).typist_warnings()
    return campaign.whole_table()
