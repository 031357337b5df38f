"""Bounded reads and all-or-nothing writes."""

import json
import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from saves import system
from saves.errors import Damaged, FileExists, NotWritten, SaveError

MEGABYTE = 2**20
LARGEST = 64 * MEGABYTE
PRIVATE = 0o600  # the mode of a new file


def read(path: Path, largest: int = LARGEST) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise SaveError(f"{path} is not a plain file.")
        if status.st_size > largest:
            raise SaveError(f"{path} is larger than the limit of {largest // MEGABYTE} MB.")
        return system.when_free(path.read_bytes)
    except OSError as error:
        raise SaveError(f"Cannot read {path}: {reason(error)}.") from None


def starts_with(path: Path, start: bytes) -> bool:
    """Check how a file begins. One that cannot be read matches nothing."""
    with suppress(OSError):
        if path.is_file():
            with system.when_free(lambda: path.open("rb")) as file:
                return file.read(len(start)) == start
    return False


def decode(raw: bytes) -> str:
    """Read text that was saved as UTF-8, UTF-16 or Windows-1252."""
    try:
        # Valid Unicode is never guessed at, since a guess takes some short UTF-8 for Windows-1252.
        return raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
    from charset_normalizer import from_bytes  # slow to import, and seldom needed

    match = from_bytes(raw, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None:
        raise Damaged(f"line {line} is not UTF-8, UTF-16 or Windows-1252 text; save it as UTF-8")
    return str(match)


def reason(error: OSError) -> str:
    if isinstance(error, FileNotFoundError):  # Windows words it in several ways
        return "no such file or directory"
    return (error.strerror or "it failed").lower()


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Report any failure of the disk as a change that was not saved."""
    try:
        yield
    except OSError as error:
        raise NotWritten(f"Not saved: cannot write {path}: {reason(error)}.") from None


@contextmanager
def failing_as(outcome: str) -> Iterator[None]:
    """Add to the message of a failed write what that means for the whole operation."""
    try:
        yield
    except NotWritten as problem:
        raise type(problem)(f"{problem} {outcome}") from None


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)


def write(path: Path, content: bytes, is_locked: bool = False) -> None:
    """Replace a file in one step, and return once it is on disk.

    A symbolic link is followed, and a replaced file keeps its mode. Only its owner can read a new
    file. `is_locked` says that the caller holds a lock on the file, so that the temporary file's
    name can be reused and crashes leave only one.
    """
    target = Path(os.path.realpath(path)) if os.path.islink(path) else path
    owner = target.name if is_locked else os.getpid()
    temporary = target.with_name(f".{owner}.tmp")
    with writing(path):
        mode = mode_to_keep(target)
        try:
            temporary.unlink(missing_ok=True)
            descriptor = os.open(temporary, os.O_WRONLY | os.O_CREAT | os.O_EXCL, PRIVATE)
            with open(descriptor, "wb") as file:
                file.write(content)
                file.flush()
                with suppress(OSError):  # some disks have no modes
                    temporary.chmod(mode)
                system.sync(descriptor)
            move(temporary, target)
        except OSError:
            discard(temporary)
            raise
    sync_folder(target.parent)


def mode_to_keep(path: Path) -> int:
    """Return the mode for the file that will replace this one. Refuse a device or a pipe."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return PRIVATE
    if not stat.S_ISREG(mode):
        raise NotWritten(f"Not saved: {path} is not a plain file.")
    return stat.S_IMODE(mode)


def keep(path: Path, content: bytes) -> None:
    """Write one of the tracker's own files, making its folder if need be."""
    with writing(path):
        make_folder(path.parent)
    write(path, content)


def sync_folder(folder: Path) -> None:
    """Make a rename survive a power cut. Windows cannot do that, so errors are ignored."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            system.sync(descriptor)
        finally:
            os.close(descriptor)


def move(source: Path, target: Path) -> None:
    system.when_free(lambda: source.replace(target))


def move_all(moves: Sequence[tuple[Path, Path]]) -> None:
    """Rename each file or folder. If one fails, move the earlier ones back."""
    with ExitStack() as undo:
        for source, target in moves:
            with writing(target):
                make_folder(target.parent)
                move(source, target)
            undo.callback(move_back, target, source)
        undo.pop_all()
    for folder in {path.parent for pair in moves for path in pair}:
        sync_folder(folder)


def move_back(source: Path, target: Path) -> None:
    with suppress(OSError):
        move(source, target)


def discard(path: Path) -> None:
    """Remove a file if possible. It must be one that does no harm if it stays."""
    with suppress(OSError):
        system.when_free(path.unlink)


def stamp(path: Path) -> tuple[int, ...]:
    """Return a value that changes when the file does."""
    try:
        status = path.stat()
    except OSError:
        return (0,)
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def is_same(one: Path, other: Path) -> bool:
    """Ask the disk whether two paths are one file. It may ignore letter case."""
    try:
        return one.samefile(other)
    except OSError:
        return False


def user_path(typed: str) -> Path:
    """Turn a file name that the user typed into an absolute path."""
    if not typed.strip() or "\0" in typed:
        raise SaveError("That is not the name of a file.")
    path = Path(os.path.expanduser(typed.strip())).absolute()
    return system.reachable(path)


def refuse_existing(path: Path) -> None:
    """Refuse a name that a file or a symbolic link has already."""
    if os.path.lexists(path):
        raise FileExists(f"{path} exists. Choose another name, or add --replace.")
