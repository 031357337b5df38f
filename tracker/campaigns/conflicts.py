"""Whether a command gets in the way of what other terminals are doing, or have just done."""

from contextlib import suppress

from tracker.commands.language import Act, Call, Command
from tracker.errors import Refusal, Unrolled
from tracker.loaded import play
from tracker.rules.fields import MOST_DICE
from tracker.rules.game import rules_of
from tracker.rules.general import end
from tracker.state import paths
from tracker.state.table import Table


def means_the_same(call: Call, seen: Table, now: Table) -> bool:
    """Whether a form's command still does what its player saw, after others' entries."""
    choice = rules_of(now).sealed
    if choice is None or call.procedure.id != choice.id:
        return decision(seen, call) == decision(now, call)

    # An answer laid face down does not rest on the others, even if it is now the last.
    is_same_step = (seen.turn, seen.step) == (now.turn, now.step)
    is_still_open = is_same_step and set(choice.answered(seen)) <= set(choice.answered(now))
    return is_still_open and decision(seen, call)[0] == decision(now, call)[0]


def decision(table: Table, call: Call) -> tuple[object, object]:
    """Play a command as far as its player could have seen. Return its inputs and its result."""
    table.roll_limit = MOST_DICE  # with any limit, only dice that were shown are rolled
    try:
        play(table, call)
    except Unrolled:
        return table.narration.inputs, None
    except Refusal as refusal:
        return str(refusal), None
    return table.narration.inputs, (table.narration.said, table.narration.outcome)


def moves_play(view: Table, command: Command) -> bool:
    """Whether a command would take play to another step or go, or end the game."""
    if isinstance(command, Act):
        return command.moves_play or command.jumps
    if not isinstance(command, Call) or command.procedure.battle or command.procedure.interrupts:
        return False
    table = view.scratch()
    with suppress(Refusal):
        play(table, command)
    is_over = table.finished or command.procedure is end  # scoring may need a secret
    return is_over or paths.position(table.state) != paths.position(view.state)
