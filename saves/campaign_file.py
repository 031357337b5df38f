"""One campaign on disk, kept in step with what other terminals write to it."""

import os
from contextlib import suppress
from typing import BinaryIO

from saves import files, identity
from saves.document import CLOSE, Document
from saves.errors import NotWritten, SaveError
from saves.ongoing import OngoingFile
from saves.prewrite import Prewrite
from saves.store import Store

WORTH_A_PREWRITE = 2**18  # bytes


class CampaignFile:
    def __init__(self, store: Store, name: str) -> None:
        self.store = store
        self._take_name(name)
        self._prewrite: Prewrite | None = None
        self._pinned: BinaryIO | None = None  # held open, so that no other file gets its inode

    def _take_name(self, name: str) -> None:
        self.name = name
        self.path = self.store.path(name)
        self.ongoing = OngoingFile(self.store, name)
        self._seen: tuple[int, ...] = ()

    def follow(self, known: Document) -> bool:
        """Finds the campaign again if it was renamed, and says so. Refuses if it was deleted."""
        if self._is_surely_unchanged() or files.starts_with(self.path, known.header_line()):
            return False
        try:
            name = identity.name_of_document(self.store, known, self.name)
        except SaveError:
            self.release()
            self._seen = files.stamp(self.path)  # so that polling says it only once
            self.ongoing.ignore_changes()
            raise
        if name == self.name:
            return False
        self.release()
        self._take_name(name)
        return True

    def looks_changed(self) -> bool:
        """A cheap hint for polling, since a new file may be given an old one's inode."""
        return files.stamp(self.path) != self._seen

    def _is_surely_unchanged(self) -> bool:
        if self._pinned is None or self.looks_changed():
            return False
        return os.fstat(self._pinned.fileno()).st_ino == self._seen[0]

    def read(self, known: Document | None = None) -> Document:
        """The known document with any new lines, or a new one if the file was replaced."""
        if known is not None and self._is_surely_unchanged():
            return known
        self.release()
        self._seen = files.stamp(self.path)
        raw = files.read(self.path)
        if known is not None and known.extend(raw):
            return known
        return Document.parse(raw)

    def append(self, document: Document, line: bytes) -> None:
        """Puts an entry on disk, and only then in the document. The caller holds the lock."""
        check_room(document, line)
        piece = document.piece(line)
        if not self._publish_prewrite(document, piece):
            files.write(self.path, document.body, piece, CLOSE, is_locked=True)
        document.add(line)
        self._seen = files.stamp(self.path)

    def write_whole(self, document: Document) -> None:
        """The caller holds the lock."""
        files.write(self.path, document.body, CLOSE, is_locked=True)
        self._seen = files.stamp(self.path)

    def _publish_prewrite(self, document: Document, piece: bytes) -> bool:
        """False if there is none of this document, or it could not be put in place."""
        prewrite = self._prewrite
        self._prewrite = None
        if prewrite is None:
            return False
        if prewrite.document is not document:
            prewrite.close()
            return False
        return prewrite.publish(self.path, piece)

    def get_ready(self, document: Document) -> None:
        """Makes a prewrite of a long campaign. The document must be what was last saved."""
        if self._prewrite or len(document.body) < WORTH_A_PREWRITE or os.name == "nt":
            return
        self.release()
        with suppress(OSError):
            self._pinned = self.path.open("rb")
            self._prewrite = Prewrite(self.path.parent, document)

    def release(self) -> None:
        if self._pinned:
            self._pinned.close()
            self._pinned = None
        if self._prewrite:
            self._prewrite.close()
            self._prewrite = None

    def back_up_latest(self, document: Document) -> None:
        """For the end of a sitting. The campaign is saved whether or not this succeeds."""
        with suppress(NotWritten):
            self.store.back_up_latest(self.name, document)

    def back_up_turn(self, document: Document, turn: int) -> None:
        """Failing to make this backup does not undo the move that was just saved."""
        with suppress(NotWritten):
            self.store.backup_folder(self.name).keep_turn(turn, document)

    def back_up_for_upgrade(self, document: Document) -> None:
        """The file as its own release reads it. With no such backup, there is no upgrade."""
        header = document.header
        label = f"format-{header.format}-edition-{header.description.get('edition', 1)}"
        self.store.backup_folder(self.name).keep(label, document)


def check_room(document: Document, line: bytes) -> None:
    if len(document.body) + len(document.piece(line)) + len(CLOSE) > files.LARGEST:
        raise NotWritten("Not saved: the campaign has reached the limit of 64 MB.")
