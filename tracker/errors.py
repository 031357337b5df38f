"""The ways a command stops short. Each message is fit to show as it is."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from saves.errors import Busy, Damaged, FileExists, NameTaken, NotWritten, SaveError

__all__ = [
    "PROBLEMS",
    "Busy",
    "Damaged",
    "FileExists",
    "NameTaken",
    "NotWritten",
    "OutputLost",
    "Question",
    "Refusal",
    "Requested",
    "Sealed",
    "Unfilled",
    "Unrolled",
    "at_field",
    "explain",
]


class Refusal(Exception):
    """The command cannot be done, and nothing changed. `field` is the input at fault."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field
        self.rolled: list[Any] = []  # a correction's tables, whose dice the message may tell


@contextmanager
def at_field(field: str | None) -> Iterator[None]:
    """Blame this input for any refusal in the block that names none."""
    try:
        yield
    except Refusal as refusal:
        refusal.field = refusal.field or field
        raise


class Repeat(Refusal):
    """What can happen only once is already on record."""


class Question(Refusal):
    """A procedure needs an answer in `field` before it can go on."""


class Unfilled(Refusal):
    """Play cannot move on without a chart value. `command` gives it, once the value is added."""

    def __init__(self, question: str, command: str) -> None:
        super().__init__(f"{question} Give it with: {command}...")
        self.question = question
        self.command = command


class Sealed(Refusal):
    """A rule needs a secret that this view lacks. `paths` are those it would make public."""

    def __init__(self, paths: tuple[str, ...] = (), owner: str | None = None) -> None:
        super().__init__("That needs a secret which is not yours to see.")
        self.paths = paths
        self.owner = owner  # of a secret that it would only read


class Requested(Refusal):
    """A command made or answered a request, and so made no entry. Nothing is wrong."""


class Unrolled(Refusal):
    """A preview reached the app's dice, which nobody may see before choosing to roll."""

    def __init__(self) -> None:
        super().__init__("The app's dice are not rolled yet.")


class OutputLost(Exception):
    """A command did its work, but what it prints could not be written."""


PROBLEMS = (Refusal, SaveError)


def explain(error: Exception) -> str:
    """One message for a user. An unforeseen error is named but not quoted: it may hold a secret."""
    if isinstance(error, Question):
        return f"{error} Give it in {error.field}=..."
    if isinstance(error, (*PROBLEMS, OutputLost)):
        return str(error)
    if os.environ.get("TRACKER_DEBUG"):
        raise error
    return (
        f"The tracker hit a fault of its own ({type(error).__name__}). What was saved is safe. "
        "Run it with TRACKER_DEBUG=1 for details to report."
    )
