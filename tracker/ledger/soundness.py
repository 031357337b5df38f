"""Checks that a file which parses also makes sense, so that no screen trips over it."""

from typing import Any

from pydantic import ValidationError

from data.mistakes import mistakes
from data.schema import Game
from saves.models import Header, first_fault
from tracker.errors import Damaged
from tracker.state import paths
from tracker.state.paths import State
from tracker.state.setup import Setup


def read_setup(header: Header) -> Setup:
    try:
        game = Game.model_validate(header.description)
    except ValidationError as error:
        raise Damaged(f"its game description is wrong: {first_fault(error)}") from None
    scenario = next((each for each in game.scenarios if each.id == header.scenario), None)
    if mistake := next(mistakes(game), None):
        raise Damaged(f"its game description is wrong at {'.'.join(map(str, mistake.where))}")
    options = {option.id: option.choices for option in game.options}
    if (
        scenario is None
        or game.id != header.game
        or header.players not in scenario.players
        or not header.factions
        or not {faction.id for faction in game.factions} >= set(header.factions)
        or not all(header.options.get(key) in choices for key, choices in options.items())
    ):
        raise Damaged("its game, players, options and factions do not match its game description")
    factions = tuple(header.factions)
    return Setup(game, scenario, header.players, header.options, factions, header.seed)


def check_state(setup: Setup, state: State) -> None:
    for path in (paths.TURN, paths.STEP):
        if path not in state:
            raise Damaged(f'it lacks "{path}"')
    for path, value in state.items():
        if not is_sound(setup, path, value):
            raise Damaged(f'"{path[:60]}" has a value that it cannot have')


def is_sound(setup: Setup, path: str, value: Any) -> bool:
    if found := paths.track_at(path):
        if not setup.has(*found):
            return False
        choices = setup.track(found[1]).choices
        return value in choices if choices else type(value) is int
    if path in (paths.TURN, paths.GO, paths.DICE) or path.startswith("correction/"):
        return type(value) is int
    if path == paths.STEP:
        return isinstance(value, str) and value in setup.steps
    if path in (paths.ACTIVE, paths.ORDER):
        return are_factions(setup, value)
    if path == paths.RESULT:
        return has(value, reason=str, winner=list) and are_factions(setup, value["winner"])
    if path.startswith(paths.OWED):
        return has(value, text=str, procedure=str, inputs=dict)
    if path.startswith((paths.SEAT, paths.PLAYER)):
        return isinstance(value, str)
    return path.count("/") >= 2 or not path.startswith(paths.SECRET)


def are_factions(setup: Setup, value: Any) -> bool:
    return isinstance(value, list) and all(each in setup.factions for each in value)


def has(value: Any, **kinds: type) -> bool:
    return isinstance(value, dict) and all(isinstance(value.get(k), t) for k, t in kinds.items())
