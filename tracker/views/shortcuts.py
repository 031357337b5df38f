"""The keys that games keep for their own procedures."""

from functools import cache

from data import loader
from tracker.catalog.opening import game_ids, rules_for
from tracker.views.summary import PRIVATE_NOTE_KEY


@cache
def game_shortcuts() -> dict[str, str]:
    """By key, one use of it, as in '"Pay hussars" in Maria'. Users' own games have none."""
    found = {PRIVATE_NOTE_KEY: '"Private note"'}
    for game_id in game_ids():
        game = loader.built_in(game_id)
        names = {one.id: one.name for one in rules_for(game).procedures}
        for procedure, key in game.shortcuts.items():
            found.setdefault(key, f'"{names.get(procedure, procedure)}" in {game.name}')
    return found
