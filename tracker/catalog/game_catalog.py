"""The games on offer: ours with any house rules, and the user's own."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from data import loader
from data.schema import Game
from saves import files
from saves.settings import Settings
from tracker import words
from tracker.catalog import opening
from tracker.errors import Refusal

if TYPE_CHECKING:
    from tracker.catalog.game_files import GameFile


def read_file(path: Path) -> "GameFile":
    from tracker.catalog.game_files import read  # most users have no such file

    return read(path)


def check(file: str) -> "GameFile":
    return read_file(files.user_path(file))


def template() -> str:
    return loader.template()


class GameCatalog:
    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings()

    @cached_property
    def files(self) -> list["GameFile"]:
        found, seen = list(map(read_file, self.settings.game_files())), dict[str, Path]()
        for file in found:
            if file.game and seen.setdefault(file.id, file.path) != file.path:
                file.faults.append(
                    f'{file.path.name}: {seen[file.id].name} has the id "{file.id}" too.'
                )
        return found

    def names(self) -> dict[str, str]:
        own = {file.id: file.game.name for file in self.files if file.game}
        return {game: loader.built_in(game).name for game in opening.game_ids()} | own

    def warnings(self) -> list[str]:
        """Of files that are passed over, since it cannot be told which game they are for."""
        known = {*opening.game_ids(), *(file.id for file in self.files if file.game)}
        return [f"Not used: {file.faults[0]}" for file in self.files if file.id not in known]

    def find(self, typed: str) -> Game:
        """A game whose file has a mistake is refused, never played without that file."""
        ids = [*opening.game_ids(), *filter(None, (file.id for file in self.files))]
        try:
            key = words.pick(typed, ids, "game")
        except Refusal as refusal:
            raise Refusal(" ".join([str(refusal), *self.warnings()])) from None
        own = [file for file in self.files if file.id == key]
        for file in own:
            if file.faults:
                raise Refusal(f"{file.faults[0]} See: tracker games check {file.path}")
        game = own[0].game if own and own[0].game else loader.built_in(key)
        for file in own:
            game = file.house.apply(game) if file.house else game
        return game
