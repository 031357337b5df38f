"""The user's config folder: the chart values that they have typed, and their game files."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import TypeVar

from platformdirs import user_config_path
from pydantic import ValidationError

from saves import files, locks
from saves.document import check_format, read_json
from saves.errors import Damaged, SaveError, TooNew
from saves.models import SETTINGS_FORMAT, Record, first_fault

APP = "play-tracker"
Cells = dict[str, int | str]
Locking = Callable[[Path], AbstractContextManager[None]]
R = TypeVar("R", bound=Record)


class Content(Record):
    format: int = SETTINGS_FORMAT
    cells: dict[str, Cells] = {}  # by game, then "table/row/column"


def read_record(
    path: Path, model: type[R], newest_format: int, fate: str = "It is left untouched."
) -> R:
    try:
        whole = read_json(files.read(path, 4 * files.MEGABYTE))
        check_format(whole, newest_format)
        return model.model_validate(whole, strict=True)
    except ValidationError as error:
        fault = first_fault(error)
    except (Damaged, TooNew) as error:
        fault = str(error)
    raise SaveError(f"{path} cannot be used: {fault}. {fate}")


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
        if not self.path.exists():
            return Content()
        return read_record(self.path, Content, SETTINGS_FORMAT)

    def cells(self, game: str) -> Cells:
        return self._read().cells.get(game, {})

    def remember(self, game: str, changes: Mapping[str, int | str | None]) -> Cells:
        """Store typed chart values, and return all of this game's. None removes a value."""
        with self.locked():
            content = self._read()
            merged = {**content.cells.get(game, {}), **changes}
            kept = {key: cell for key, cell in sorted(merged.items()) if cell is not None}
            content = Content(cells=content.cells | {game: kept})
            files.keep(self.path, content.model_dump_json(indent=2).encode() + b"\n")
        return kept
