"""Playing one old entry again, on a state that may differ from the one that it was made on.

What people did stays: the turn, step and actor, what they typed, and the dice. What the tracker
filled in is worked out again.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from saves.models import Effect
from tracker.commands.language import Act, Call
from tracker.corrections.places import place_of, play_on_to, put_play_at
from tracker.corrections.recorded import CELL_ANSWERS, RecordedEntry
from tracker.errors import Refusal, Sealed
from tracker.ledger.corrections import how_corrected
from tracker.loaded import play
from tracker.rules import sequence
from tracker.rules.procedure import Procedure
from tracker.state import paths
from tracker.state.facts import Corrected
from tracker.state.narration import Narration, Throw
from tracker.state.table import Table

FreshTable = Callable[[], Table]
"""Gives a new table for each try, since a refusal may leave one half changed."""


def play_again(past: RecordedEntry, fresh: FreshTable) -> Table:
    """Raises the refusal that the entry would now get."""
    if past.moves_play:
        return move_again(past, fresh)
    table = play_with(past, fresh, past.typed)
    note_old_defaults(past, table)
    keep_unused_inputs(past, table.narration)
    return table


def play_in_place(
    table: Table, past: RecordedEntry, command: Callable[[Table], Act | Call]
) -> None:
    """At the entry's own turn, step and go. Play that has got further than that stays there."""
    play_on_to(table, past.made_at)
    reached = dict(table.state)
    put_play_at(table, past.made_at)
    if table.state != reached:
        sequence.refresh(table)
    play(table, command(table))
    is_behind = place_of(table, table.state) < place_of(table, reached)
    if is_behind and place_of(table, past.made_at) < place_of(table, reached):
        put_play_at(table, reached)
        sequence.refresh(table)


def pin_cells(table: Table, cells: Mapping[str, int | str] | None) -> None:
    """Sets printed cells that a revision has backdated."""
    for place, cell in (cells or {}).items():
        table.values.put(paths.CELL + place, cell)


# Moves through the sequence


def move_again(past: RecordedEntry, fresh: FreshTable) -> Table:
    """It goes to where it went, with the upkeep that is due now."""
    return move_by_its_command(past, fresh()) or move_to_its_goal(past, fresh())


def move_by_its_command(past: RecordedEntry, table: Table) -> Table | None:
    """None where the same command would now lead somewhere else."""
    start = place_of(table, past.made_at)
    goal = place_of(table, past.after)
    if goal != start and place_of(table, table.state) > start:
        return None
    play_in_place(table, past, partial(past.command, texts={}))
    reached = place_of(table, table.state)
    if table.finished:
        return table if reached <= goal else None
    had_ended_the_game = paths.RESULT in past.after
    return table if reached == goal and not had_ended_the_game else None


def move_to_its_goal(past: RecordedEntry, table: Table) -> Table:
    table.replay = table.replay and replace(table.replay, may_end=False)
    table.narration.command = past.told.command
    play_on_to(table, past.after)
    if place_of(table, table.state) == place_of(table, past.after):
        put_play_at(table, past.after)  # at its go, in a step that has several
    sequence.refresh(table)
    table.say(f"Played on to {sequence.step_title(table, table.step)}")
    return table


# Inputs that no longer fit


def play_with(past: RecordedEntry, fresh: FreshTable, texts: dict[str, str]) -> Table:
    """After a refusal it mends the inputs and tries again, once for each field at fault."""
    mended: set[str | None] = set()
    while True:
        table = fresh()
        try:
            play_in_place(table, past, partial(past.command, texts=texts))
        except Refusal as refusal:
            if isinstance(refusal, Sealed) or past.procedure is None or refusal.field in mended:
                raise
            better = mended_inputs(past, past.procedure, table, texts, refusal.field)
            if better == texts:
                raise
            mended.add(refusal.field)
            texts = better
        else:
            return table


