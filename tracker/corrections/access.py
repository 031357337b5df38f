"""Finding the entry that a correction is for."""

from saves.models import Entry
from tracker.commands.language import Correction
from tracker.errors import Refusal
from tracker.ledger.clock import CLOCK_KINDS
from tracker.loaded import LoadedCampaign


def find_target(loaded: LoadedCampaign, command: Correction) -> Entry:
    """Find the entry to replace or remove. A correction stands for the entry that it corrects."""
    entry = find_entry(loaded, command.number)
    if entry.kind in ("undo", "redo"):
        raise Refusal(f"Entry {entry.id} is itself a correction ({entry.kind}). Undo or redo it.")
    if not loaded.ledger.stands(entry.id):
        raise Refusal(f"Entry {entry.id} has been undone, so there is nothing to correct.")
    if entry.kind != "do":
        target = entry.targets[0]
        if not command.command:
            raise Refusal(
                f"Entry {entry.id} corrects entry {target}. Undo it, or correct entry {target}."
            )
        return find_entry(loaded, target)
    if not command.command and loaded.ledger.is_struck(entry.id):
        raise Refusal(f"Entry {entry.id} has already been {loaded.ledger.fate(entry)}.")
    return entry


def find_entry(loaded: LoadedCampaign, number: int) -> Entry:
    ledger = loaded.ledger
    if not 0 < number <= ledger.length:
        raise Refusal(f"There is no entry {number}. The last is {ledger.length}.")
    entry = ledger.entry(number)
    if entry.kind in CLOCK_KINDS:
        raise Refusal(f"Entry {number} only concerns the clock, so it cannot be corrected.")
    if entry.kind == "update":
        raise Refusal(f"Entry {number} is an update. To take it back, update from the old file.")
    if entry.kind == "look":
        raise Refusal(f"Entry {number} only says that secrets were shown, so it stays as it is.")
    return entry
