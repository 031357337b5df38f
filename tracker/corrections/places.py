"""Where play stands, and putting it where an old entry needs it."""

from tracker.rules import sequence
from tracker.state import paths
from tracker.state.paths import State
from tracker.state.table import Table


def place_of(table: Table, state: State) -> tuple[int, int]:
    """The turn and step, as numbers that grow as play goes on."""
    return state[paths.TURN], list(table.setup.steps).index(state[paths.STEP])


def position_in(table: Table, state: State) -> State:
    """The turn, the step and whose go it is."""
    return {path: state[path] for path in table.rules.fact_index.position_paths if path in state}


def put_play_at(table: Table, state: State) -> None:
    """Put play where that state has it, with no upkeep."""
    if place_of(table, state) != place_of(table, table.state):
        table.values.put(paths.DONE, state.get(paths.DONE))
    for path in table.rules.fact_index.position_paths:
        table.values.put(path, state.get(path))


def play_on_to(table: Table, state: State) -> None:
    """Play on to where that state has play, with the upkeep that is due on the way."""
    goal = place_of(table, state)
    while not table.finished and (start := place_of(table, table.state)) < goal:
        sequence.advance(table)
        if place_of(table, table.state) == start:
            break
    table.show(*table.narration.said)
    table.narration.said.clear()
