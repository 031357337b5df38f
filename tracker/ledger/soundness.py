"""Checks that a file which parses also makes sense, so that no screen trips over it."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from pydantic import ValidationError

from data import loader
from data.mistakes import Mistake, Parts, mistakes
from data.schema import Game
from data.track_mistakes import track_mistakes
from saves.models import Effect, Header, first_fault
from tracker.errors import Damaged
from tracker.ledger import key_order
from tracker.state import paths
from tracker.state.facts import FactIndex
from tracker.state.paths import State
from tracker.state.setup import Setup

REQUIRED = (paths.TURN, paths.STEP)


def in_rules(game: Game) -> Iterable[Mistake]:
    """Check a game file's rules. A game whose rules are code need not wait for those checks."""
    if not game.own and game.id in loader.built_in_ids():
        return track_mistakes(game, Parts(game))
    from data.rule_mistakes import rule_mistakes

    return rule_mistakes(game)


def read_setup(header: Header) -> Setup:
    try:
        game = Game.model_validate(header.description)
    except ValidationError as error:
        raise Damaged(f"its game description is wrong: {first_fault(error)}") from None
    key_order.restore(game, header)
    scenario = next((each for each in game.scenarios if each.id == header.scenario), None)
    found = chain(mistakes(game), in_rules(game))
    if mistake := next((each for each in found if not each.is_new_in_format_3), None):
        raise Damaged(f"its game description is wrong at {'.'.join(map(str, mistake.where))}")
    options = {option.id: option.choices for option in game.options}
    known_factions = {faction.id for faction in game.factions}
    has_factions = bool(header.factions) and known_factions.issuperset(header.factions)
    has_options = all(header.options.get(key) in choices for key, choices in options.items())
    is_same_game = game.id == header.game and has_factions and has_options
    if scenario is None or header.players not in scenario.players or not is_same_game:
        raise Damaged("its game, players, options and factions do not match its game description")
    factions = tuple(header.factions)
    return Setup(game, scenario, header.players, header.options, factions, header.seed)


def check_state(setup: Setup, facts: FactIndex, state: State) -> None:
    for path in REQUIRED:
        check_value(setup, facts, path, state.get(path))
    for path, value in state.items():
        check_value(setup, facts, path, value)


def check_effects(setup: Setup, facts: FactIndex, effects: Iterable[Effect]) -> None:
    """Check each new value. Paths are checked apart, so a sound state then stays sound."""
    for path, _, after in effects:
        if after is not None or path in REQUIRED:
            check_value(setup, facts, path, after)


def check_value(setup: Setup, facts: FactIndex, path: str, value: Any) -> None:
    if value is None and path in REQUIRED:
        raise Damaged(f'it lacks "{path}"')
    if not is_sound(setup, facts, path, value):
        raise Damaged(f'"{path[:60]}" has a value that it cannot have')


def is_sound(setup: Setup, facts: FactIndex, path: str, value: Any) -> bool:
    if found := paths.track_at(path):
        if not setup.has(*found):
            return False
        choices = setup.track(found[1]).choices
        return value in choices if choices else type(value) is int
    fact = facts.at(path)
    if fact is None:
        # A later edition's fact, which no rule here reads. A secret must still say whose it is.
        return path.count("/") >= 2 or not path.startswith(paths.SECRET)
    if not fact.is_sound(setup, path, value):
        return False
    if path.startswith(paths.OPTION):
        options = {paths.OPTION + each.id: each.choices for each in setup.game.options}
        return value in options.get(path, ())
    if path == paths.STEP:
        return value in setup.steps
    if path in (paths.ACTIVE, paths.ORDER):
        return set(value) <= set(setup.factions)
    if path == paths.RESULT:
        return set(value["winner"]) <= set(setup.factions)
    return True
