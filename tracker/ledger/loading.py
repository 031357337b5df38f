"""From a campaign's bytes to its checked state."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from saves.document import Document
from saves.errors import Damaged, TooNew
from tracker.ledger import soundness
from tracker.ledger.ledger import Ledger
from tracker.state.setup import Setup


@contextmanager
def naming_faults(what: object, remedy: str = "") -> Iterator[None]:
    """Puts the file's name to whatever is found wrong with its content."""
    try:
        yield
    except Damaged as error:
        raise Damaged(f"{what} is damaged: {error}. It is left untouched.{remedy}") from None
    except TooNew as error:
        raise TooNew(f"{what} cannot be opened: {error}. It is left untouched.") from None


def load(document: Document, shortcut: Path | None = None) -> tuple[Setup, Ledger]:
    setup, ledger = soundness.read_setup(document.header), Ledger(document)
    if shortcut:
        ledger.catch_up_from(shortcut)
    else:
        ledger.catch_up()
    soundness.check_state(setup, ledger.state)
    return setup, ledger
