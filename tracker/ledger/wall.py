"""The time of day. Entries and the clock read it only here, so this is where tests fix it."""

import time
from datetime import UTC, datetime


def now() -> float:
    """The time of day, in seconds since 1970."""
    return time.time()


def uptime() -> int:
    """Seconds since the machine started. Setting its clock does not change them."""
    return int(time.monotonic())


def stamp() -> str:
    """Write the present time as an entry keeps it."""
    return datetime.fromtimestamp(now(), UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def read_stamp(text: str) -> float | None:
    """Read an entry's time. An edited file may hold something else there, which gives None."""
    try:
        return datetime.fromisoformat(text).timestamp()
    except (ValueError, OverflowError, OSError):
        return None
