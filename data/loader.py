"""Finds and reads the descriptions of the built-in games."""

from functools import cache
from pathlib import Path
from typing import Any

from data.schema import Game, SearchWords

FOLDER = Path(__file__).parent
TEMPLATES = FOLDER / "templates"
FIRST_TEMPLATE = "salt-road"
SEARCH_FILE = "search.toml"
LESSON_FILE = "lesson.toml"


@cache
def built_in_ids() -> tuple[str, ...]:
    return tuple(sorted(path.parent.name for path in FOLDER.glob("*/game.toml")))


@cache
def built_in(game: str) -> Game:
    """Merge the TOML files in a game's folder into its description."""
    import tomllib  # an open campaign has its own copy, and never needs this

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

    text = (FOLDER / game / SEARCH_FILE).read_text(encoding="utf-8")
    return SearchWords.model_validate(tomllib.loads(text)["search"])


def demo_commands(game: str) -> list[str]:
    """Return the lines that play a game's demo, or none if it has no demo."""
    path = FOLDER / game / "demo.txt"
    return path.read_text(encoding="utf-8").splitlines() if path.exists() else []


def templates() -> list[str]:
    """List the templates for game files, the simplest first."""
    names = sorted(path.stem for path in TEMPLATES.glob("*.toml"))
    return sorted(names, key=lambda name: name != FIRST_TEMPLATE)


def template(name: str = FIRST_TEMPLATE) -> str:
    return (TEMPLATES / f"{name}.toml").read_text(encoding="utf-8")
