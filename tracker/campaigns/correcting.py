"""Voiding or amending an old entry alone, while those after it stand.

The replacement is played on the table as it stood before the old entry. The difference between the
two results is then carried over to the present. The turn and step never change.
"""

from collections import Counter
from dataclasses import replace

from saves.models import Entry
from tracker import words
from tracker.campaigns.seen_dice import numbers_of
from tracker.commands import language
from tracker.commands.language import Act, Call, Correction
from tracker.corrections.access import find_entry
from tracker.corrections.recorded import RecordedEntry
from tracker.corrections.replaying import play_again, throws_of
from tracker.errors import Refusal
from tracker.ledger.corrections import carry_over, has_lapsed, impose
from tracker.ledger.entries import make_entry
from tracker.ledger.ledger import Ledger, difference, inverse
from tracker.loaded import LoadedCampaign
from tracker.rules import printed_tables, sequence
from tracker.state import paths
from tracker.state.common import RESULT
from tracker.state.replay import Replay
from tracker.state.table import Table


def correction_entry(
    sitting: LoadedCampaign, command: Correction, kept: Replay | None = None
) -> Entry:
    """`kept` has the dice for an amend. Without it, the same procedure gets the same dice."""
    ledger = sitting.ledger
    entry = find_entry(sitting, command.number)
    if entry.kind != "do":
        raise Refusal(f"Entry {entry.id} is itself a correction ({entry.kind}). Undo or redo it.")
    if fate := ledger.fate(entry):
        raise Refusal(f"Entry {entry.id} has already been {fate}.")

    past = RecordedEntry.of(sitting, entry.id)
    table = sitting.whole_table()
    then = sitting.whole_table(past.before)
    if command.command:
        amend(past, then, command.command, kept)
        table.narration = then.narration
    else:
        table.narration.command = f"void {entry.id}"
        table.say(f"Voided {entry.id}" if entry.reveals else f"Voided {entry.id}: {entry.text}")
    table.narration.reveals += entry.reveals

    carry_to_the_present(past, then, table)
    forget_cells(table)
    follow_ending(past, then, table)
    sequence.refresh(table)
    kind = "amend" if command.command else "void"
    effects = table.values.effects()
    seat = sitting.viewer.seat
    return make_entry(ledger, seat, table.narration, effects, kind=kind, targets=(entry.id,))


def amend(past: RecordedEntry, then: Table, command: str, kept: Replay | None) -> None:
    parsed = language.parse(command, past.sitting.masked(past.before))
    if not isinstance(parsed, Act | Call) or (isinstance(parsed, Act) and parsed.moves_play):
        raise Refusal("An entry can be amended to a change, a note or a procedure.")
    then.narration.command = language.as_kept(command)
    first = past.sitting.ledger.document.entry(past.entry.id)
    is_same_roll = isinstance(parsed, Call) and parsed.procedure.id == first.procedure
    numbers = numbers_of(first) if is_same_roll else []
    then.replay = kept or replace(past.replay(None), numbers=numbers, old_throws=(), cells_read={})
    past.sitting.play(then, parsed)
    if kept:
        then.values.put(paths.DICE, past.after.get(paths.DICE))  # dice that it used stay used
    then.narration.said[0] = f"Amended {past.entry.id}: {then.narration.said[0]}"


def carry_to_the_present(past: RecordedEntry, then: Table, table: Table) -> None:
    """`then` is the table as the corrected entry leaves it."""
    made_on = past.table(past.before)
    changes = difference(past.after, then.state)
    lasting = [change for change in changes if not has_lapsed(change[0], made_on, table)]
    try:
        overtaken = carry_over(table, lasting, changed_since(past.sitting.ledger, past.entry))
    except Refusal as refusal:
        way = f"To play the later entries again as well, use: revise {past.entry.id}"
        raise Refusal(f"{refusal} {way}") from None
    for owner, count in Counter(map(paths.audience, overtaken)).items():
        stay = "stays as it is" if count == 1 else "stay as they are"
        text = f"{words.count(count, 'fact')} that later entries changed again {stay}."
        if owner:
            table.warn_privately(owner, f"{text} Check your secrets.")
        else:
            table.warn(f"{text} Check the tracks.")


def changed_since(ledger: Ledger, entry: Entry) -> set[str]:
    """The paths that later entries changed, even if they changed them back."""
    later = [number for number in ledger.in_force() if number > entry.id]
    return {path for number in later for path, _, _ in ledger.effects_of(number)}


def forget_cells(table: Table) -> None:
    """The user's settings will lose a cell that is taken back, so it must not count from there."""
    changed = printed_tables.changed(table.values.effects())
    table.remembered = {place: x for place, x in table.remembered.items() if place not in changed}


def follow_ending(corrected: RecordedEntry, then: Table, table: Table) -> None:
    """Keeps the game's result only if the entry that ended the game would still do so."""
    ending = ending_entry(corrected.sitting)
    if ending is None:
        return
    tried = then if ending.entry.id == corrected.entry.id else tried_again(ending, table)
    result = RESULT.get(tried or table)
    if result:
        table.finish(result.winner, result.reason, result.by_score)
        return
    RESULT.set(table, to=None)
    for path, before, _ in ending.effects:
        if path.startswith(paths.SHOWN):
            table.values.put(path, before)
    table.warn("The game's ending no longer holds, so play goes on.")


def ending_entry(sitting: LoadedCampaign) -> RecordedEntry | None:
    if paths.RESULT not in sitting.ledger.state:
        return None
    for number in reversed(sitting.ledger.done):
        effects = sitting.ledger.effects_of(number)
        if any(path == paths.RESULT and before is None for path, before, _ in effects):
            return RecordedEntry.of(sitting, number)
    return None


def tried_again(ending: RecordedEntry, table: Table) -> Table | None:
    """The corrected table, with the ending entry taken off and played again. None if it cannot."""
    without = ending.table(table.state)
    if ending.entry.kind == "void":
        RESULT.set(without, to=None)
        sequence.refresh(without)
        return without
    impose(without, inverse(ending.effects))
    throws = throws_of(ending)
    try:
        return play_again(ending, lambda: ending.table(without.state, ending.replay(throws)))
    except Refusal:
        return None
