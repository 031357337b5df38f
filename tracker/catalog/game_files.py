"""Reading a user's game file, and naming each mistake in it with its line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import Any, get_args

import tomlkit
from tomlkit.exceptions import TOMLKitError

from data import house_rules, loader, own
from data.house_rules import HouseRules
from data.lines import Lines, excess, with_plain_marks
from data.mistakes import Mistake, unknown
from data.part import FileFormat
from data.schema import Game
from data.shape import Shaped
from saves import files
from saves.errors import SaveError
from tracker import words
from tracker.catalog import opening
from tracker.commands.language import RESERVED_VERBS
from tracker.errors import Refusal
from tracker.games.own.named.registers import FileRegister
from tracker.games.own.sequence.go_commands import procedures_for_goes
from tracker.rules import printed_tables
from tracker.rules.general import FOR_NAMED_THINGS, GENERAL
from tracker.state.setup import TABLE, Setup
from tracker.state.table import UNKNOWN, Table

MOST_MISTAKES = 40
NEWEST_FORMAT = get_args(FileFormat)[-1]


@dataclass
class GameFile:
    path: Path
    id: str = ""  # of the game that it adds or changes, as far as can be told
    extends: bool = False  # it is meant as house rules
    game: Game | None = None
    house: HouseRules | None = None
    faults: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # they do not keep it from being played


def read(path: Path) -> GameFile:
    try:
        text = re.sub(r"\r\n?", "\n", files.decode(files.read(path, files.MEGABYTE)))
        text = with_plain_marks(text)
        raw = parse(text)
    except (SaveError, Refusal) as problem:
        return GameFile(path, faults=[f"{path.name}: {problem}"])
    found = GameFile(path, extends="extends" in raw)
    game_id = raw.get("extends", raw.get("id"))
    if isinstance(game_id, str):
        found.id = game_id
    if type(version := raw.get("format")) is int and version > NEWEST_FORMAT:
        wrong = [
            Mistake(("format",), f"this release reads format {NEWEST_FORMAT}: upgrade Play Tracker")
        ]
    elif found.extends:
        found.house, wrong = read_house(raw)
    elif raw.keys() - {"format"} and raw.keys() <= HouseRules.model_fields.keys():
        wrong = [Mistake((), 'house rules must name their game, as in: extends = "maria"')]
    else:
        found.game, wrong, doubtful = read_game(raw)
        found.warnings = report(path, text, doubtful[:MOST_MISTAKES])
    found.faults = report(path, text, wrong[:MOST_MISTAKES])
    return found


def parse(text: str) -> dict[str, Any]:
    """Parse TOML 1.1. The standard library would give a verdict that depends on the Python."""
    if reason := excess(text):
        raise Refusal(f"{reason}.")
    try:
        return tomlkit.parse(text).unwrap()
    except (TOMLKitError, ValueError) as error:
        raise Refusal(f"it is not TOML: {str(error).rstrip('.')}.{likely_cause(text)}") from None


def likely_cause(text: str) -> str:
    """Suggest why text is not TOML. The sentence starts with a space, or is empty."""
    if re.search("^```", text, re.MULTILINE):
        return " Remove the lines that start with ```."
    if set(text) & set("“”‘"):
        return " Use straight quotes."
    return ""


def report(path: Path, text: str, wrong: list[Mistake]) -> list[str]:
    """Describe each mistake once, in the order of the file."""
    if not wrong:
        return []
    lines = Lines(text)
    faults = []
    for line, told in sorted({(lines.of(mistake.where), tell(mistake)) for mistake in wrong}):
        place = f"{path.name}, line {line}" if line else path.name
        faults.append(f"{place}: {told}")
    return faults


def tell(mistake: Mistake) -> str:
    """Describe a mistake, as in: tracks[2].start: there is no faction "nort"."""
    told = f"{mistake.text}."
    if mistake.choices:
        told += words.suggestion(mistake.found, mistake.choices)
    keys = "".join(f"[{key + 1}]" if isinstance(key, int) else f".{key}" for key in mistake.where)
    return f"{keys.removeprefix('.')}: {told}" if keys else told


def read_game(raw: dict[str, Any]) -> tuple[Game | None, list[Mistake], list[Mistake]]:
    """Return the game if it can be played, its mistakes, and its warnings."""
    shaped = Shaped(own.GameFile, raw)
    file, wrong = shaped.value, shaped.mistakes
    if file is None:
        return None, wrong, []
    more = chain(own.own_mistakes(file), clashing_ids(file))
    wrong += shaped.unrelated(islice(more, MOST_MISTAKES))
    excused = [each for each in wrong if each.is_new_in_format_3 and file.format < 3]
    if wrong != excused:
        return None, wrong, []
    game = file.game()
    if wrong := list(counted_past_limits(game)) or list(failing_at_the_start(game)):
        return None, wrong, []
    if wrong := list(won_at_the_start(game)):
        return None, wrong, []
    return game, [], [*excused, *own.own_warnings(file)]


def clashing_ids(game: Game) -> Iterator[Mistake]:
    """Find ids that would clash with a command, or with a built-in game."""
    if game.id in loader.built_in_ids() and not loader.is_data_alone(game.id):
        yield Mistake(("id",), f'"{game.id}" is built in. To change it, use: extends = "{game.id}"')
    taken = {*RESERVED_VERBS, *(one.id for one in (*GENERAL, *procedures_for_goes(game)))}
    if not game.listed:
        taken -= {one.id for one in FOR_NAMED_THINGS}
    taken.update(game.army_commands)
    if any(track.table for track in game.tracks):
        taken.add(TABLE)
    for key in game.battles:
        if key in taken or (key == "battle" and game.battle):
            yield Mistake(("battles", key), f'"{key}" is a command already')
    for key in game.actions:
        if key in (*taken, *game.all_battles, *game.die_tables):
            yield Mistake(("actions", key), f'"{key}" is a command already')
    taken |= {"battle", *game.battles}
    for key in taken.intersection(game.die_tables):
        yield Mistake(("tables", key), f'"{key}" is a command already')
    for heading in ("registers", "decks", "relations"):
        for key in getattr(game, heading):
            if key in taken or key in game.actions:
                yield Mistake((heading, key), f'"{key}" is a command already')
            elif key in game.tables:
                yield Mistake((heading, key), f'"{key}" is the id of a table already')
            taken.add(key)
    for position, faction in enumerate(game.factions):
        if faction.id in taken or faction.id in game.forms:
            yield Mistake(("factions", position, "id"), f'"{faction.id}" is a command already')


def counted_past_limits(game: Game) -> Iterator[Mistake]:
    """Find the registers that cannot be set up, as when a track is too short for its names."""
    for key, register in game.registers.items():
        for scenario in game.scenarios:
            setup = Setup.choose(game, scenario.id)
            try:
                FileRegister(key, register).open(Table(setup, opening.rules_for(game), {}))
            except Refusal as refusal:
                yield Mistake(("registers", key, "counted"), f"at the start, {refusal}".rstrip("."))
                break


def failing_at_the_start(game: Game) -> Iterator[Mistake]:
    if all(term.formula is None for track in game.tracks for term in track.sum):
        return
    from tracker.games.own.sums import failures_in

    causes: dict[str, str] = {}
    for scenario in game.scenarios:
        causes |= failures_in(opening.opening_table(Setup.choose(game, scenario.id)))
    for position, track in enumerate(game.tracks):
        if track.id in causes:
            where = ("tracks", position, "sum" if track.formula is None else "formula")
            yield Mistake(where, f"as play begins, {causes[track.id].removesuffix('.')}")


def won_at_the_start(game: Game) -> Iterator[Mistake]:
    for position, win in enumerate(game.wins):
        if win.checked != "at-once":
            continue
        with_only_it = game.model_copy(update={"wins": [win]})
        setups = (Setup.choose(with_only_it, scenario.id) for scenario in game.scenarios)
        if any(opening.opening_table(setup).finished for setup in setups):
            yield Mistake(("wins", position, "when"), "it holds before play has begun")


def read_house(raw: dict[str, Any]) -> tuple[HouseRules | None, list[Mistake]]:
    shaped = Shaped(HouseRules, raw)
    house, wrong = shaped.value, shaped.mistakes
    if house is None:
        return None, wrong
    if house.extends not in loader.built_in_ids():
        wrong += unknown(("extends",), [house.extends], loader.built_in_ids(), "built-in game")
        return None, wrong
    game = loader.built_in(house.extends)
    wrong += house_rules.house_mistakes(house, game)
    wrong += read_cells(house, game)
    if game.own and not wrong:
        changed = house.apply(game).tables
        file = loader.game_file(game.id).model_copy(update={"tables": changed})
        for mistake in own.own_mistakes(file):
            where = tuple(key for key in mistake.where if key != "rows")
            wrong.append(mistake._replace(where=where))
    if wrong:
        return None, wrong
    return house, []


def read_cells(house: HouseRules, game: Game) -> Iterator[Mistake]:
    """Convert each changed chart value to the form that the rules read, and yield mistakes."""
    chosen = {
        option.id: str(house.options[option.id])
        for option in game.options
        if house.options.get(option.id) in option.choices
    }
    table = opening.opening_table(Setup.choose(game, options=chosen))
    for key, printed in game.tables.items():  # in this order, as one may name another's rows
        for row, cells in house.tables.get(key, {}).items():
            if row in printed.rows or house_rules.is_added_row(printed, row, cells):
                yield from read_row(table, key, row, cells)


def read_row(table: Table, key: str, row: str, cells: list[int | str]) -> Iterator[Mistake]:
    printed = table.printed(key)
    where = ("tables", key, row)
    for position, (column, cell) in enumerate(zip(printed.columns, cells, strict=False)):
        if cell == printed_tables.as_described(table, (key, row, column)):
            continue
        if cell == UNKNOWN:
            yield Mistake(where, f"column {column}: A known chart value cannot be made unknown")
            continue
        try:
            cells[position] = printed_tables.read_cell(table, key, column, str(cell))
            printed_tables.learn(table, key, row, column, cells[position])
        except Refusal as refusal:
            yield Mistake(where, f"column {column}: {str(refusal).rstrip('.')}")
