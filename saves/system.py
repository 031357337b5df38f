"""What Windows and macOS need of a read or a write, beyond what Linux does."""

import errno
import ntpath
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

IS_WINDOWS = sys.platform == "win32"
IS_MAC = sys.platform == "darwin"
F_FULLFSYNC = 51  # macOS's number for it
UNSUPPORTED = (errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL, errno.ENOTTY)
LONGEST_IN_USE = 2.0  # seconds
POLL = 0.002
LONGEST_PLAIN_PATH = 180  # Windows takes 259 characters, and backups go below such a path
VERBATIM = "\\\\?\\"  # Windows takes a path that starts with this at any length, and as it is spelt

T = TypeVar("T")


def sync(descriptor: int) -> None:
    """Flush a file to the disk itself. On a Mac, fsync alone leaves it in the drive's cache."""
    os.fsync(descriptor)
    if not IS_MAC:
        return
    import fcntl

    try:
        fcntl.fcntl(descriptor, F_FULLFSYNC)
    except OSError as error:
        if error.errno not in UNSUPPORTED:  # as on a network share
            raise


def when_free(action: Callable[[], T]) -> T:
    """Run a file operation, retrying for a while if Windows says that the file is in use.

    There, a file cannot be moved while it is being read, even by a virus scanner.
    """
    deadline = time.monotonic() + LONGEST_IN_USE
    while True:
        try:
            return action()
        except PermissionError:
            if not IS_WINDOWS or time.monotonic() >= deadline:
                raise
        time.sleep(POLL)


def reachable(path: Path) -> Path:
    """Return the path in a form that the system will neither refuse as too long nor alter."""
    return Path(for_windows(str(path))) if IS_WINDOWS else path


def for_windows(path: str) -> str:
    """Make a path verbatim if it is long, or ends in a dot, which Windows would drop."""
    length = len(path.encode("utf-16-le", "surrogatepass")) // 2
    if path.startswith(VERBATIM) or (length <= LONGEST_PLAIN_PATH and not path.endswith(".")):
        return path
    folder, name = ntpath.split(path)
    whole = ntpath.join(ntpath.abspath(folder), name)
    if whole.startswith("\\\\"):
        return f"{VERBATIM}UNC{whole[1:]}"
    return VERBATIM + whole
