"""Choosing the go at which an entry is played again, when a correction has changed whose go it is.

An entry keeps its actor. It takes the go that the corrected game has reached wherever it can, so
that an inserted action is counted and a removed one is given back.
"""

from tracker.corrections.places import place_of, position_in, put_play_at
from tracker.corrections.recorded import RecordedEntry
from tracker.state import paths
from tracker.state.table import Table


def takes_present_go(table: Table, recorded: RecordedEntry) -> bool:
    """Whether to play the entry where play now stands, and not at the go where it was made."""
    if position_in(table, table.state) == position_in(table, recorded.made_at):
        return False
    then = table.scratch()
    put_play_at(then, recorded.made_at)
    acted_then = then.rules.actors(then, then.step)
    acts_now = table.rules.actors(table, table.step)
    actor = recorded.named_actor
    if place_of(table, table.state) != place_of(table, then.state):
        was_early = actor not in acted_then and acts_now == [actor]
        return was_early and is_next_round(table, then, recorded)
    if not recorded.moves_play and (recorded.procedure is None or recorded.procedure.gives_go):
        return True
    if actor is None:  # it is for whoever has the go
        return acts_now == acted_then
    took_a_go = paths.position(recorded.before) != paths.position(recorded.after)
    passes_someone_over = took_a_go and table.go < then.go and actor not in acts_now
    return not passes_someone_over


def is_next_round(table: Table, then: Table, recorded: RecordedEntry) -> bool:
    """Whether play has gone on to a later step of the turn that offers the same actions."""
    is_later = place_of(table, table.state) > place_of(table, then.state)
    actions = (table.step.procedure, *table.step.also)
    is_alike = actions == (then.step.procedure, *then.step.also)
    return is_later and table.turn == then.turn and is_alike and recorded.entry.procedure in actions


def has_lost_ground(table: Table, made_at: paths.State, reached: paths.State) -> bool:
    """Whether an entry that was played at its own go must hand play back to where it had got to."""
    if position_in(table, made_at) == position_in(table, reached):
        return False  # play had got no further, so any move back is the entry's own
    now = place_of(table, table.state)
    if place_of(table, made_at) < place_of(table, reached):
        return now < place_of(table, reached)
    if now != place_of(table, reached):
        return False
    took_no_go = position_in(table, table.state) == position_in(table, made_at)
    return took_no_go or table.go < reached.get(paths.GO, 0)
