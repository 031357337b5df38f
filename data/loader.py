"""Finds and reads the descriptions of the built-in games.

Most have rules in Python. A game may instead be data alone: its `game.toml` is then a game file
such as a user writes, which is told by its `format` key.
"""

import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from data.schema import Game, SearchWords

if TYPE_CHECKING:
    from data.own import GameFile

FOLDER = Path(__file__).parent
TEMPLATES = FOLDER / "templates"
FIRST_TEMPLATE = "salt-road"
SEARCH_FILE = "search.toml"
LESSON_FILE = "lesson.toml"


@cache
def built_in_ids() -> tuple[str, ...]:
    """List the games, with those that are data alone last."""
    found = sorted(path.parent.name for path in FOLDER.glob("*/game.toml"))
    return tuple(sorted(found, key=is_data_alone))


@cache
def main_text(game: str) -> str:
    return (FOLDER / game / "game.toml").read_text(encoding="utf-8")


def top_key(game: str, key: str) -> str:
    """Read a name or a number from the top of a game's file, which is quicker than parsing it."""
    top = main_text(game).partition("\n[")[0]
    found = re.search(rf'^{key} *= *(?:"(.*?)"|(\d+))', top, re.MULTILINE)
    return (found[1] or found[2]) if found else ""


def is_data_alone(game: str) -> bool:
    return bool(top_key(game, "format"))


def name_of(game: str) -> str:
    return top_key(game, "name")


def edition_of(game: str) -> int:
    return int(top_key(game, "edition") or 1)


@cache
def game_file(game: str) -> "GameFile":
    """Read a game that is data alone."""
    import tomllib

    from data.own import GameFile

    return GameFile.model_validate(tomllib.loads(main_text(game)))


@cache
def built_in(game: str) -> Game:
    """Merge the TOML files in a game's folder into its description."""
    import tomllib  # an open campaign has its own copy, and never needs this

    if is_data_alone(game):
        return game_file(game).game().model_copy(update={"shipped": True})
    parts: dict[str, Any] = {"tables": {}}
    for path in sorted((FOLDER / game).glob("*.toml")):
        if path.name in (SEARCH_FILE, LESSON_FILE):
            continue
        part = tomllib.loads(path.read_text(encoding="utf-8"))
        parts["tables"] |= part.pop("tables", {})
        parts |= part
    return Game.model_validate(parts)


@cache
def search_words(game: str) -> SearchWords:
    """Read a built-in game's search words. No campaign stores them, so every one has the latest."""
    import tomllib

    if is_data_alone(game):
        return built_in(game).search
    text = (FOLDER / game / SEARCH_FILE).read_text(encoding="utf-8")
    return SearchWords.model_validate(tomllib.loads(text)["search"])


def demo_commands(game: str) -> list[str]:
    """Return the lines that play a game's demo, or none if it has no demo."""
    path = FOLDER / game / "demo.txt"
    return path.read_text(encoding="utf-8").splitlines() if path.exists() else []


def templates() -> list[str]:
    """List the templates for game files, the simplest first."""
    names = sorted(path.stem for path in TEMPLATES.glob("*.toml"))
    names.sort(key=lambda name: name != FIRST_TEMPLATE)
    return [*names, *filter(is_data_alone, built_in_ids())]


def template(name: str = FIRST_TEMPLATE) -> str:
    if name in built_in_ids():
        return main_text(name)
    return (TEMPLATES / f"{name}.toml").read_text(encoding="utf-8")