def mended_inputs(
    past: RecordedEntry,
    procedure: Procedure,
    table: Table,
    texts: dict[str, str],
    at_fault: str | None,
) -> dict[str, str]:
    recorded = past.told.inputs or {}
    old_defaults = {
        key: recorded[key] for key in recorded if key in past.filled and key not in texts
    }
    if at_fault is not None and at_fault in old_defaults:
        # What it was filled in from is gone. The other inputs from that source come back with it.
        fields, _ = procedure.read(table, old_defaults | texts)
        lost = [at_fault, *(each.key for each in fields if not (each.default or each.problem))]
        return texts | {key: old_defaults[key] for key in lost if key in old_defaults}
    if at_fault in table.narration.offers:  # an answer that may be left out
        return {key: text for key, text in texts.items() if key != at_fault}
    still_asked = {each.key for each in procedure.read(table, texts)[0]}
    return {key: text for key, text in texts.items() if key in still_asked}


def note_old_defaults(past: RecordedEntry, table: Table) -> None:
    """Those that had to be kept still count as filled in, so a later revision works them out."""
    narration = table.narration
    filled = narration.filled or ()
    given = (narration.inputs or {}).keys() - {*filled, past.actor_key}
    kept = [key for key in past.filled if key in given]
    if kept and table.replay:
        narration.filled = (*filled, *kept)
        table.replay.kept_defaults = True


def keep_unused_inputs(past: RecordedEntry, narration: Narration) -> None:
    """What was typed and has no use now stays on record, since a later revision may use it."""
    used = (narration.inputs or {}).keys() - set(narration.filled or ())
    unused = {key: text for key, text in past.typed.items() if key not in used}
    if unused:
        narration.inputs = (narration.inputs or {}) | unused
        narration.filled = tuple(key for key in narration.filled or () if key not in unused)
        narration.private_to = past.told.private_to


# The entry on its own state


def as_first_played(past: RecordedEntry) -> Table | None:
    """By today's rules, on its own state and with all its inputs. None if they refuse it."""

    def fresh() -> Table:
        table = past.table(past.before, past.replay(past.told.throws or None))
        pin_cells(table, past.entry.cells)
        return table

    texts = {key: text for key, text in (past.told.inputs or {}).items() if key != CELL_ANSWERS}
    try:
        table = play_with(past, fresh, texts)
    except Refusal:
        return None
    pin_cells(table, past.entry.cells)
    return table


def unnoted_owners(past: RecordedEntry) -> set[str]:
    """Whose secrets an entry of format 1 set. That noted only those which came out changed."""
    table = as_first_played(past) if past.is_format_1 else None
    return set(table.narration.wrote_to) if table else set()


def throws_of(past: RecordedEntry) -> list[Throw]:
    """With their untyped dice. Format 1 did not note those by throw, so they are rolled again."""
    if past.told.throws or not any(roll.by_app for roll in past.entry.rolls):
        return past.told.throws
    table = as_first_played(past)
    return table.narration.throws if table else []


def does_the_same(past: RecordedEntry, table: Table) -> bool:
    """Whether the replay on that table moved the same things by the same amounts."""
    return changes(table, table.values.effects()) == changes(table, past.effects)


def has_same_rule(past: RecordedEntry) -> bool:
    """Whether today's rule gives the recorded effects. It may keep new facts besides."""
    table = as_first_played(past)
    if table is None:
        return False
    recorded = changes(table, past.effects)
    today = changes(table, table.values.effects())
    opening = past.sitting.ledger.document.header.opening
    for path in today.keys() - recorded.keys():
        if paths.track_at(path) and path in opening:
            return False  # it now moves a track that the campaign always had
    return all(today.get(path) == change for path, change in recorded.items())


def changes(table: Table, effects: Iterable[Effect]) -> dict[str, Any]:
    """What effects come to, without wording and without what is worked out from the rest."""
    found: dict[str, Any] = {}
    for path, before, after in effects:
        how = how_corrected(table, path)
        if how is Corrected.ANEW or path == paths.DICE:
            continue
        if path.startswith(paths.OWED):
            if (before is None) != (after is None):
                found[path] = after is not None
        elif path == paths.RESULT:
            found[path] = after and after["winner"]
        elif how is Corrected.BY_DIFFERENCE and isinstance(after, int):
            found[path] = after - (before or 0)
        else:
            found[path] = after
    return found
