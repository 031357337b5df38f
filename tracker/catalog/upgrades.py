"""Bringing the description that an old campaign embeds up to this release's edition.

What is new is added, and all wording is the new. Whatever the campaign's state or its house rules
rest on is kept: every id, number, known cell and choice of option. The state is not touched, so a
new track is blank until something sets it.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import TypeVar

from data import loader
from data.schema import Game, Option, PrintedTable, Scenario, Stage, Track
from tracker.state.setup import Setup
from tracker.state.table import UNKNOWN

T = TypeVar("T")

KEPT_OF_A_TRACK = ("start", "min", "max", "signed", "of", "secret", "derived", "rows")


def upgraded_setup(setup: Setup) -> Setup:
    if setup.game.is_users or setup.game.id not in loader.built_in_ids():
        return setup
    if setup.game.edition >= loader.edition_of(setup.game.id):
        return setup
    game = upgraded_game(setup.game, loader.built_in(setup.game.id))
    defaults = {option.id: option.choices[0] for option in game.options}
    scenario = next(each for each in game.scenarios if each.id == setup.scenario.id)
    return replace(setup, game=game, scenario=scenario, options={**defaults, **setup.options})


def upgraded_game(old: Game, new: Game) -> Game:
    tables = old.tables | new.tables
    for key in old.tables.keys() & new.tables.keys():
        tables[key] = upgraded_table(old.tables[key], new.tables[key])
    merged = {
        "factions": merge(old.factions, new.factions),
        "seats": old.seats,
        "scenarios": merge(old.scenarios, new.scenarios, upgraded_scenario),
        "options": merge(old.options, new.options, upgraded_option),
        "tracks": merge(old.tracks, new.tracks, upgraded_track),
        "stages": merge(old.stages, new.stages, upgraded_stage),
        "tables": tables,
    }
    return new.model_copy(update=merged)


def identity(part: object) -> Hashable:
    """Identify a part across editions. Two tracks may share an id if their options differ."""
    if isinstance(part, Track):
        return part.id, frozenset(part.only_if.items())
    return getattr(part, "id", part)


def merge(
    old: Sequence[T],
    new: Sequence[T],
    upgraded: Callable[[T, T], T] = lambda old, new: new,
) -> list[T]:
    """Merge two lists in the new one's order. An item only in the old follows what it followed."""
    merged = list(new)
    after = 0
    for each in old:
        identities = [identity(other) for other in merged]
        if identity(each) in identities:
            after = identities.index(identity(each))
            merged[after] = upgraded(each, merged[after])
        else:
            merged.insert(after, each)
        after += 1
    return merged


def union(old: Sequence[T], new: Sequence[T]) -> list[T]:
    return list(dict.fromkeys([*old, *new]))


def widened(old: Sequence[str], new: Sequence[str]) -> list[str]:
    """Join two lists of ids, where an empty list stands for every id."""
    return union(old, new) if old and new else []


def upgraded_scenario(old: Scenario, new: Scenario) -> Scenario:
    """Take the new wording, and keep the set-up that the campaign was started with."""
    return old.model_copy(update={"name": new.name, "about": new.about})


def upgraded_option(old: Option, new: Option) -> Option:
    return new.model_copy(update={"choices": union(old.choices, new.choices)})


def upgraded_track(old: Track, new: Track) -> Track:
    kept = {name: getattr(old, name) for name in KEPT_OF_A_TRACK}
    kept["choices"] = union(old.choices, new.choices)
    kept["factions"] = widened(old.factions, new.factions)
    kept["scenarios"] = widened(old.scenarios, new.scenarios)
    return new.model_copy(update=kept)


def upgraded_stage(old: Stage, new: Stage) -> Stage:
    return new.model_copy(update={"steps": merge(old.steps, new.steps)})


def upgraded_table(old: PrintedTable, new: PrintedTable) -> PrintedTable:
    def best_cell(row: str, column: str) -> int | str:
        kept = old.cell(row, column)
        if new.editions and not old.editions:
            first_edition = next(iter(new.editions))
            if kept == new.cell_in_edition(first_edition, row, column):
                return UNKNOWN  # it came with the game, and may not hold for this campaign's board
        return new.cell(row, column) if kept == UNKNOWN else kept

    columns = merge(old.columns, new.columns)
    rows = merge(list(old.rows), list(new.rows))
    cells = {row: [best_cell(row, column) for column in columns] for row in rows}
    return new.model_copy(update={"columns": columns, "rows": cells})
