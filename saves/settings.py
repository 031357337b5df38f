"""The user's config folder: their typed chart values, their preferences and their game files."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import TypeVar

from platformdirs import user_config_path
from pydantic import ValidationError

from saves import files, locks
from saves.document import check_format, read_json
from saves.errors import Damaged, SaveError, TooNew
from saves.models import Record, first_fault

SETTINGS_FORMAT = 1  # of the settings, and of the preferences
LARGEST_RECORD = 4 * files.MEGABYTE
APP = "play-tracker"
Cells = dict[str, int | str]
Locking = Callable[[Path], AbstractContextManager[None]]
R = TypeVar("R", bound=Record)


class Content(Record):
    format: int = SETTINGS_FORMAT
    cells: dict[str, Cells] = {}  # by "game" or "game/edition", then "table/row/column"


class Preferences(Record):
    format: int = SETTINGS_FORMAT
    theme: str | None = None
    keys: dict[str, str] = {}  # by the id of a binding


def read_record(
    path: Path, model: type[R], newest_format: int, fate: str = "It is left untouched."
) -> R | None:
    """Read a small file of the tracker's own, or return None if there is none."""
    if not path.exists():
        return None
    try:
        whole = read_json(files.read(path, LARGEST_RECORD))
        check_format(whole, newest_format)
        return model.model_validate(whole, strict=True)
    except ValidationError as error:
        fault = first_fault(error)
    except (Damaged, TooNew) as error:
        fault = str(error)
    raise SaveError(f"{path} cannot be used: {fault}. {fate}")


def write_record(path: Path, record: Record) -> None:
    files.keep(path, record.model_dump_json(indent=2, exclude_none=True).encode() + b"\n")


class Settings:
    def __init__(self, folder: Path | None = None, locked: Locking | None = None) -> None:
        self.folder = folder or user_config_path(APP, appauthor=False)
        self.path = self.folder / "settings.json"
        self.games = self.folder / "games"
        self._locked = locked or (lambda path: locks.locked([path]))

    def locked(self) -> AbstractContextManager[None]:
        return self._locked(self.folder / "settings.lock")

    def game_files(self) -> list[Path]:
        with suppress(OSError):
            return sorted(self.games.glob("[!.]*.[tT][oO][mM][lL]"))
        return []

    def _read(self) -> Content:
        return read_record(self.path, Content, SETTINGS_FORMAT) or Content()

    def cells(self, game: str, edition: str = "") -> Cells:
        """Return the values typed for one edition of a board, or those of no known edition."""
        return self._read().cells.get(cells_key(game, edition), {})

    def remember(
        self, game: str, changes: Mapping[str, int | str | None], edition: str = ""
    ) -> None:
        """Store typed chart values. None removes a value, also from those of no known edition."""
        key = cells_key(game, edition)
        with self.locked():
            cells = dict(self._read().cells)
            if game in cells:
                removed = {place for place, cell in changes.items() if cell is None}
                cells[game] = {place: x for place, x in cells[game].items() if place not in removed}
            merged = {**cells.get(key, {}), **changes}
            cells[key] = {place: x for place, x in sorted(merged.items()) if x is not None}
            write_record(self.path, Content(cells=cells))


def cells_key(game: str, edition: str) -> str:
    return f"{game}/{edition}" if edition else game


class PreferencesFile:
    def __init__(self, settings: Settings) -> None:
        self.path = settings.folder / "preferences.json"
        self._locked = settings.locked

    def read(self) -> Preferences | None:
        """Return the preferences, or None if there is no file."""
        return read_record(self.path, Preferences, SETTINGS_FORMAT)

    def change(self, changed: Callable[[Preferences], Preferences]) -> None:
        """Store what `changed` makes of the stored preferences. It may raise to refuse them."""
        with self._locked():
            write_record(self.path, changed(self.read() or Preferences()))
