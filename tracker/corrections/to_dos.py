"""Finding where a skipped to-do belongs, so that doing it late enters it there."""

from dataclasses import replace

from tracker.commands.language import Call, Correction
from tracker.corrections.places import place_of
from tracker.corrections.recorded import RecordedEntry
from tracker.corrections.replay import as_first_played, has_same_rule
from tracker.errors import Refusal, Repeat
from tracker.ledger.ledger import applied
from tracker.loaded import LoadedCampaign
from tracker.rules import sequence
from tracker.rules.fields import Choice, YesNo
from tracker.rules.general import procedures
from tracker.rules.procedure import by_any_id
from tracker.state import paths
from tracker.state.common import Owed
from tracker.state.table import Table

TURN_KEY = "turn"  # the input that picks among to-dos of one kind from several turns


def as_late(loaded: LoadedCampaign, view: Table, call: Call) -> Correction | None:
    """Turn a command into an insertion, if it does a to-do that play has left behind.

    A command means this turn's if its step has come, or else the latest open to-do.
    """
    calls = answered_by(view, call)
    placed = {key: found for key in calls if (found := insertion_for(loaded, key))}
    if len(placed) < len(calls) or not placed:
        return None
    key = max(placed, key=lambda key: order_of(view, placed[key]))
    is_this_turns = order_of(view, placed[key])[0] == view.turn
    is_named = TURN_KEY in call.texts or is_about_one_item(call, view.owed()[key])
    if not is_this_turns and not is_named and is_due_now(view, call):
        return None
    return replace(placed[key], command=str(calls[key]))


def is_about_one_item(call: Call, item: Owed) -> bool:
    """Whether the to-do is for one thing in a queue, such as a couple, and not for a faction."""
    if item.procedure == call.procedure.synonym_used and item.inputs.keys() - {"by", TURN_KEY}:
        return True
    key = call.procedure.actor_key
    return key != "by" and key in item.inputs


def order_of(table: Table, insertion: Correction) -> tuple[int, int]:
    turn, step = insertion.due_at or (0, "")
    return place_of(table, {paths.TURN: turn, paths.STEP: step})


def is_due_now(table: Table, call: Call) -> bool:
    """Whether play has reached this turn's step for that command, and it is not on record yet."""
    steps = list(table.setup.steps.values())
    reached = steps[: steps.index(table.step) + 1]
    names = call.procedure.names_for(call.texts)
    if not any(step.procedure in names and sequence.is_due(table, step) for step in reached):
        return False
    try:
        call.run(table.scratch())
    except Refusal as refusal:
        return not isinstance(refusal, Repeat)
    return True


def answered_by(table: Table, call: Call) -> dict[str, Call]:
    """Find the to-dos that a command could do, each with the command completed by its inputs."""
    known = by_any_id(procedures(table).values())
    names = call.procedure.names_for(call.texts)
    found = {}
    for key, item in table.owed().items():
        named = known.get(item.procedure)
        is_ruled_out = item.procedure in call.procedure.implies and item.procedure not in names
        if named and named.id == call.procedure.id and not is_ruled_out:
            found[key] = completed(table, call, item)
    return {key: each for key, each in found.items() if each}


def completed(table: Table, call: Call, item: Owed) -> Call | None:
    """Add who and what the to-do is about. Returns None if the command is about another."""
    texts = dict(call.texts)
    for field in call.procedure.read(table, call.texts)[0]:
        wanted = call.procedure.inputs_of(item).get(field.key)
        is_choice = isinstance(field.field, Choice) and not isinstance(field.field, YesNo)
        if not wanted or not (is_choice or (field.key == TURN_KEY and field.text)):
            continue
        if field.value is not None and field.field.write(field.value) != wanted:
            return None
        texts[field.key] = field.text or wanted
    return Call(call.procedure, texts)


def insertion_for(loaded: LoadedCampaign, key: str) -> Correction | None:
    """Make an insertion, with no command yet, at the step where that to-do was skipped.

    Returns None while play is still at that step, and for a to-do that counts from when it is done.
    """
    ledger = loaded.ledger
    origin = entry_that_raised(loaded, key)
    table = as_first_played(origin) if origin else None
    if origin is None or table is None or key not in table.narration.due_at:
        return None
    due_at = turn, step = table.narration.due_at[key]
    due = place_of(table, {paths.TURN: turn, paths.STEP: step})

    state = origin.before
    later = ledger.since(origin.entry.id)
    for number, following in zip(later, [*later[1:], ledger.length + 1], strict=True):
        effects = ledger.effects_of(number)
        after = applied(state, effects)
        has_ended = paths.RESULT in after and paths.RESULT not in state
        if place_of(table, after) > due or has_ended:
            leaving = RecordedEntry(loaded, ledger.entry(number), effects, state)
            before = number if can_go_before(leaving, origin, due) else following
            return Correction(before, inserts=True, due_at=due_at)
        state = after
    return None


def can_go_before(leaving: RecordedEntry, origin: RecordedEntry, due: tuple[int, int]) -> bool:
    """Whether a to-do can be entered ahead of the entry that took play past its step."""
    table = leaving.table(leaving.before)
    is_own_result = not leaving.moves_play and place_of(table, leaving.made_at) <= due
    if leaving.entry.id == origin.entry.id and is_own_result:
        return False
    # A move that today's rules cannot play again cannot be stopped halfway either.
    return place_of(table, leaving.before) == due or has_same_rule(leaving)


def entry_that_raised(loaded: LoadedCampaign, key: str) -> RecordedEntry | None:
    ledger = loaded.ledger
    for number in reversed(ledger.places):
        if any(path == paths.OWED + key for path, _, _ in ledger.effects_of(number)):
            return RecordedEntry.of(loaded, number)
    return None
