"""The standard streams, and how Windows differs in them."""

import errno
import io
import os
import sys

IS_WINDOWS = sys.platform == "win32"


def prepare_output() -> None:
    """Make printing accept any letter. On Windows, that takes UTF-8 for pipes and files."""
    needs_utf8 = IS_WINDOWS and not os.environ.get("PYTHONIOENCODING")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if needs_utf8 else None, errors="replace")


def is_closed_pipe(error: OSError) -> bool:
    return isinstance(error, BrokenPipeError) or (IS_WINDOWS and error.errno == errno.EINVAL)
