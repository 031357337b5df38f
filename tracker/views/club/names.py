"""Completing the names in an entered result from their first letters."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from data import loader
from tracker import words
from tracker.catalog import opening
from tracker.catalog.game_catalog import GameCatalog
from tracker.errors import PROBLEMS, Refusal
from tracker.state.people import identity
from tracker.views.club.plays import Play
from tracker.views.club.results import read_name

NEW = "+"  # before a name that is to be taken as it is typed


def complete(typed: str, what: str, known: Iterable[str], ids: Mapping[str, str]) -> str:
    """Give the known name that the text is or begins, and any other name as it is typed."""
    name = read_name(typed, f"A {what}'s name")
    word = identity(name)
    names = {identity(each): each for each in reversed(list(known))}  # the first spelling stays
    if whole := names.get(word) or ids.get(word):
        return whole
    if name.startswith(NEW):
        return read_name(name.removeprefix(NEW), f"A {what}'s name")
    found = sorted(
        [each for key, each in names.items() if key.startswith(word)]
        or [each for key, each in names.items() if f" {word}" in key]
    )
    if len(found) > 1:
        raise Refusal(f"{words.no_single_match(name, found, (), what)} {if_new(name, what)}")
    return found[0] if found else name


def if_new(name: str, what: str) -> str:
    return f"For a new {what}, type {NEW}{name}."


def is_completed(typed: str, name: str) -> bool:
    return identity(name) not in (identity(typed), identity(typed.strip().removeprefix(NEW)))


class KnownNames:
    """The games, factions and players of the catalog and of the record."""

    def __init__(self, plays: list[Play]) -> None:
        self._plays = plays
        self._catalog = GameCatalog()
        self._ids = self._catalog.names()
        # A user's own game may have taken a built-in game's id. Each keeps its name.
        self.catalog_games = [*map(loader.name_of, opening.game_ids()), *self._ids.values()]
        self.games = [*self.catalog_games, *(play.game for play in plays)]
        self.people = [side.person for play in plays for side in play.sides if side.person]
        self._factions: dict[str, dict[str, str]] = {}

    def game(self, typed: str) -> str:
        return complete(typed, "game", self.games, self._ids)

    def player(self, typed: str) -> str:
        """Complete a player's name. One that is typed in full keeps that spelling."""
        name = complete(typed, "player", self.people, {})
        is_in_full = identity(name) == identity(typed)
        return read_name(typed, "A player's name") if is_in_full else name

    def faction(self, game: str, typed: str) -> str:
        return complete(typed, "faction", self.factions(game), self._factions_by_id(game))

    def factions(self, game: str) -> list[str]:
        plays = (play for play in self._plays if identity(play.game) == identity(game))
        recorded = (side.name for play in plays for side in play.sides if side.name)
        return [*self._factions_by_id(game).values(), *recorded]

    def _factions_by_id(self, game: str) -> dict[str, str]:
        if game not in self._factions:
            self._factions[game] = {}
            for key in (key for key, name in self._ids.items() if name == game):
                with suppress(*PROBLEMS):
                    self._factions[game] = {x.id: x.name for x in self._catalog.find(key).factions}
        return self._factions[game]
