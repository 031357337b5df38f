"""The user's theme and changed keys. They have a file of their own, which release 1.0 ignores."""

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
        """None if there is no file, which spares most starts the building of the model."""
        if not self.path.exists():
            return None
        return read_record(self.path, Preferences, FORMAT)

    def change(self, changed: Callable[[Preferences], Preferences]) -> None:
        """`changed` gets what is stored now, and may refuse it."""
        with self._locked():
            new = changed(self.read() or Preferences())
            content = new.model_dump_json(indent=2, exclude_none=True)
            files.keep(self.path, content.encode() + b"\n")
