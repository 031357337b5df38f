"""One campaign on disk, kept in step with what other terminals write to it."""

from contextlib import suppress

from saves import files
from saves.document import CLOSE, Document, line_of
from saves.errors import NotWritten
from saves.models import Entry
from saves.store import Store


class CampaignFile:
    def __init__(self, store: Store, name: str) -> None:
        self.store = store
        self.name = name
        self.path = store.path(name)
        self._seen: tuple[int, ...] = ()

    def _stamp(self) -> tuple[int, ...]:
        try:
            status = self.path.stat()
        except OSError:
            return (0,)
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns

    def looks_changed(self) -> bool:
        """A cheap hint for polling. Writers do not rely on it: they compare the bytes."""
        return self._stamp() != self._seen

    def read(self, known: Document | None = None) -> Document:
        """The known document with any new lines, or a new one if the file was replaced."""
        self._seen = self._stamp()
        raw = files.read(self.path)
        if known is not None and known.extend(raw):
            return known
        return Document.parse(raw)

    def append(self, document: Document, entry: Entry) -> None:
        """Puts the entry on disk, and only then in the document. The caller holds the lock."""
        line = line_of(entry)
        if len(document.body) + len(line) + len(CLOSE) + 2 > files.LARGEST:
            raise NotWritten("Not saved: the campaign has reached the limit of 64 MB.")
        files.write(self.path, document.body, document.piece(line), CLOSE, is_locked=True)
        document.add(line)
        self._seen = self._stamp()

    def back_up(self, document: Document, label: str) -> None:
        """A routine backup. Failing to make one does not undo the move that was just saved."""
        with suppress(NotWritten):
            self.store.back_up(self.name, label, document.body, CLOSE)
