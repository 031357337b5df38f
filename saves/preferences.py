"""The file of the user's theme and changed keys."""

from collections.abc import Callable

from saves import files
from saves.models import Record
from saves.settings import Settings, read_record

FORMAT = 1


class Preferences(Record):
    format: int = FORMAT
    theme: str | None = None
    keys: dict[str, str] = {}  # by the id of a binding


class PreferencesFile:
    def __init__(self, settings: Settings) -> None:
        self.path = settings.folder / "preferences.json"
        self._locked = settings.locked

    def read(self) -> Preferences | None:
        """Return the preferences, or None if there is no file."""
        if not self.path.exists():
            return None
        return read_record(self.path, Preferences, FORMAT)

    def change(self, changed: Callable[[Preferences], Preferences]) -> None:
        """Store what `changed` makes of the stored preferences. It may raise to refuse them."""
        with self._locked():
            new = changed(self.read() or Preferences())
            content = new.model_dump_json(indent=2, exclude_none=True)
            files.keep(self.path, content.encode() + b"\n")
