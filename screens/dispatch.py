"""The way of each key, from the gate to the screen in front."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual import events
from textual.app import App

from screens import routes
from screens.terminal.gate import Typed
from screens.terminal.keyboard import NOT_ESCAPE

if TYPE_CHECKING:
    from screens.app import TrackerApp

ALT_LETTERS = ("alt+b", "alt+f", "alt+d")


class Dispatcher:
    def __init__(self, app: "TrackerApp") -> None:
        self.app = app
        self._unescape: Callable[[], None] | None = None

    async def deliver(self, event: Typed) -> None:
        app = self.app
        if app.return_code is not None:
            return
        app.front.place_focus()
        if isinstance(event, events.Key) and not self._admits(event):
            return
        await App.on_event(app, event)
        await app.gate.settled()
        with app.guard():
            app.front.update()
            routes.follow_ending(app)

    def _admits(self, event: events.Key) -> bool:
        """Gets ready for a key. False if that has dealt with it."""
        app = self.app
        unescape = self._unescape
        self._unescape = self._bookmark() if event.key == "escape" else None
        if event.key == NOT_ESCAPE:
            if unescape:
                unescape()
            return False
        if event.key in ALT_LETTERS and not getattr(app.focused, "value", ""):
            letter = event.key[-1]  # with no text to edit, it was Escape and then a letter
            app.gate.queue.extendleft([events.Key(letter, letter), events.Key("escape", None)])
            return False
        ignored = app.ignored_letters
        app.ignored_letters = ""
        if event.key.isalpha() and ignored[:1] == event.key:
            app.ignored_letters = ignored[1:]
            return False
        app.notices.passing = []
        if app.play:
            app.play.recap = []
        if self._is_foreign(event):
            app.notices.warn(f"{event.character} is no key here: keys need a Latin layout.")
        app.front.before_key(event)
        return True

    def _is_foreign(self, event: events.Key) -> bool:
        app = self.app
        letter = event.character or ""
        if letter.isascii() or not letter.isalpha() or event.key in app.screen.active_bindings:
            return False
        return app.focused is None or not app.focused.check_consume_key(event.key, letter)

    def _bookmark(self) -> Callable[[], None]:
        """A way back to the screens as they are. Escape saves nothing, so that is enough."""
        app = self.app
        screens = app.open_screens
        put_back = app.front.bookmark()

        def go_back() -> None:
            while app.open_screens != screens[: len(app.open_screens)]:
                app.pop_screen()
            for screen in screens[len(app.open_screens) :]:
                app.push_screen(screen)
            put_back()

        return go_back
