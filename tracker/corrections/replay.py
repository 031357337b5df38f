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
from tracker.corrections import goes
from tracker.corrections.carrying import how_carried
from tracker.corrections.places import place_of, play_on_to, position_in, put_play_at
from tracker.corrections.recorded import CELL_ANSWERS, RecordedEntry
from tracker.errors import Refusal, Sealed
from tracker.loaded import play
from tracker.rules import sequence
from tracker.rules.procedure import Procedure
from tracker.state import paths
from tracker.state.facts import Carry
from tracker.state.narration import Narration, Throw
from tracker.state.table import OFFERED_ENDING, Table

FreshTable = Callable[[], Table]
"""Gives a new table for each try, since a refusal may leave one half changed."""


def play_again(recorded: RecordedEntry, fresh: FreshTable) -> Table:
    """Play the entry on a fresh table, or raise the refusal that it now gets."""
    if recorded.moves_play:
        return move_again(recorded, fresh)
    table = play_with(recorded, fresh, recorded.typed)
    note_old_defaults(recorded, table)
    keep_unused_inputs(recorded, table.narration)
    return table


def play_in_place(
    table: Table, recorded: RecordedEntry, command: Callable[[Table], Act | Call]
) -> None:
    """Play a command at the entry's turn, step and go. Play that is further on stays there."""
    play_on_to(table, recorded.made_at)
    reached = dict(table.state)
    put_play_at(table, recorded.made_at)
    if table.state != reached:
        sequence.refresh(table)
    play(table, command(table))
    if goes.has_lost_ground(table, recorded.made_at, reached):
        put_play_at(table, reached)
        sequence.refresh(table)


def play_in_turn(table: Table, recorded: RecordedEntry, texts: Mapping[str, str]) -> None:
    """Play the entry's own command at the go that play has reached, or else at its own go."""
    assert table.replay
    play_on_to(table, recorded.made_at)
    if goes.takes_present_go(table, recorded):
        table.replay.played_at = position_in(table, table.state)
        play(table, recorded.command(table, texts))
        return
    is_in_its_step = place_of(table, table.state) == place_of(table, recorded.made_at)
    start = table.go
    waiting = table.active
    play_in_place(table, recorded, partial(recorded.command, texts=texts))
    if is_in_its_step and start < recorded.made_at.get(paths.GO, 0) and table.go != start:
        table.replay.passed_over = table.names(waiting)


def pin_cells(table: Table, cells: Mapping[str, int | str] | None) -> None:
    """Set the printed cells that a correction has backdated."""
    for place, cell in (cells or {}).items():
        table.values.put(paths.CELL + place, cell)


# Moves through the sequence


def move_again(recorded: RecordedEntry, fresh: FreshTable) -> Table:
    """Play a move to where it went, with the upkeep that is due now."""
    return move_by_its_command(recorded, fresh()) or move_to_its_goal(recorded, fresh())


def move_by_its_command(recorded: RecordedEntry, table: Table) -> Table | None:
    """Run the same command. Returns None if that now leads somewhere else."""
    start = place_of(table, recorded.made_at)
    goal = place_of(table, recorded.after)
    now = place_of(table, table.state)
    if start < goal <= now:
        return None
    if goal != start and now > start:  # an insertion has played the first part of this move
        try:
            play(table, recorded.command(table, {}))
        except Refusal:
            return None
    else:
        play_in_turn(table, recorded, {})
    reached = place_of(table, table.state)
    if table.finished:
        return table if reached <= goal else None
    had_ended_the_game = paths.RESULT in recorded.after
    took_another_go = table.replay is not None and table.replay.played_at is not None
    return table if (reached == goal or took_another_go) and not had_ended_the_game else None


def move_to_its_goal(recorded: RecordedEntry, table: Table) -> Table:
    table.replay = table.replay and replace(table.replay, may_end=False)
    table.narration.command = recorded.narration.command
    play_on_to(table, recorded.after)
    if place_of(table, table.state) == place_of(table, recorded.after):
        put_play_at(table, recorded.after)  # at its go, in a step that has several
    sequence.refresh(table)
    table.say(f"Played on to {sequence.step_title(table, table.step)}")
    return table


# Inputs that no longer fit


def play_with(recorded: RecordedEntry, fresh: FreshTable, texts: dict[str, str]) -> Table:
    """Play with these inputs. After a refusal, repair them and try again, once for each field."""
    repaired: set[str | None] = set()
    while True:
        table = fresh()
        try:
            play_in_turn(table, recorded, texts)
        except Refusal as refusal:
            if (
                isinstance(refusal, Sealed)
                or recorded.procedure is None
                or refusal.field in repaired
            ):
                raise
            better = repaired_inputs(recorded, recorded.procedure, table, texts, refusal.field)
            if better == texts:
                raise
            repaired.add(refusal.field)
            texts = better
        else:
            return table


