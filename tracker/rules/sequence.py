"""Moving through the steps of a turn."""

from collections.abc import Callable, Iterator
from itertools import groupby, islice

from tracker import words
from tracker.errors import Refusal
from tracker.rules.tracks import recompute
from tracker.state import paths
from tracker.state.common import DONE, GO, RESULT, STEP, TURN
from tracker.state.setup import Step
from tracker.state.table import Table

ONWARD = "onward"  # `next onward` also passes over steps with nothing to do


def is_due(table: Table, step: Step) -> bool:
    return (not step.turns or table.turn in step.turns) and table.rules.due(table, step)


def is_planned(table: Table, step: Step) -> bool:
    return step == table.step or is_due(table, step)


def plan(table: Table) -> list[Step]:
    """List this turn's steps, as far as they can be told now."""
    return [step for step in table.setup.steps.values() if is_planned(table, step)]


def first_of_each_stage(table: Table) -> Iterator[Step]:
    """Yield the plan's first step of each stage, without working out the others."""
    for _, steps in groupby(table.setup.steps.values(), key=lambda step: step.stage):
        yield from islice((step for step in steps if is_planned(table, step)), 1)


def step_title(table: Table, step: Step) -> str:
    if step.id == step.stage:
        return step.name
    return f"{table.rules.stage_name(table, step)}: {step.name}"


def place(table: Table, step: Step) -> None:
    table.lapse("step")
    STEP.set(table, to=step.id)
    DONE.set(table, to=None)
    GO.set(table, to=0)


def first_due(table: Table, steps: list[Step]) -> Step | None:
    return next((step for step in steps if is_due(table, step)), None)


def begin_turn(table: Table, turn: int) -> None:
    if turn != table.turn:
        table.lapse("turn")
    TURN.set(table, to=turn)
    steps = list(table.setup.steps.values())
    place(table, first_due(table, steps) or steps[0])


def advance(table: Table) -> None:
    """Apply the step's upkeep, and move to the next step that is due."""
    table.rules.leave(table, table.step)
    move_on(table)


def move_on(table: Table) -> None:
    """Move from a step whose upkeep is done to the next that is due, or else end the game."""
    step = table.step
    steps = list(table.setup.steps.values())
    recompute(table)
    if table.finished:
        return
    following = first_due(table, steps[steps.index(step) + 1 :])
    if not following:
        table.rules.end_turn(table)
    if table.finished:
        return
    if following:
        place(table, following)
    elif table.turn >= table.rules.last_turn(table):
        table.rules.score(table)
        return
    else:
        begin_turn(table, table.turn + 1)
    table.rules.enter(table, table.step)
    refresh(table)


def refresh(table: Table) -> None:
    """Bring up to date all that follows from the rest of the state."""
    table.rules.note_unnamed_changes(table)
    recompute(table)
    result = RESULT.get(table)
    if result is None:
        table.rules.after(table)
    elif result.by_score:
        table.rules.rescore(table)
        recompute(table)
    table.values.put(paths.ORDER, table.rules.order(table))
    table.values.put(paths.ACTIVE, [] if table.finished else table.rules.actors(table, table.step))


def require_play(table: Table) -> None:
    if table.finished:
        raise Refusal("The game is over. To play on, undo the last entry or use the goto command.")


def next_step(table: Table) -> None:
    require_play(table)
    step = table.step
    if not table.rules.stay(table, step):
        done = f"{step_title(table, step)} done"
        advance(table)
        if not table.narration.said:
            table.say(done)


def pass_idle_steps(table: Table) -> list[str]:
    """Play on while the step has nothing to do. Return the names of the steps passed over."""
    passed = []
    while not table.finished and table.rules.is_idle(table):
        passed.append(table.step.name)
        advance(table)
    return passed


