"""The games on offer: the built-in ones with any house rules, and the user's own."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from data import loader
from data.loader import templates as templates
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


def template(name: str | None = None) -> str:
    return loader.template(words.pick(name or loader.FIRST_TEMPLATE, templates(), "template"))


class GameCatalog:
    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings()

    @cached_property
    def files(self) -> list["GameFile"]:
        found = [read_file(path) for path in self.settings.game_files()]
        first_with_id: dict[str, GameFile] = {}
        for file in found:
            if file.game:
                first = first_with_id.setdefault(file.id, file)
                if first is not file:
                    fault = f'{file.path.name}: {first.path.name} has the id "{file.id}" too.'
                    file.faults.append(fault)
        return found

    def names(self) -> dict[str, str]:
        built_in = {game: loader.name_of(game) for game in opening.game_ids()}
        own = {file.id: file.game.name for file in self.files if file.game}
        return built_in | own

    def files_of(self, game: str) -> list["GameFile"]:
        """List the files that make a game. A user's own displaces a built-in game of its id."""
        found = [file for file in self.files if file.id == game]
        if any(file.game for file in found):
            return [file for file in found if not file.extends]
        return found

    def warnings_of(self, game: str) -> list[str]:
        return [text for file in self.files if file.id == game for text in file.warnings]

    def warnings(self) -> list[str]:
        """Name each file that is ignored because its game cannot be identified."""
        known = {*opening.game_ids(), *(file.id for file in self.files if file.game)}
        return [f"Not used: {file.faults[0]}" for file in self.files if file.id not in known]

    def find(self, typed: str) -> Game:
        """Find a game by its id. Refuse it if one of its files has a mistake."""
        ids = [*opening.game_ids(), *(file.id for file in self.files if file.id)]
        try:
            game_id = words.pick(typed, ids, "game")
        except Refusal as refusal:
            raise Refusal(" ".join([str(refusal), *self.warnings()])) from None
        its_files = self.files_of(game_id)
        for file in its_files:
            if file.faults:
                raise Refusal(f"{file.faults[0]} See: tracker games check {file.path}")
        if its_files and its_files[0].game:
            return its_files[0].game
        game = loader.built_in(game_id)
        for file in its_files:
            if file.house:
                game = file.house.apply(game)
        return game
