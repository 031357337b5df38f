"""Reading a user's game file, and naming each mistake in it with its place. None of it is run."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from data import loader, own
from data.lines import line_of
from data.mistakes import Mistake, unknown
from data.schema import Game
from saves import files
from saves.errors import SaveError
from saves.models import FORMAT
from tracker import words
from tracker.catalog import opening
from tracker.commands.language import VERBS
from tracker.errors import Refusal
from tracker.rules import printed_tables
from tracker.rules.general import GENERAL
from tracker.state.setup import Setup
from tracker.state.table import UNKNOWN

MOST_MISTAKES = 40


@dataclass
class GameFile:
    path: Path
    id: str = ""  # of the game that it adds or changes, as far as can be told
    game: Game | None = None
    house: own.HouseRules | None = None
    faults: list[str] = field(default_factory=list)


def read(path: Path) -> GameFile:
    try:
        text = re.sub(r"\r\n?", "\n", files.decode(files.read(path, files.MEGABYTE)))
        raw = tomllib.loads(text)
    except SaveError as problem:
        return GameFile(path, faults=[f"{path.name}: {problem}"])
    except RecursionError:
        return GameFile(path, faults=[f"{path.name}: it is nested too deeply"])
    except ValueError as error:
        hint = " Use straight quotes." * bool(set(text) & set("“”"))
        return GameFile(path, faults=[f"{path.name}: it is not TOML: {error}.{hint}"])
    found = GameFile(path, str(raw.get("extends", raw.get("id", ""))))
    if type(version := raw.get("format")) is int and version > FORMAT:
        wrong = [Mistake(("format",), f"this release reads format {FORMAT}: upgrade Play Tracker")]
    elif "extends" in raw:
        found.house, wrong = read_house(raw)
    else:
        found.game, wrong = read_game(raw)
    placed = sorted((line_of(text, x.where), tell(x)) for x in wrong[:MOST_MISTAKES])
    found.faults = [
        f"{path.name}{f', line {n}' * bool(n)}: {told}" for n, told in dict.fromkeys(placed)
    ]
    return found


def tell(mistake: Mistake) -> str:
    place = "".join(f"[{key + 1}]" if isinstance(key, int) else f".{key}" for key in mistake.where)
    hint = words.suggestion(mistake.found, mistake.choices) if mistake.choices else ""
    return f"{place[1:]}{': ' * bool(place)}{mistake.text}.{hint}"


def read_game(raw: dict[str, Any]) -> tuple[Game | None, list[Mistake]]:
    file, wrong = own.validate(own.GameFile, raw)
    if file is None:
        return None, wrong
    told = {mistake.where for mistake in wrong}
    wrong += [x for x in (*own.own_mistakes(file), *taken_words(file)) if x.where not in told]
    return None if wrong else file.game(), wrong


def taken_words(game: Game) -> Iterator[Mistake]:
    if game.id in loader.built_in_ids():
        yield Mistake(("id",), f'"{game.id}" is built in. To change it, use: extends = "{game.id}"')
    taken = {*VERBS, *(one.id for one in GENERAL), "battle"}
    rolled = {key for key, grid in game.tables.items() if grid.dice}
    for key in rolled & taken:
        yield Mistake(("tables", key), f'"{key}" is a command already')
    for at, faction in enumerate(game.factions):
        if faction.id in taken | rolled:
            yield Mistake(("factions", at, "id"), f'"{faction.id}" is a command already')


def read_house(raw: dict[str, Any]) -> tuple[own.HouseRules | None, list[Mistake]]:
    house, wrong = own.validate(own.HouseRules, raw)
    if house is None:
        return None, wrong
    if house.extends not in loader.built_in_ids():
        return None, [
            *wrong,
            *unknown(("extends",), [house.extends], loader.built_in_ids(), "built-in game"),
        ]
    game = loader.built_in(house.extends)
    wrong += own.house_mistakes(house, game)
    wrong += read_cells(house, game)
    return None if wrong else house, wrong


def read_cells(house: own.HouseRules, game: Game) -> Iterator[Mistake]:
    """Puts each changed cell in the form that the game's rules read."""
    table = opening.opening_table(Setup.choose(game))
    for key, rows in house.tables.items():
        for row, typed in rows.items():
            if key not in game.tables or row not in (grid := game.tables[key]).rows:
                continue
            for at, (column, cell, printed) in enumerate(
                zip(grid.columns, typed, grid.rows[row], strict=False)
            ):
                try:
                    if cell == UNKNOWN != printed:
                        raise Refusal("A known cell cannot be made unknown")
                    typed[at] = (
                        cell
                        if cell == printed
                        else printed_tables.read_cell(table, key, column, str(cell))
                    )
                except Refusal as refusal:
                    yield Mistake(
                        ("tables", key, row), f"column {column}: {str(refusal).rstrip('.')}"
                    )