def repaired_inputs(
    recorded: RecordedEntry,
    procedure: Procedure,
    table: Table,
    texts: dict[str, str],
    at_fault: str | None,
) -> dict[str, str]:
    inputs = recorded.narration.inputs or {}
    old_defaults = {
        key: inputs[key] for key in inputs if key in recorded.filled and key not in texts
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


def note_old_defaults(recorded: RecordedEntry, table: Table) -> None:
    """Mark the defaults that were kept as filled in, so that a later replay works them out."""
    narration = table.narration
    filled = narration.filled or ()
    given = (narration.inputs or {}).keys() - {*filled, recorded.actor_key}
    kept = [key for key in recorded.filled if key in given]
    if kept and table.replay:
        narration.filled = (*filled, *kept)
        table.replay.kept_defaults = True


def keep_unused_inputs(recorded: RecordedEntry, narration: Narration) -> None:
    """Keep on record what was typed and has no use now, since a later replay may use it."""
    used = (narration.inputs or {}).keys() - set(narration.filled or ())
    unused = {key: text for key, text in recorded.typed.items() if key not in used}
    if unused:
        narration.inputs = (narration.inputs or {}) | unused
        narration.filled = tuple(key for key in narration.filled or () if key not in unused)
        narration.private_to = recorded.narration.private_to


# The entry on its own state


def as_first_played(recorded: RecordedEntry) -> Table | None:
    """Play the entry by today's rules on its own state. Returns None if they refuse it."""

    def fresh() -> Table:
        table = recorded.table(recorded.before, recorded.replay(recorded.narration.throws or None))
        pin_cells(table, recorded.entry.cells)
        return table

    texts = {
        key: text for key, text in (recorded.narration.inputs or {}).items() if key != CELL_ANSWERS
    }
    try:
        if recorded.moves_play:
            table = move_again(recorded, fresh)
        else:
            table = play_with(recorded, fresh, texts)
    except Refusal:
        return None
    pin_cells(table, recorded.entry.cells)
    return table


def unnoted_owners(recorded: RecordedEntry) -> set[str]:
    """Find whose secrets an entry of format 1 set. It noted only those that changed."""
    table = as_first_played(recorded) if recorded.is_format_1 else None
    return set(table.narration.wrote_to) if table else set()


def throws_of(recorded: RecordedEntry) -> list[Throw]:
    """List the entry's throws. Format 1 did not store them, so there they are rolled again."""
    if recorded.narration.throws or not any(roll.by_app for roll in recorded.entry.rolls):
        return recorded.narration.throws
    table = as_first_played(recorded)
    return table.narration.throws if table else []


def does_the_same(recorded: RecordedEntry, table: Table) -> bool:
    """Whether the replay on that table moved the same things by the same amounts."""
    return changes(table, table.values.effects()) == changes(table, recorded.effects)


def has_same_rule(recorded: RecordedEntry) -> bool:
    """Whether today's rule gives the recorded effects. It may keep new facts besides."""
    table = as_first_played(recorded)
    if table is None:
        return False
    if table.drawn and all(path != paths.DICE for path, _, _ in recorded.effects):
        return False  # it now rolls dice that nobody saw rolled
    stored = changes(table, recorded.effects)
    today = changes(table, table.values.effects())
    opening = recorded.loaded.ledger.document.header.opening
    for path in today.keys() - stored.keys():
        if paths.track_at(path) and path in opening:
            return False  # it now moves a track that the campaign always had
    return all(today.get(path) == change for path, change in stored.items())


def changes(table: Table, effects: Iterable[Effect]) -> dict[str, Any]:
    """Reduce effects to what they changed, leaving out wording and derived values."""
    found: dict[str, Any] = {}
    for path, before, after in effects:
        how = how_carried(table, path)
        if how is Carry.DERIVED or path in (paths.DICE, paths.OWED + OFFERED_ENDING):
            continue
        if not paths.track_at(path) and table.rules.fact_index.at(path) is None:
            continue  # no rule reads it
        if path.startswith(paths.OWED):
            if (before is None) != (after is None):
                found[path] = after is not None
        elif path == paths.RESULT:
            found[path] = after and after["winner"]
        elif how is Carry.DIFFERENCE and isinstance(after, int):
            found[path] = after - (before or 0)
        else:
            found[path] = after
    return found
