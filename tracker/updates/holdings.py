"""Finding what a campaign holds, and a corrected game file would drop."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from data.schema import Game
from tracker import words
from tracker.errors import Refusal
from tracker.ledger import soundness
from tracker.state import paths
from tracker.state.setup import Setup
from tracker.state.table import Table, within_limits
from tracker.updates.differences import Place, named, things_in

Held = dict[str, list[Any]]
"""Each path, with the values that it has had in the entries that undo and redo can reach."""


def set_up_again(old: Setup, game: Game) -> Setup:
    """Make the same choices in the corrected game, or refuse if one of them is gone."""
    choices = {option.id: option.choices for option in game.options}
    for option in old.game.options:
        chosen = old.options[option.id]
        if chosen not in choices.get(option.id, option.choices[:1]):
            raise Refusal(f'It drops "{chosen}", which was chosen for the option "{option.name}".')
    if all(scenario.id != old.scenario.id for scenario in game.scenarios):
        raise Refusal(f'It drops the scenario "{old.scenario.name}", which is being played.')
    new = Setup.choose(game, old.scenario.id, old.players, seed=old.seed)
    for faction in old.factions:
        if faction not in new.factions:
            raise Refusal(f'It drops the faction "{old.names[faction]}", which is in play.')
    for seat in old.seats:
        if not new.seat_name(seat.id):
            raise Refusal(f'It drops the seat "{seat.name}", which is in play.')
    options = {key: old.options.get(key, usual) for key, usual in new.options.items()}
    return replace(new, options=options)


def losses(old: Table, new: Table, held: Held, dropped: Iterable[Place]) -> Iterator[str]:
    """Name each thing that the new game has no place for. No secret value is told."""
    for path, values in held.items():
        for value in values:
            if not soundness.is_sound(new.setup, new.rules.fact_index, path, value):
                yield loss(old, new, path, value)
    mentions = list(mentioned(old.setup.game, held))
    # A register or a deck is also a table. Of the two places with the same keys, the later is its.
    by_keys = {frozenset(words.fold(thing.key) for thing in place): place for place in dropped}
    for keys, place in by_keys.items():
        if place[0].kind not in ("stage", "option") and any(keys <= each for each in mentions):
            yield f"It drops the {named(place)}, which the campaign has used."


def beyond_limits(old: Table, new: Table) -> Iterator[str]:
    for path, value in new.state.items():
        where = paths.track_at(path)
        if not (where and isinstance(value, int) and new.setup.has(*where)):
            continue
        track = new.setup.track(where[1])
        if value != within_limits(track, where[0], value):
            yield f"{new.label(*where)} would be outside its limits. Change it first."
    if new.turn > new.setup.scenario.last_turn != old.setup.scenario.last_turn:
        yield f"It ends with turn {new.setup.scenario.last_turn}, and play is in turn {new.turn}."


def loss(old: Table, new: Table, path: str, value: Any) -> str:
    if path == paths.STEP:
        is_now = value == old.step.id
        why = "where play stands" if is_now else "where entries were made"
        return f'It drops the step "{old.setup.steps[value].title}", {why}.'
    where = paths.track_at(path)
    if where is None:
        return f'It drops "{value}" from {path.replace("/", " ")}, which the campaign has used.'
    track = old.setup.track(where[1])
    if not new.setup.has(*where):
        return f'It drops the track "{track.name}", which has a value.'
    what = f'"{value}"' if track.choices and not track.secret else "a value"
    return f'It drops {what} from the track "{track.name}", which has held it.'


def mentioned(game: Game, held: Held) -> Iterator[set[str]]:
    """Yield the ids that each stored value uses, with those that their parts refer to.

    A track that is kept by place refers to its table, so it mentions a row of that table.
    """
    refers: dict[str, set[str]] = {}
    for key in Game.model_fields:
        for thing, part in (things_in(game, key) or {}).items():
            ids = (getattr(part, name, None) for name in ("rows", "table"))
            refers.setdefault(thing.key, set()).update(x for x in ids if isinstance(x, str))
    for path, values in held.items():
        if path == paths.STEP or (paths.track_at(path) and ":" not in path):
            continue
        keys = re.split("[/:]", path)[1:]
        for value in values:
            found = {*keys, *texts_in(value)}
            found = found.union(*(refers.get(key, ()) for key in found))
            yield set(map(words.fold, found))


def texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from texts_in(each)
