"""One campaign's file, which other terminals may add to, rename or replace while it is open."""

from contextlib import suppress

from saves import files, identity
from saves.arrivals import ArrivalsFile
from saves.backup_folder import LATEST, TURN, BackupFolder
from saves.document import Document
from saves.errors import NotWritten, SaveError
from saves.ongoing import OngoingFile
from saves.store import Store


class CampaignFile:
    def __init__(self, store: Store, name: str) -> None:
        self.store = store
        self.set_aside: list[str] = []  # the new names of backups that would have been overwritten
        self._take_name(name)

    def _take_name(self, name: str) -> None:
        self.name = name
        self.path = self.store.path(name)
        self.ongoing = OngoingFile(self.store, name)
        self.arrivals = ArrivalsFile(self.store, name)
        self._stamp: tuple[int, ...] = ()  # of the file when it was last read or written

    @property
    def backups(self) -> BackupFolder:
        return self.store.backup_folder(self.name)

    def follow(self, known: Document) -> bool:
        """Take the campaign's new name if it was renamed, and return whether it was.

        Raise SaveError if it was deleted.
        """
        if files.starts_with(self.path, known.header_line):
            return False
        try:
            name = identity.name_of_document(self.store, known, self.name)
        except SaveError:
            self._stamp = files.stamp(self.path)  # so that polling reports it only once
            self.ongoing.ignore_changes()
            raise
        if name == self.name:
            return False
        self._take_name(name)
        return True

    def looks_changed(self) -> bool:
        """Check cheaply for a change. It can miss one, so a save always reads the file."""
        return files.stamp(self.path) != self._stamp

    def read(self, known: Document | None = None) -> Document:
        """Return the known document with any new entries, or a new one if the file was replaced."""
        self._stamp = files.stamp(self.path)
        raw = files.read(self.path)
        if known is not None and raw == known.to_bytes():
            return known
        found = Document.parse(raw)
        if known is None or found.first(len(known)).to_bytes() != known.to_bytes():
            return found
        known.lines += found.lines[len(known) :]
        return known

    def write(self, document: Document) -> None:
        """Write the whole campaign. The caller holds its lock."""
        content = document.to_bytes()
        if len(content) > files.LARGEST:
            raise NotWritten("Not saved: the campaign has reached the limit of 64 MB.")
        files.write(self.path, content, is_locked=True)
        self._stamp = files.stamp(self.path)

    def append(self, document: Document, line: bytes) -> None:
        """Write the campaign with one more entry, and only then add that to the document."""
        longer = document.first(len(document))
        longer.add(line)
        self.write(longer)
        document.add(line)

    # Backups. A move that was saved stands even if its backup cannot be written.

    def back_up_latest(self, document: Document) -> None:
        with suppress(SaveError):
            self._note(self.store.back_up_latest(self.name, document))

    def protect_latest(self, document: Document) -> None:
        """Set the latest backup aside now, if closing this campaign would have to."""
        with suppress(SaveError):
            self._note(self.backups.protect(LATEST, document))

    def back_up_turn(self, document: Document, turn: int) -> None:
        with suppress(SaveError):
            self._note(self.backups.keep(f"{TURN}{turn}", document))

    def back_up_for_upgrade(self, document: Document) -> None:
        """Keep the file as its own release reads it. If that fails, so does the upgrade."""
        header = document.header
        label = f"format-{header.format}-edition-{header.description.get('edition', 1)}"
        self._note(self.backups.keep(label, document))

    def _note(self, new_label: str | None) -> None:
        if new_label:
            self.set_aside.append(new_label)
