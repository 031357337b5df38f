"""One campaign's backups. The folder goes wherever the campaign goes."""

import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from saves import files, system
from saves.document import CLOSE, Document

START = "start"
LATEST = "latest"
SET_ASIDE = "before-"


@dataclass(frozen=True)
class Copy:
    """A campaign's file: one in play, a backup, or one in the bin."""

    label: str
    path: Path
    time: float


def newest_first(folder: Path) -> list[Copy]:
    found = []
    with suppress(OSError):
        for path in map(system.reachable, folder.glob("[!.]*.json")):
            with suppress(OSError):
                found.append(Copy(path.stem, path, path.stat().st_mtime))
    return sorted(found, key=lambda copy: (-copy.time, copy.label))


class BackupFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def copies(self) -> list[Copy]:
        return newest_first(self.path)

    def keep(self, label: str, *pieces: bytes | bytearray) -> Path:
        path = self.path / f"{label}.json"
        files.keep(path, *pieces)
        return path

    def keep_latest(self, document: Document) -> None:
        """Unless its entries are kept already: another terminal may have played on, or restored."""
        for copy in self.copies():
            is_an_ending = copy.label == LATEST or copy.label.startswith(SET_ASIDE)
            if is_an_ending and files.starts_with(copy.path, document.body):
                return
        self.keep(LATEST, document.body, CLOSE)

    def set_aside(self, campaign: Path, is_damaged: bool) -> Path:
        """Copies the campaign as it is, before a restore. A damaged one is no backup to offer."""
        label = SET_ASIDE + time.strftime("%Y%m%d-%H%M%S")
        ending = "damaged" if is_damaged else "json"
        places = (self.path / f"{label}{'+' * extra}.{ending}" for extra in count())
        place = next(each for each in places if not each.exists())
        files.keep(place, files.read(campaign))
        return place
