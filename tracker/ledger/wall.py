"""The time of day. Entries and the clock read it only here, so this is where tests fix it."""

import time
from datetime import UTC, datetime


def now() -> float:
    """In seconds since 1970."""
    return time.time()


def stamp() -> str:
    """The present, as an entry keeps it."""
    return datetime.fromtimestamp(now(), UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def read_stamp(text: str) -> float | None:
    """None if an edited file has something else in its place."""
    try:
        return datetime.fromisoformat(text).timestamp()
    except (ValueError, OverflowError, OSError):
        return None
