"""What lets friends into a hosted campaign: its codes, and the SSH server's key.

Both are kept apart from the campaign's file, so that no backup, copy or export has them.
"""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from hashlib import sha256

from saves import files, locks
from saves.models import Record
from saves.settings import read_record, write_record
from saves.store import Store

FORMAT = 1


class Codes(Record):
    format: int = FORMAT
    codes: dict[str, str]  # by seat


class HostingFiles:
    """The files of the campaign with this id, whatever its name is now."""

    def __init__(self, store: Store, campaign_id: str) -> None:
        stem = sha256(ascii(campaign_id).encode()).hexdigest()[:16]  # an id can be any text
        self.folder = store.root / "hosting"
        self.codes_path = self.folder / f"{stem}.json"
        self.key_path = self.folder / "host_key"

    def claim(self) -> AbstractContextManager[None]:
        """Be the campaign's only server, or raise Busy."""
        return locks.locked([self.codes_path.with_suffix(".lock")], patience=0)

    def read_codes(self) -> dict[str, str]:
        found = read_record(self.codes_path, Codes, FORMAT, "Delete it to get new codes.")
        return dict(found.codes) if found else {}

    def write_codes(self, codes: Mapping[str, str]) -> None:
        write_record(self.codes_path, Codes(codes=dict(codes)))

    def discard_codes(self) -> None:
        files.discard(self.codes_path)

    def host_key(self, make: Callable[[], bytes]) -> bytes:
        """Return the key that all of this user's campaigns share, making it the first time."""
        with locks.locked([self.key_path.with_suffix(".lock")]):
            if not self.key_path.exists():
                files.keep(self.key_path, make())
            return files.read(self.key_path, files.MEGABYTE)