def finish_checklist(table: Table) -> None:
    """Play through the steps that share the present step's checklist."""
    table.say(f"{table.rules.stage_name(table, table.step)} done")
    while not table.finished and table.rules.is_on_checklist(table):
        advance(table)


def next_onward(table: Table) -> None:
    """Finish the step, and pass over those after it that have nothing to do, as one entry."""
    require_play(table)
    start = table.turn, table.step
    if table.rules.is_on_checklist(table):
        finish_checklist(table)
    else:
        table.rules.apply_known(table)
        next_step(table)
    said = table.narration.said
    before_passing = len(said)
    if (table.turn, table.step) != start and (passed := pass_idle_steps(table)):
        said.insert(before_passing, f"Nothing to do in {words.series(passed)}")


def run_while(table: Table, going: Callable[[], bool], text: str) -> None:
    """Play on as one entry. The upkeep of each step passed goes into its working."""
    require_play(table)
    while going() and not table.finished:
        advance(table)
    said = table.narration.said
    ending = [said.pop()] if table.finished else []
    table.show(*map(words.sentence, said))
    said[:] = [text, *ending]


def next_stage(table: Table) -> None:
    turn = table.turn
    step = table.step
    name = table.rules.stage_name(table, step)
    run_while(table, lambda: (table.turn, table.step.stage) == (turn, step.stage), f"{name} done")


def next_turn(table: Table) -> None:
    turn = table.turn
    run_while(table, lambda: table.turn == turn, f"{table.setup.game.turn_name} {turn} done")


def find_step(table: Table, typed: str) -> Step:
    """Find a step by its id or name. A stage means its first step, and a bare name the next one."""
    steps = list(table.setup.steps.values())
    at = steps.index(table.step) + 1
    word = words.fold(typed)
    for step in steps:
        if step.stage == word and is_due(table, step):
            return step
    for step in steps[at:] + steps[:at]:
        if word in (words.fold(step.name), step.id.partition(".")[2]):
            return step
    stages = {step.stage: step.stage_name for step in steps}
    if len(found := words.matches(typed, stages)) == 1:
        return next(step for step in steps if step.stage == found[0])
    in_turn = {x.stage: table.rules.stage_name(table, x) for x in steps if x.place is not None}
    if found := words.matches(typed, in_turn):  # by the faction that takes it
        its_steps = [step for step in steps if step.stage in found]
        return first_due(table, its_steps) or its_steps[0]
    return table.setup.steps[words.pick(typed, {s.id: s.name for s in steps}, "step")]


def run_to(table: Table, goal: Step) -> None:
    turn = table.turn
    order = list(table.setup.steps)
    if order.index(goal.id) <= order.index(table.step.id):
        raise Refusal(f"Play has already reached {goal.title}. Undo, or use goto, to go back.")
    run_while(
        table,
        lambda: table.turn == turn and order.index(table.step.id) < order.index(goal.id),
        f"Played on to {step_title(table, goal)}",
    )
    if table.step != goal and not table.finished:  # this turn has no such step
        table.narration.said[0] = f"Played on to {step_title(table, table.step)}"


def goto(table: Table, turn: int, typed: str) -> None:
    """Put play anywhere, with no upkeep."""
    first = table.setup.scenario.first_turn
    last = table.rules.last_turn(table)
    unit = table.setup.game.turn_name.lower()
    if not first <= turn <= last:
        raise Refusal(f"This game has {unit}s {first} to {last}, not {turn}.")
    RESULT.set(table, to=None)
    if turn != table.turn:
        table.rules.jumped(table)
    begin_turn(table, turn)
    if typed:
        step = find_step(table, typed)
        if step.turns and turn not in step.turns:
            table.warn(f"{step.title} does not usually come in {unit} {turn}.")
        elif step.place is not None and not is_due(table, step):
            table.warn(f"{table.names(table.rules.actors(table, step))} would sit this step out.")
        place(table, step)
    table.say(f"Moved to {unit} {turn}, {step_title(table, table.step)}")
