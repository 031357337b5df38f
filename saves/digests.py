"""A little that was worked out from each campaign, kept so that a list need not open them all.

It is only a shortcut. A digest counts while its campaign's files are the very ones that it was made
from. A file of them that is missing, spoiled or from another installation is passed over.
"""

import json
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from saves import files
from saves.errors import SaveError

SETTLING = 3  # seconds: a disk may give the same times to two changes that are closer than this


class Digest(NamedTuple):
    stamps: list[list[int]] | None  # None while a later change might leave them the same
    sums: list[int | None]
    value: Any


class Digests:
    def __init__(self, path: Path, sources: Mapping[str, Sequence[Path]], makers: Path) -> None:
        """`sources` has each campaign's files. The code in `makers` works the values out."""
        self._path = path
        self._sources = sources
        self._makers = [files.stamp(module) for module in sorted(makers.glob("*.py"))]
        kept = self._read()
        self._kept = {name: Digest(*kept[name]) for name in sources if name in kept}
        self._has_changed = len(self._kept) != len(kept)

    def _seal(self, content: bytes) -> bytes:
        return json.dumps([*self._makers, crc32(content)]).encode()

    def _read(self) -> dict[str, Any]:
        with suppress(SaveError):
            seal, _, content = files.read(self._path).partition(b"\n")
            if seal == self._seal(content):
                return dict(json.loads(content))
        return {}

    def get(self, name: str, work_out: Callable[[str], object]) -> Any:
        """The value as JSON would give it back. If `work_out` raises, nothing is kept."""
        paths = self._sources[name]
        stamps = stamps_of(paths)
        kept = self._kept.get(name)
        if kept and kept.stamps == stamps:
            return kept.value
        trusted = stamps if all(map(has_settled, stamps)) else None
        sums = [sum_of(path) for path in paths]
        value = kept.value if kept and kept.sums == sums else json.loads(json.dumps(work_out(name)))
        digest = Digest(trusted, sums, value)
        if digest != kept and stamps_of(paths) == stamps:
            self._kept[name] = digest
            self._has_changed = True
        return value

    def save(self) -> None:
        if self._has_changed:
            self._has_changed = False
            with suppress(SaveError):
                content = json.dumps(self._kept).encode()
                files.keep(self._path, self._seal(content), b"\n", content)


def stamps_of(paths: Sequence[Path]) -> list[list[int]]:
    return [list(files.stamp(path)) for path in paths]


def has_settled(stamp: list[int]) -> bool:
    """Its times, in nanoseconds, follow the inode and the size."""
    return all(abs(time.time() - moment / 1e9) > SETTLING for moment in stamp[2:])


def sum_of(path: Path) -> int | None:
    """None for a file that is not there, or cannot be read."""
    with suppress(SaveError):
        return crc32(files.read(path))
    return None
