"""The keys that the built-in games give to their procedures."""

from data import loader
from tracker.catalog.opening import game_ids, rules_for
from tracker.rules.general import with_general
from tracker.rules.procedure import by_any_id
from tracker.views.summary import PRIVATE_NOTE_KEY


def use_in_games(key: str) -> str:
    """Name one use of a key, as in '"Pay for hussars" in Maria'. Empty if no game uses it.

    It reads the games' descriptions, and imports the rules only of a game that has the key.
    """
    if key == PRIVATE_NOTE_KEY:
        return '"Private note"'
    for game in map(loader.built_in, game_ids()):
        for procedure, its_key in game.shortcuts.items():
            if its_key == key:
                name = by_any_id(with_general(rules_for(game)))[procedure].name
                return f'"{name}" in {game.name}'
    return ""
