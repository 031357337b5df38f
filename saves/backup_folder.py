"""One campaign's backups. The folder goes wherever the campaign goes.

A campaign only grows at its end, so the backup of one turn begins with that of each turn before.
Only the newest is kept whole. An earlier one shrinks to a bookmark, which any whole backup that
begins with the same bytes can fill.
"""

import json
import os
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path
from zlib import crc32

from saves import files, system
from saves.document import CLOSE, Document
from saves.errors import Damaged, SaveError

START = "start"
LATEST = "latest"
TURN = "turn-"
SET_ASIDE = "before-"
BOOKMARK = ".bookmark"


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
    return sorted(found, key=recency)


def recency(copy: Copy) -> tuple[float, str]:
    return -copy.time, copy.label


@dataclass(frozen=True)
class Bookmark:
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
            raise Damaged("it is no bookmark") from None
        return found

    def is_in(self, raw: bytes | bytearray) -> bool:
        return len(raw) >= self.size and crc32(raw[: self.size]) == self.crc32


class BackupFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def copies(self) -> list[Copy]:
        """Newest first."""
        bookmarked = [copy for copy, _ in self._bookmarks()]
        return sorted([*self.whole_copies(), *bookmarked], key=recency)

    def whole_copies(self) -> list[Copy]:
        return newest_first(self.path)

    def _bookmarks(self) -> list[tuple[Copy, Bookmark]]:
        """One with a whole backup of its name beside it was left by a crash, and is passed over."""
        found = []
        with suppress(OSError):
            for path in self.path.glob(f"[!.]*{BOOKMARK}"):
                if not self._whole_path(path.stem).exists():
                    with suppress(SaveError):
                        bookmark = Bookmark.read(path)
                        found.append((Copy(path.stem, path, bookmark.time), bookmark))
        return found

    def _whole_path(self, label: str) -> Path:
        return self.path / f"{label}.json"

    def read(self, copy: Copy) -> bytes:
        """The campaign's file as it was then."""
        if copy.path.suffix != BOOKMARK:
            return files.read(copy.path)
        bookmark = Bookmark.read(copy.path)
        for whole in self.whole_copies():
            with suppress(SaveError):
                raw = files.read(whole.path)
                if bookmark.is_in(raw):
                    return raw[: bookmark.size] + CLOSE
        raise Damaged("no whole backup begins with it")

    def keep(self, label: str, document: Document) -> Path:
        return self._keep_whole(label, document.body)

    def _keep_whole(self, label: str, body: bytes | bytearray) -> Path:
        path = self._whole_path(label)
        files.keep(path, body, CLOSE)
        files.discard(path.with_suffix(BOOKMARK))
        return path

    def keep_turn(self, turn: int, document: Document) -> None:
        """The caller holds the campaign's lock."""
        label = f"{TURN}{turn}"
        self._save_bookmarked(label, document)
        self.keep(label, document)
        for copy in self.whole_copies():
            is_routine = copy.label == START or copy.label.startswith(TURN)
            if is_routine and copy.label != label:
                self._shrink(copy, document)

    def _shrink(self, copy: Copy, newer: Document) -> None:
        """To a bookmark, if the newer backup begins with it."""
        if not files.starts_with(copy.path, newer.header_line()):
            return
        with suppress(SaveError):
            raw = files.read(copy.path)
            body = raw.removesuffix(CLOSE)
            if raw.endswith(CLOSE) and newer.body.startswith(body):
                bookmark = Bookmark(len(body), crc32(body), copy.time)
                files.keep(copy.path.with_suffix(BOOKMARK), json.dumps(asdict(bookmark)).encode())
                files.discard(copy.path)

    def _save_bookmarked(self, label: str, newer: Document) -> None:
        """A backup is about to be replaced. After a restore, it may hold turns that the new lacks.

        The longest of those is made whole again, and so holds the others.
        """
        try:
            raw = files.read(self._whole_path(label))
        except SaveError:
            return
        if newer.body.startswith(raw.removesuffix(CLOSE)):
            return
        for copy, bookmark in sorted(self._bookmarks(), key=lambda each: -each[1].size):
            if bookmark.is_in(raw) and not bookmark.is_in(newer.body):
                path = self._keep_whole(copy.label, raw[: bookmark.size])
                with suppress(OSError):
                    os.utime(path, (bookmark.time, bookmark.time))
                return

    def keep_latest(self, document: Document) -> None:
        """Unless its entries are kept already: another terminal may have played on, or restored."""
        for copy in self.whole_copies():
            is_an_ending = copy.label == LATEST or copy.label.startswith(SET_ASIDE)
            if is_an_ending and files.starts_with(copy.path, document.body):
                return
        self.keep(LATEST, document)

    def set_aside(self, campaign: Path, is_damaged: bool) -> Path:
        """Copies the campaign as it is, before a restore. A damaged one is no backup to offer."""
        label = SET_ASIDE + time.strftime("%Y%m%d-%H%M%S")
        ending = "damaged" if is_damaged else "json"
        places = (self.path / f"{label}{'+' * extra}.{ending}" for extra in count())
        place = next(each for each in places if not each.exists())
        files.keep(place, files.read(campaign))
        return place
