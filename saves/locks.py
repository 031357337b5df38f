"""Locks between terminals. The system drops a lock when its process dies."""

import errno
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from saves import files
from saves.errors import Busy, NotWritten

PATIENCE = 15.0  # seconds
USUAL_HOLD = 0.3  # seconds: a normal save in another terminal is over by then
POLL = 0.005
NO_LOCKS = (errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL)


@contextmanager
def locked(
    paths: Sequence[Path], patience: float = PATIENCE, on_wait: Callable[[], None] | None = None
) -> Iterator[None]:
    """Hold all these locks, or raise Busy after `patience` seconds in all. With 0, try once.

    `on_wait` is called once if another process holds a lock for longer than a save takes.
    """
    from filelock import FileLock, Timeout  # slow to import, and readers never need it

    def take(path: Path) -> bool:
        lock = FileLock(path, mode=files.PRIVATE, fallback_to_soft=False)
        with files.writing(path):
            files.make_folder(path.parent)
            try:
                lock.acquire(timeout=0)
            except Timeout:
                return False
            except OSError as error:
                if error.errno in NO_LOCKS:
                    raise cannot_lock(path) from None
                raise
        held.callback(lock.release)
        return True

    start = time.monotonic()
    with ExitStack() as held:
        for path in paths:
            while not take(path):
                waited = time.monotonic() - start
                if on_wait and patience and waited >= min(USUAL_HOLD, patience / 5):
                    on_wait()
                    on_wait = None
                if waited >= patience:
                    raise Busy(
                        f"Not saved: another tracker is holding {path}. "
                        "If it is stopped, as by Ctrl+Z, resume it or end it."
                    )
                time.sleep(POLL)
        yield


def cannot_lock(path: Path) -> NotWritten:
    return NotWritten(
        f"Not saved: the disk that holds {path.parent} cannot lock files, so two terminals could "
        "overwrite each other's moves. Keep the tracker's folders on a local disk."
    )
