"""The folder of a user's campaigns, with their locks, backups and bin."""

import time
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

from saves import files, names
from saves.document import CLOSE, Document
from saves.errors import NameTaken, SaveError
from saves.settings import APP, Settings


@dataclass(frozen=True)
class Copy:
    """A backup, or a campaign in the bin."""

    label: str
    path: Path
    time: float


class Store:
    def __init__(self, root: Path | None = None) -> None:
        self.root = root or user_data_path(APP, appauthor=False)
        self.folder = self.root / "campaigns"
        self.settings = Settings(root)
        self._scratch: object = None

    @classmethod
    def throwaway(cls) -> "Store":
        """A store that vanishes with the process."""
        from tempfile import TemporaryDirectory

        scratch = TemporaryDirectory(prefix=f"{APP}-")
        store = cls(Path(scratch.name))
        store._scratch = scratch
        return store

    def names(self) -> list[str]:
        """Last played first."""
        return [names.name_of(copy.label) for copy in newest_first(self.folder)]

    def path(self, name: str) -> Path:
        return self.folder / f"{self._stem(name)}.json"

    def _stem(self, name: str) -> str:
        """A file that was copied in by hand keeps the name that it came with."""
        if name != names.stem(name) and "/" not in name and name in self.names():
            with suppress(OSError):
                if (self.folder / f"{name}.json").exists():
                    return name
        return names.stem(name)

    def checkpoint(self, name: str) -> Path:
        return self.root / "cache" / self._stem(name)

    def lock(self, name: str) -> AbstractContextManager[None]:
        return files.locked(self.root / "locks" / f"{self._stem(name)}.lock")

    def _lock_names(self) -> AbstractContextManager[None]:
        return files.locked(self.root / "locks" / "names")

    def _free(self, name: str, but: str = "") -> str:
        name = names.tidy(name)
        for taken in self.names():
            if taken.casefold() == name.casefold() and taken != but:
                raise NameTaken(f'There is already a campaign called "{taken}".')
        return name

    def create(self, name: str, document: Document) -> str:
        with self._lock_names():
            name = self._free(name)
            files.keep(self.path(name), document.body, CLOSE)
            self._bin_backups(name, self._bin_place(name))
            self.back_up(name, "start", document.body, CLOSE)
        return name

    def rename(self, old: str, new: str) -> str:
        with self._lock_names(), self.lock(old), files.writing(self.folder):
            new = self._free(new, but=old)
            backups = self._backups(old)
            self.checkpoint(old).unlink(missing_ok=True)
            self.path(old).rename(self.path(new))
            if backups.exists() and new.casefold() != old.casefold():
                self._bin_backups(new, self._bin_place(new))
            if backups.exists():
                backups.rename(self._backups(new))
        files.sync_folder(self.folder)
        return new

    def _bin_place(self, name: str) -> Path:
        return self.root / "bin" / f"{self._stem(name)}.{time.time_ns()}.json"

    def _bin_backups(self, name: str, place: Path) -> None:
        """Keeps the backups of a campaign that is gone from passing for a namesake's."""
        if self._backups(name).exists():
            with files.writing(place):
                files.make_folder(place.parent)
                self._backups(name).rename(place.with_suffix(""))

    def delete(self, name: str) -> None:
        place = self._bin_place(name)
        with self.lock(name), files.writing(place):
            files.make_folder(place.parent)
            self._bin_backups(name, place)
            self.checkpoint(name).unlink(missing_ok=True)
            self.path(name).rename(place)

    def binned(self) -> list[Copy]:
        return [
            Copy(names.name_of(copy.label.rpartition(".")[0]), copy.path, copy.time)
            for copy in newest_first(self.root / "bin")
        ]

    def undelete(self, copy: Copy, name: str) -> str:
        with self._lock_names(), files.writing(self.folder):
            name = self._free(name)
            files.make_folder(self.folder)
            copy.path.rename(self.path(name))
            if copy.path.with_suffix("").exists() and not self._backups(name).exists():
                files.make_folder(self._backups(name).parent)
                copy.path.with_suffix("").rename(self._backups(name))
        return name

    def check_outside(self, path: Path) -> None:
        """Keeps an export from replacing a campaign or a backup."""
        if path.resolve().is_relative_to(self.root.resolve()):
            raise SaveError(f"{path} is among the tracker's own files. Export to another folder.")

    def _backups(self, name: str) -> Path:
        return self.root / "backups" / self._stem(name)

    def back_up(self, name: str, label: str, *pieces: bytes | bytearray) -> None:
        files.keep(self._backups(name) / f"{label}.json", *pieces)

    def set_aside(self, name: str, is_damaged: bool) -> Path:
        """Copies the campaign as it is, before a restore. A damaged one is no backup to offer."""
        stamp, ending = time.strftime("%Y%m%d-%H%M%S"), "damaged" if is_damaged else "json"
        places = (self._backups(name) / f"before-{stamp}{'+' * n}.{ending}" for n in range(99))
        place = next(each for each in places if not each.exists())
        files.keep(place, files.read(self.path(name)))
        return place

    def backups(self, name: str) -> list[Copy]:
        return newest_first(self._backups(name))


def newest_first(folder: Path) -> list[Copy]:
    found = []
    with suppress(OSError):
        for path in folder.glob("[!.]*.json"):
            with suppress(OSError):
                found.append(Copy(path.stem, path, path.stat().st_mtime))
    return sorted(found, key=lambda copy: (-copy.time, copy.label))
