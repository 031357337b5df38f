"""Cutting a campaign off after one entry, to begin another from there."""

from saves.document import Document, line_of_entry
from tracker.ledger.entries import make_version, narration_of
from tracker.ledger.ledger import Ledger, applied, difference


def cut_after(ledger: Ledger, number: int) -> Document:
    """Make a file whose game stands as this one's history does after that entry, or with 0 none."""
    kept = ledger.history[: ledger.places[number] + 1] if number else []
    earlier = Ledger(ledger.document.first(number))
    earlier.catch_up()
    is_as_it_was = earlier.history == kept and all(
        earlier.entry(n) == ledger.entry(n) for n in kept
    )
    has_same_start = earlier.opening == ledger.opening
    return earlier.document if is_as_it_was and has_same_start else as_corrected(ledger, kept)


def as_corrected(ledger: Ledger, numbers: list[int]) -> Document:
    """Write these entries out as plain ones, numbered afresh, with later corrections taken in."""
    document = Document(ledger.document.header.model_copy(update={"opening": ledger.opening}))
    state = dict(ledger.opening)
    in_force = set(ledger.in_force())
    for number in numbers:
        after = applied(state, ledger.effects_of(number))
        if number in in_force or after != state:
            entry = ledger.entry(number)
            narration = narration_of(entry)
            if entry.kind != "do" or number not in in_force:  # it has no rule to play again
                narration.command = ""
            plain = entry.model_copy(update={"id": len(document) + 1, "kind": "do", "targets": ()})
            effects = difference(state, after)
            document.add(
                line_of_entry(make_version(plain, narration, effects, made_at=entry.made_at))
            )
        state = after
    return document
