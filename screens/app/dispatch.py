"""Takes each key from the gate to the screen in front."""

from collections.abc import Callable
from time import monotonic
from typing import TYPE_CHECKING

from textual import events
from textual._keyboard_protocol import MODIFIER_FUNCTIONAL_KEYS

from screens.app import polling
from screens.terminal.gate import Typed
from screens.terminal.keyboard import ESCAPE_OR_ALT, HUNG_UP, NOT_ESCAPE, WITH_ALT
from screens.text.notices import Notice
from screens.text.styled import DIM

if TYPE_CHECKING:
    from screens.app.main import TrackerApp

SPARE_ENTER = "That was saved already, so the extra Enter was ignored."
SPARE_ENTER_SECONDS = 2.0  # an Enter that comes later than this was meant


class Dispatcher:
    def __init__(self, app: "TrackerApp") -> None:
        self.app = app
        self._undo_escape: Callable[[], None] | None = None
        self._was_editing = False  # the last key was an editing key with Alt
        self._just_saved: int | None = None  # the last entry, if Enter or an instant key saved it
        self._last_key_at = 0.0  # when the last key had been dealt with

    async def deliver(self, event: Typed) -> None:
        app = self.app
        if app.return_code is not None:
            return
        is_admitted = False
        with app.guard():
            app.front.place_focus()
            is_admitted = self._admits(event)
        if not is_admitted:
            return
        play = app.play
        made_before = play.changes_made if play else 0
        invites_enter = is_enter(event) or self._is_shortcut(event)
        was_in_form = app.front.holds_typing
        await app.gate.send(event)
        if app.play and invites_enter:
            has_saved = app.play.changes_made > made_before if app.play is play else was_in_form
            self._just_saved = app.play.campaign.length if has_saved else None
        with app.guard():
            app.front.update()
            polling.sync_battle(app)
            polling.sync_ending(app)
            if app.coach:
                app.coach.follow()
        self._last_key_at = monotonic()

    def _admits(self, event: Typed) -> bool:
        """Prepare for a key or a paste. Return False if it should not go on to the screen."""
        app = self.app
        undo_escape = self._undo_escape
        self._undo_escape = None
        if self._is_spare_enter(event):
            app.notices.passing.append(Notice(SPARE_ENTER, DIM))
            return False
        if isinstance(event, events.Paste):
            return self._admits_paste()
        if event.key in MODIFIER_FUNCTIONAL_KEYS:  # Textual's own drivers may report Shift itself
            return False
        if event.key == HUNG_UP:
            app.exit()
            return False
        if event.key == NOT_ESCAPE:
            if undo_escape:
                undo_escape()
            return False
        if key := key_after_escape(event):
            self._was_editing = self._is_editing(key)
            if not self._was_editing:
                app.gate.queue.extendleft([events.Key(key, None), events.Key("escape", None)])
                return False
            event.key = f"alt+{key}"
            event.character = None
        else:
            self._was_editing = False
        if self._is_rest_of_name(event):
            return False
        if event.key == "escape":
            self._undo_escape = self._bookmark()
        app.notices.passing = []
        if app.play:
            app.play.recap = []
        if self._is_foreign(event):
            app.notices.warn(f"{event.character} is no key here: keys need a Latin layout.")
        app.front.before_key(event)
        return True

    def _is_spare_enter(self, event: Typed) -> bool:
        """Whether this is one Enter too many after saving, which would open or roll something."""
        play = self.app.play
        has_just_saved = play is not None and self._just_saved == play.campaign.length
        self._just_saved = None
        if monotonic() - self._last_key_at > SPARE_ENTER_SECONDS:
            return False
        return has_just_saved and is_enter(event) and not self.app.front.takes_enter_after_saving()

    def _is_shortcut(self, event: Typed) -> bool:
        """Whether this is one of the game's own keys, some of which save with no form."""
        if not isinstance(event, events.Key) or len(event.key) > 1:  # they are all letters
            return False
        active = self.app.screen.active_bindings.get(event.key)
        return active is not None and active.binding.action.startswith("shortcut")

    def _admits_paste(self) -> bool:
        self.app.notices.passing = []
        if self._takes_text:
            return True
        self.app.notices.warn("Nothing was pasted: no text is asked for here.")
        return False

    @property
    def _takes_text(self) -> bool:
        field = self.app.focused
        return field is not None and field.check_consume_key("a", "a")

    def _is_editing(self, key: str) -> bool:
        """Whether Escape followed by this key meant Alt with it, and not two keys typed ahead."""
        if key not in WITH_ALT.values():
            return False
        if len(key) > 1:
            return self._takes_text or self.app.front.holds_typing
        return self._was_editing or bool(getattr(self.app.focused, "value", ""))

    def _is_rest_of_name(self, event: events.Key) -> bool:
        ignored = self.app.ignored_letters
        is_next_letter = event.key.isalpha() and ignored[:1] == event.key
        self.app.ignored_letters = ignored[1:] if is_next_letter else ""
        return is_next_letter

    def _is_foreign(self, event: events.Key) -> bool:
        app = self.app
        letter = event.character or ""
        if letter.isascii() or not letter.isalpha() or event.key in app.screen.active_bindings:
            return False
        return app.focused is None or not app.focused.check_consume_key(event.key, letter)

    def _bookmark(self) -> Callable[[], None]:
        """Return a function that undoes the coming Escape, by restoring the open screens."""
        app = self.app
        screens = app.open_screens
        put_back = app.front.bookmark()
        peeking = app.play.campaign.viewer.peeking if app.play else None

        def go_back() -> None:
            while app.open_screens != screens[: len(app.open_screens)]:
                app.pop_screen()
            for screen in screens[len(app.open_screens) :]:
                app.push_screen(screen)
            if app.play:
                app.play.campaign.peek(peeking)
            put_back()

        return go_back


def is_enter(event: Typed) -> bool:
    return isinstance(event, events.Key) and event.key == "enter"


def key_after_escape(event: events.Key) -> str:
    """Return the key that came after Escape, as terminals send Alt. Return "" for other events."""
    if event.key.startswith(ESCAPE_OR_ALT):
        return event.key.removeprefix(ESCAPE_OR_ALT)
    modifier, _, key = event.key.rpartition("+")  # Textual's own drivers say "alt+b"
    return key if modifier == "alt" and len(key) == 1 else ""
