"""The standard streams, and how Windows differs in them."""

import errno
import io
import os
import stat
import sys

IS_WINDOWS = sys.platform == "win32"


def prepare_output() -> None:
    """Windows would give a pipe or a file its old code page, which lacks most letters."""
    needs_utf8 = IS_WINDOWS and not os.environ.get("PYTHONIOENCODING")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if needs_utf8 else None, errors="replace")


def is_closed_pipe(error: OSError) -> bool:
    return isinstance(error, BrokenPipeError) or (IS_WINDOWS and error.errno == errno.EINVAL)


def piped_encoding() -> str | None:
    """What `echo` sends down a pipe on Windows. A file's encoding could only be guessed."""
    if not IS_WINDOWS:
        return None
    try:
        is_pipe = stat.S_ISFIFO(os.fstat(sys.stdin.fileno()).st_mode)
    except OSError:
        return None
    return console_encoding() if is_pipe else None


def console_encoding() -> str:
    import ctypes

    code_page = vars(ctypes)["windll"].kernel32.GetConsoleOutputCP()  # 0 with no console
    return f"cp{code_page}" if code_page else "oem"
