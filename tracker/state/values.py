"""A scratch copy of the state's JSON values, which notes each change and can hide secrets."""

from bisect import bisect_left
from collections.abc import Collection, Mapping
from typing import Any

from saves.models import Effect
from tracker.errors import Sealed
from tracker.state import paths


class Values:
    def __init__(self, state: Mapping[str, Any], revealable: Collection[str] = ()) -> None:
        self.state = dict(state)
        self._revealable = revealable  # the secret tracks that a rule may reveal for good
        self.masked: frozenset[str] = frozenset()  # secrets that may not be read
        self.changes = 0  # how often a value has been changed
        self._before: dict[str, Any] = {}
        self._sorted_paths: list[str] = []  # empty until needed

    def seal(self, visible: Collection[str]) -> None:
        """Bar reading the unrevealed secrets of all factions but these. The values stay."""
        self.masked = frozenset(
            path
            for path in self.state
            if path.startswith(paths.SECRET)
            and paths.audience(path) not in visible
            and not self.is_shown(path)
        )

    def is_shown(self, path: str) -> bool:
        """Whether a secret is revealed. Format 1 could mark any track so, and only some count."""
        if paths.SHOWN + path not in self.state:
            return False
        where = paths.track_at(path)
        return where is None or where[1] in self._revealable

    def mask(self, visible: Collection[str], but: Collection[str] = ()) -> None:
        """Seals those secrets, less the paths in `but`, and takes their values out."""
        self.seal(visible)
        self.masked = self.masked.difference(but)
        for path in self.masked:
            del self.state[path]
        self._sorted_paths = []

    def get(self, path: str) -> Any:
        if path in self.masked:
            raise Sealed(owner=paths.audience(path))
        return self.state.get(path)

    def put(self, path: str, value: Any) -> None:
        """Store a value, or with None remove the path. A value is never changed in place."""
        present = self.state.get(path)
        self._before.setdefault(path, present)
        if value != present:
            self.changes += 1
        if value is not None:
            if path not in self.state:
                self._sorted_paths = []
            self.state[path] = value
        elif path in self.state:
            self._sorted_paths = []
            del self.state[path]

    def as_begun(self) -> dict[str, Any]:
        """Copy the state as it was before any change."""
        return {path: x for path, x in (self.state | self._before).items() if x is not None}

    def starting(self, prefix: str) -> list[str]:
        """List the paths with this prefix, in order."""
        if not self._sorted_paths:
            self._sorted_paths = sorted(self.state)
        first = bisect_left(self._sorted_paths, prefix)
        end = bisect_left(self._sorted_paths, prefix + "\U0010ffff")
        return self._sorted_paths[first:end]

    def before(self, path: str) -> Any:
        """The value as it was when this copy was made."""
        return self._before.get(path, self.state.get(path))

    def has_written(self, prefix: str) -> bool:
        """Whether any path with this prefix has been set since this copy was made."""
        return any(path.startswith(prefix) for path in self._before)

    def owners_written_to(self) -> list[str]:
        """The factions whose secrets were set, even to what they were already."""
        return sorted({owner for path in self._before if (owner := paths.audience(path))})

    def effects(self) -> list[Effect]:
        return [
            (path, before, self.state.get(path))
            for path, before in self._before.items()
            if before != self.state.get(path)
        ]
