"""Keeping the record of the app's dice that were seen, and that no standing entry has used."""

from collections.abc import Iterator, Sequence

from saves.models import Entry
from saves.ongoing import SeenDice
from tracker.loaded import LoadedCampaign
from tracker.rules import dice
from tracker.state import paths
from tracker.state.table import Table

MOST_KEPT = 500  # rolls


def after_showing(seen: Sequence[SeenDice], table: Table) -> list[SeenDice]:
    """Add the dice that a command rolled on that table, though it made no entry."""
    known = dice.seen_for(table)
    if len(table.drawn) <= len(known):
        return list(seen)
    shown = SeenDice(roll=table.roll_name, numbers=table.drawn)
    return [shown, *(each for each in seen if each.numbers != known)][:MOST_KEPT]


def after_entry(seen: Sequence[SeenDice], loaded: LoadedCampaign, entry: Entry) -> list[SeenDice]:
    """Update the record for an entry. An undo gives dice back, and all else uses them up."""
    entries = [entry]
    if entry.kind in ("undo", "redo"):
        entries = [loaded.ledger.document.entry(number) for number in entry.targets]
    kept = list(seen)
    for roll in (roll for each in entries for roll in rolls_of(loaded, each)):
        if entry.kind == "undo":
            kept.insert(0, roll)
        else:
            kept = without(kept, roll.numbers)
    return kept[:MOST_KEPT]


def rolls_of(loaded: LoadedCampaign, entry: Entry) -> Iterator[SeenDice]:
    """Yield an entry's own roll, and the dice that a correction rolled for other entries."""
    played = as_played(entry)
    if numbers := numbers_of(played):
        yield SeenDice(roll=roll_name_of(loaded, played), numbers=numbers)
    if entry.dice_for:
        yield SeenDice(roll=entry.dice_for, numbers=list(entry.dice_numbers))


def as_played(entry: Entry) -> Entry:
    """Return the entry that holds the dice. For an insertion that is its own version."""
    return next((version for version in entry.revised if version.id == entry.id), entry)


def without(seen: list[SeenDice], used: list[int]) -> list[SeenDice]:
    """Take used dice off the record. Any that were seen beside them go to no roll."""
    kept = []
    for each in seen:
        left = [number for number in each.numbers if number not in used]
        if left == each.numbers:
            kept.append(each)
        elif left:
            kept.append(SeenDice(roll=None, numbers=left))
    return kept


def numbers_of(entry: Entry) -> list[int]:
    """List which of the campaign's dice were rolled for an entry."""
    if entry.kind != "do":
        return []
    if entry.dice_numbers:
        return list(entry.dice_numbers)
    for path, before, after in entry.effects:
        if path == paths.DICE:
            return list(range(before or 0, after or 0))
    return []


def roll_name_of(loaded: LoadedCampaign, entry: Entry) -> str | None:
    for one in loaded.rules.procedures:
        if entry.procedure in one.ids:
            return one.roll_name(entry.turn, entry.inputs or {})
    return None
