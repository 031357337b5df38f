"""Which entries a viewer may correct."""

from saves.models import Entry
from tracker.corrections.recorded import RecordedEntry
from tracker.corrections.replaying import unnoted_owners
from tracker.errors import Refusal
from tracker.ledger.clock import CLOCK_KINDS
from tracker.loaded import LoadedCampaign


def find_entry(sitting: LoadedCampaign, number: int) -> Entry:
    """One that this viewer may correct. A correction's own secrets are its target's affair."""
    ledger = sitting.ledger
    if not 0 < number <= ledger.length:
        raise Refusal(f"There is no entry {number}. The last is {ledger.length}.")
    entry = ledger.entry(number)
    if entry.kind in CLOCK_KINDS:
        raise Refusal(f"Entry {number} is for the clock, and no move: it cannot be corrected.")
    if entry.kind == "do":
        require_own_secrets(sitting, entry)
    return entry


def require_own_secrets(sitting: LoadedCampaign, entry: Entry) -> None:
    """It goes by whose secrets the entry set, and never by whether that changed them."""
    if sitting.viewer.is_host:
        return
    owners = set(entry.secret or ())
    if entry.kind == "do" and sitting.ledger.stands(entry.id):
        owners |= unnoted_owners(RecordedEntry.of(sitting, entry.id))
    if not sitting.own.issuperset(owners):
        raise Refusal(f"Entry {entry.id} holds a secret whose seat is not yours.")
