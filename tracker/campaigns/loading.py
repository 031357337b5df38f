"""Turning a campaign's file into its checked state, without running a rule or writing."""

from collections.abc import Iterator
from contextlib import contextmanager

from saves.document import Document
from saves.errors import Damaged, TooNew
from tracker.catalog.opening import rules_for
from tracker.catalog.upgrades import upgraded_setup
from tracker.ledger import soundness
from tracker.ledger.ledger import Ledger
from tracker.rules.game import Rules
from tracker.state.setup import Setup


@contextmanager
def naming_faults(what: object, remedy: str = "") -> Iterator[None]:
    """Add the file's name to any error about its content."""
    try:
        yield
    except Damaged as error:
        raise Damaged(f"{what} is damaged: {error}. It is left untouched.{remedy}") from None
    except TooNew as error:
        raise TooNew(f"{what} cannot be opened: {error}. It is left untouched.") from None


def load(document: Document) -> tuple[Setup, Rules, Ledger]:
    """Check a campaign and fold its entries. An older game description is upgraded in memory."""
    setup = upgraded_setup(soundness.read_setup(document.header))
    rules = rules_for(setup.game)
    ledger = Ledger(document)
    ledger.catch_up()
    soundness.check_state(setup, rules.fact_index, ledger.state)
    return setup, rules, ledger
