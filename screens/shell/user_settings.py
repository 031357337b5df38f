"""Puts the user's theme and keys into effect, and keeps them."""

import os
from collections.abc import Mapping

from textual.app import App

from screens.shell.keys import key_called
from screens.text.notices import Notices
from screens.text.themes import TERMINAL, THEMES
from tracker.campaigns.collection import Campaigns, Preferences
from tracker.errors import PROBLEMS, Refusal

THEME_NAMES = [theme.name for theme in THEMES]


def is_colorless() -> bool:
    return "NO_COLOR" in os.environ


class UserSettings:
    def __init__(
        self, app: App[None], campaigns: Campaigns, notices: Notices, is_guest: bool
    ) -> None:
        """A guest starts with the stored settings, and a guest's changes are not saved."""
        self.app = app
        self.notices = notices
        self.is_guest = is_guest
        self.file = campaigns.preferences()
        self.keys: dict[str, str] = {}  # those that are changed, by id
        self.fault = ""  # why the file was not used
        self._set_aside = TERMINAL.name, self.keys

    def load(self) -> None:
        """Apply the stored settings before the first paint. `check_soon` checks the keys later."""
        self.app.theme = TERMINAL.name
        try:
            stored = self.file.read()
            if stored:
                self._use_keys(self._keys_in(stored))
                self._use_theme(self._theme_in(stored))
        except PROBLEMS as problem:
            self._give_up(problem)

    def check_soon(self) -> None:
        """Check any changed keys in a worker, since that imports every screen."""
        if self.keys:
            self.app.run_worker(self._check_or_give_up, thread=True)

    def _check_or_give_up(self) -> None:
        try:
            self._check_keys(self.keys)
        except Refusal as problem:
            self.app.call_later(self._give_up, problem)

    def _give_up(self, problem: Exception) -> None:
        self._use_keys({})
        self._use_theme(TERMINAL.name)
        if not self.is_guest:
            self.fault = str(problem)
            self.notices.warn(f"{problem} The usual theme and keys are in use.")

    # What the file says

    def _unusable(self, fault: object) -> Refusal:
        return Refusal(f"{self.file.path} cannot be used: {fault}. It is left untouched.")

    def _theme_in(self, stored: Preferences) -> str:
        name = (stored.theme or TERMINAL.name).strip().lower()
        if name not in THEME_NAMES:
            raise self._unusable(f'its theme "{name[:40]}" is none of {", ".join(THEME_NAMES)}')
        return name

    def _keys_in(self, stored: Preferences) -> dict[str, str]:
        keys = {}
        for binding_id, name in stored.keys.items():
            key = key_called(name)
            if key is None:
                raise self._unusable(f'"{name[:40]}", for "{binding_id[:40]}", is not one key')
            keys[binding_id] = key
        return keys

    def _check_keys(self, keys: Mapping[str, str]) -> None:
        from screens.shell import keymap

        try:
            keymap.check(keys)
        except Refusal as problem:
            raise self._unusable(problem) from None

    # Changes

    def set_aside(self) -> None:
        """Save no change from now on, until `restore` brings back the present theme and keys."""
        self.is_guest = True
        self._set_aside = self.app.theme, self.keys

    def restore(self) -> None:
        theme, keys = self._set_aside
        self.is_guest = False
        self._use_theme(theme)
        self._use_keys(keys)

    def _use_theme(self, name: str) -> None:
        self.app.theme = TERMINAL.name if is_colorless() else name

    def _use_keys(self, keys: dict[str, str]) -> None:
        self.keys = keys
        self.app.set_keymap(keys)

    def set_theme(self, name: str) -> None:
        if is_colorless():
            raise Refusal("NO_COLOR is set, so the terminal's own theme stays.")
        self._use_theme(name)
        self._keep({"theme": name})

    def set_keys(self, keys: dict[str, str]) -> None:
        """Use these keys and save them as a whole, since merging another terminal's might clash."""
        self._use_keys(keys)
        self._keep({"keys": dict(sorted(keys.items()))})

    def _keep(self, fields: Mapping[str, object]) -> None:
        def changed(stored: Preferences) -> Preferences:
            self._theme_in(stored)
            self._check_keys(self._keys_in(stored))
            return stored.model_copy(update=fields)

        if self.is_guest:
            return
        try:
            self.file.change(changed)
            self.fault = ""
        except PROBLEMS as problem:
            self.notices.warn(f"For this sitting only. {problem}")
