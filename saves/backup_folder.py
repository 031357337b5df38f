"""The folder of one campaign's backups. Each is a whole campaign file.

A backup is replaced only if the new one, or another, holds all of it. Otherwise it is set aside
under a new name. Format 2 also had bookmarks, which are still read.
"""

import json
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from saves import files, system
from saves.document import CLOSE, Document
from saves.errors import Damaged, SaveError

START = "start"
LATEST = "latest"
TURN = "turn-"
SET_ASIDE = "before-"
BOOKMARK = ".bookmark"


class Copy(NamedTuple):
    """A campaign's file: one in play, a backup, or one in the bin."""

    label: str
    path: Path
    time: float


def newest_first(folder: Path) -> list[Copy]:
    """List the campaign files in a folder."""
    found = []
    with suppress(OSError):
        for path in map(system.reachable, folder.glob("[!.]*.json")):
            with suppress(OSError):
                found.append(Copy(path.stem, path, path.stat().st_mtime))
    return sorted(found, key=recency)


def recency(copy: Copy) -> tuple[float, str]:
    return -copy.time, copy.label


class Bookmark(NamedTuple):
    """A backup that is stored as a reference to the first bytes of a later, whole one."""

    size: int  # of the backup, up to the end of its last entry
    crc32: int  # of those bytes
    time: float  # when the backup was made

    @classmethod
    def read(cls, path: Path) -> "Bookmark":
        try:
            fields = json.loads(files.read(path, files.MEGABYTE))
            found = cls(int(fields["size"]), int(fields["crc32"]), float(fields["time"]))
            time.localtime(found.time)
        except (ValueError, TypeError, KeyError, OverflowError, OSError, RecursionError):
            raise Damaged("it is not a bookmark") from None
        return found


class BackupFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def copies(self) -> list[Copy]:
        """List the backups, newest first. A whole file hides a bookmark of the same name."""
        found = newest_first(self.path)
        with suppress(OSError):
            for path in self.path.glob(f"[!.]*{BOOKMARK}"):
                if not path.with_suffix(".json").exists():
                    with suppress(SaveError):
                        found.append(Copy(path.stem, path, Bookmark.read(path).time))
        return sorted(found, key=recency)

    def read(self, copy: Copy) -> bytes:
        """Return the campaign's file as it was when this backup was made."""
        if copy.path.suffix != BOOKMARK:
            return files.read(copy.path)
        bookmark = Bookmark.read(copy.path)
        for whole in newest_first(self.path):
            with suppress(SaveError):
                start = files.read(whole.path)[: bookmark.size]
                if len(start) == bookmark.size and crc32(start) == bookmark.crc32:
                    return start + CLOSE
        raise Damaged("no whole backup begins with it")

    def path_of(self, label: str) -> Path:
        return self.path / f"{label}.json"

    def keep(self, label: str, document: Document) -> str | None:
        """Write a backup. Return the new name of an older one that had to be set aside."""
        new_label = self.protect(label, document)
        files.keep(self.path_of(label), document.to_bytes())
        return new_label

    def keep_latest(self, document: Document) -> str | None:
        """Write the latest backup, unless another terminal's backup or restore has covered it."""
        holders = self._holders_of(document.to_bytes())
        if any(label.startswith((LATEST, SET_ASIDE)) for label in holders):
            return None
        return self.keep(LATEST, document)

    def protect(self, label: str, newer: Document) -> str | None:
        """Rename a backup that has play which no other file has, and return its new name."""
        path = self.path_of(label)
        if not path.is_file():
            return None
        old = files.read(path)
        if newer.to_bytes().startswith(old.removesuffix(CLOSE)):
            return None
        if any(holder != label for holder in self._holders_of(old)):
            return None
        place = self._free_place("json")
        files.move_all([(path, place)])
        return place.stem

    def set_aside(self, content: bytes, is_damaged: bool = False) -> Path:
        """Keep a campaign's file that is being replaced. A damaged one is not listed."""
        place = self._free_place("damaged" if is_damaged else "json")
        files.keep(place, content)
        return place

    def rescue(self, document: Document) -> str:
        """Set a campaign aside, unless that has been done, and return the backup's name."""
        content = document.to_bytes()
        for label in self._holders_of(content):
            if label.startswith(SET_ASIDE):
                return label
        return self.set_aside(content).stem

    def _holders_of(self, content: bytes) -> list[str]:
        """Name the whole backups that have this campaign's header and all of its entries."""
        start = content.removesuffix(CLOSE)
        copies = newest_first(self.path)
        return [copy.label for copy in copies if files.starts_with(copy.path, start)]

    def _free_place(self, ending: str) -> Path:
        label = SET_ASIDE + time.strftime("%Y%m%d-%H%M%S")
        places = (self.path / f"{label}{'+' * extra}.{ending}" for extra in count())
        return next(place for place in places if not place.exists())
