"""The file through which a hosted table tells every terminal who has joined. It holds no code."""

import time
from contextlib import suppress

from saves import files
from saves.errors import SaveError
from saves.models import Record
from saves.settings import read_record, write_record
from saves.store import Store

FORMAT = 1


class Arrivals(Record):
    format: int = FORMAT
    joined: dict[str, int] = {}  # by a seat's name, when it last joined, in nanoseconds


class ArrivalsFile:
    """Only the server writes it. A fault in it never stands in the way of play."""

    def __init__(self, store: Store, name: str) -> None:
        self.path = store.arrivals(name)
        self._seen: tuple[int, ...] = ()
        self._told_up_to = time.time_ns()

    def announce(self, who: str) -> None:
        joined = {**self._read(), who: time.time_ns()}
        with suppress(SaveError):
            write_record(self.path, Arrivals(joined=joined))

    def take_new(self) -> list[str]:
        """Return who has joined since the last call, or since the campaign was opened."""
        stamp = files.stamp(self.path)
        if stamp == self._seen:
            return []
        self._seen = stamp
        new = {who: at for who, at in self._read().items() if at > self._told_up_to}
        self._told_up_to = max(new.values(), default=self._told_up_to)
        return list(new)

    def _read(self) -> dict[str, int]:
        with suppress(SaveError):
            if found := read_record(self.path, Arrivals, FORMAT):
                return found.joined
        return {}
