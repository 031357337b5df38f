"""The folder of a user's campaigns, with their locks, backups and bin."""

import os
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from platformdirs import user_data_path

from saves import files, locks, names, system
from saves.backup_folder import START, BackupFolder, Copy, newest_first
from saves.document import Document
from saves.errors import NameTaken, NotWritten, SaveError
from saves.settings import APP, Settings

Move = tuple[Path, Path]


class Store:
    def __init__(self, root: Path | None = None, is_throwaway: bool = False) -> None:
        self.is_throwaway = is_throwaway  # it is a demo's or a lesson's
        self.root = root or user_data_path(APP, appauthor=False)
        self.folder = self.root / "campaigns"
        self.patience = locks.PATIENCE  # seconds to wait for a lock, before Busy is raised
        self.on_wait: Callable[[], None] = lambda: None  # called once, when such a wait begins
        self.settings = Settings(root, self._locked)
        self._bin = self.root / "bin"
        self._names_lock = self.root / "locks" / "names"  # for all that gives or frees a name
        self._scratch: object = None

    @classmethod
    def throwaway(cls) -> "Store":
        """Make a store in a temporary folder, which is removed when the process ends."""
        from tempfile import TemporaryDirectory

        scratch = TemporaryDirectory(prefix=f"{APP}-")
        store = cls(Path(scratch.name), is_throwaway=True)
        store._scratch = scratch
        return store

    # Names and places

    def names(self) -> list[str]:
        """List the campaigns, the last played first."""
        return list(self._stems())

    def _stems(self) -> dict[str, str]:
        """Map each campaign's name to its file's, which a disk or a person may have respelt."""
        stems = {names.name_of(copy.label): copy.label for copy in newest_first(self.folder)}
        spellings = Counter(map(names.composed, stems))
        found = {}
        for name, stem in stems.items():
            # Two files that differ only in their encoding must both stay within reach.
            is_alone = spellings[names.composed(name)] == 1
            found[names.composed(name) if is_alone else name] = stem
        return found

    def _stem(self, name: str) -> str:
        usual = names.stem(name)
        if usual == name and name.isascii():
            return usual
        return self._stems().get(name, usual)

    def _place(self, folder: Path, name: str, ending: str = "") -> Path:
        return system.reachable(folder / f"{self._stem(name)}{ending}")

    def path(self, name: str) -> Path:
        return self._place(self.folder, name, ".json")

    def ongoing(self, name: str) -> Path:
        return self._place(self.root / "ongoing", name, ".json")

    def arrivals(self, name: str) -> Path:
        return self._place(self.root / "arrivals", name, ".json")

    def free_name(self, name: str, but: str = "") -> str:
        """Return a name as it will be stored. Refuse it if a campaign other than `but` has it."""
        name = names.tidy(name)
        for taken in self.names():
            if taken != but and names.key(taken) == names.key(name):
                raise NameTaken(f'There is already a campaign called "{taken}".')
        path = self.path(name)
        if os.path.lexists(path) and not files.is_same(path, self.path(but)):
            raise NameTaken(f'On this disk, "{name}" is the name of another campaign too.')
        return name

    def check_outside(self, path: Path) -> None:
        """Refuse to export into the tracker's own folder."""
        place = Path(os.path.realpath(path))
        if any(files.is_same(folder, self.root) for folder in (place, *place.parents)):
            raise SaveError(f"{path} is among the tracker's own files. Export to another folder.")

    # Locks

    def lock(self, name: str) -> AbstractContextManager[None]:
        return self._locked(self._lock_of(name))

    def _lock_of(self, name: str) -> Path:
        return self._place(self.root / "locks", name, ".lock")

    def _locked(self, *paths: Path) -> AbstractContextManager[None]:
        return locks.locked(paths, self.patience, self.on_wait)

    # Making and moving campaigns. Each of these is done whole or not at all.

    def create(self, name: str, document: Document) -> str:
        with files.failing_as("No campaign was made."), self._locked(self._names_lock):
            name = self.free_name(name)
            files.move_all(self._strays_to_bin(name))
            files.discard(self.ongoing(name))
            backups = self.backup_folder(name)
            backups.keep(START, document)
            try:
                files.keep(self.path(name), document.to_bytes())
            except NotWritten:
                files.discard(backups.path_of(START))
                raise
        return name

    def rename(self, old: str, new: str) -> str:
        outcome = f'"{old}" keeps its name.'
        with files.failing_as(outcome), self._locked(self._lock_of(old), self._names_lock):
            new = self.free_name(new, but=old)
            backups = self.backup_folder(old).path
            new_backups = self.backup_folder(new).path
            moves = []
            if not files.is_same(backups, new_backups):
                moves += self._strays_to_bin(new)
            moves += if_there(backups, new_backups)
            if not files.is_same(self.ongoing(old), self.ongoing(new)):
                files.discard(self.ongoing(new))
            moves += if_there(self.ongoing(old), self.ongoing(new))
            files.move_all([*moves, (self.path(old), self.path(new))])
        return new

    def delete(self, name: str) -> None:
        outcome = f'"{name}" was not deleted.'
        with files.failing_as(outcome), self._locked(self._lock_of(name), self._names_lock):
            place = self._bin_place(name)
            moves = if_there(self.backup_folder(name).path, backups_beside(place))
            files.move_all([*moves, (self.path(name), place)])
            files.discard(self.ongoing(name))

    def binned(self) -> list[Copy]:
        found = []
        for copy in newest_first(self._bin):
            stem = copy.label.rpartition(".")[0]
            found.append(Copy(names.composed(names.name_of(stem)), copy.path, copy.time))
        return found

    def undelete(self, copy: Copy, name: str) -> str:
        outcome = f'"{copy.label}" was not brought back.'
        with files.failing_as(outcome), self._locked(self._names_lock):
            name = self.free_name(name)
            backups = self.backup_folder(name).path
            moves = [
                *self._own_strays_to_bin(name, copy.path),
                *self._strays_to_bin(name),
                *if_there(backups_beside(copy.path), backups),
                (copy.path, self.path(name)),
            ]
            files.move_all(moves)
        return name

    def replace(self, name: str, document: Document, is_damaged: bool) -> Path:
        """Restore a campaign, and return where its old file is kept. The caller holds the lock."""
        kept = self.backup_folder(name).set_aside(files.read(self.path(name)), is_damaged)
        try:
            files.write(self.path(name), document.to_bytes(), is_locked=True)
        except NotWritten:
            files.discard(kept)
            raise
        files.discard(self.ongoing(name))
        return kept

    def put_back(self, name: str, document: Document) -> None:
        """Restore a campaign whose own file is gone."""
        with self._locked(self._names_lock):
            self.free_name(name)
            files.discard(self.ongoing(name))
            files.keep(self.path(name), document.to_bytes())

    def _bin_place(self, name: str) -> Path:
        return self._place(self._bin, name, f".{time.time_ns()}.json")

    def _strays_to_bin(self, name: str) -> list[Move]:
        """Plan to bin backups left under a free name, so that no new campaign inherits them."""
        return if_there(self.backup_folder(name).path, backups_beside(self._bin_place(name)))

    def _own_strays_to_bin(self, name: str, binned: Path) -> Iterator[Move]:
        """Plan to reunite a binned campaign with any backup that stayed under its name."""
        for stray in newest_first(self.backup_folder(name).path):
            with suppress(SaveError):
                if files.starts_with(binned, Document.parse(files.read(stray.path)).header_line):
                    yield stray.path, backups_beside(binned) / stray.path.name

    # Backups

    def backup_folder(self, name: str) -> BackupFolder:
        return BackupFolder(self._place(self.root / "backups", name))

    def backups(self, name: str) -> list[Copy]:
        return self.backup_folder(name).copies()

    def back_up_latest(self, name: str, document: Document) -> str | None:
        """Back up a campaign that is being closed. Return the name of any backup set aside."""
        with locks.locked([self._names_lock], min(self.patience, locks.USUAL_HOLD)):
            if folder := self._find_backups(name, document):
                return folder.keep_latest(document)
            files.keep(self._bin_place(name), document.to_bytes())
            return None

    def _find_backups(self, name: str, document: Document) -> BackupFolder | None:
        """Find a campaign's backups, even if it has been renamed or deleted.

        Return None if another campaign's file has overwritten it.
        """
        header = document.header_line
        for each in (name, *self.names()):
            if files.starts_with(self.path(each), header):
                return self.backup_folder(each)
        for copy in self.binned():
            if files.starts_with(copy.path, header):
                return BackupFolder(backups_beside(copy.path))
        with suppress(SaveError):
            if Document.parse(files.read(self.path(name))).header.id != document.header.id:
                return None
        return self.backup_folder(name)  # its file is damaged, gone, or laid out anew


def backups_beside(binned: Path) -> Path:
    return binned.with_suffix("")


def if_there(source: Path, target: Path) -> list[Move]:
    return [(source, target)] if os.path.exists(source) else []
