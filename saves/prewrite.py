"""The next version of a long campaign, written while the player thinks.

A save is still a whole new file renamed into place. But all of it up to the new entry is already
on disk, so the key waits only for that entry. The prewrite has no name until then, so a
killed process leaves nothing behind. Where the system has no such files, saving goes on without.
"""

import os
from contextlib import suppress
from pathlib import Path

from saves import files, system
from saves.document import CLOSE, Document


class Prewrite:
    def __init__(self, folder: Path, document: Document) -> None:
        self.document = document
        self._size = len(document.body)
        flags = os.O_WRONLY | getattr(os, "O_TMPFILE", 0)  # without it, opening a folder fails
        self._file = open(os.open(folder, flags, 0o600), "wb")  # noqa: SIM115 (see close)
        try:
            self._add(document.body)
        except OSError:
            self.close()
            raise

    def _add(self, *pieces: bytes | bytearray) -> None:
        self._file.writelines(pieces)
        self._file.flush()
        system.sync(self._file.fileno())

    def publish(self, path: Path, piece: bytes) -> bool:
        """Ends it with this piece, and puts it in place under the caller's lock. False if not."""
        temporary = files.temporary_for(path, is_locked=True)
        try:
            self._add(self.document.body[self._size :], piece, CLOSE)
            temporary.unlink(missing_ok=True)
            # A directory descriptor makes Python follow the link, where plain link() would not.
            descriptor = self._file.fileno()
            os.link(f"/proc/self/fd/{descriptor}", temporary, src_dir_fd=descriptor)
            temporary.replace(path)
        except OSError:
            files.discard(temporary)
            return False
        finally:
            self.close()
        files.sync_folder(path.parent)
        return True

    def close(self) -> None:
        with suppress(OSError):
            self._file.close()
