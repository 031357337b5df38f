"""Finds where the parts of a description, each of the right shape, do not fit together."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from data.schema import Game, Scenario, Stage, Step, Track

Where = tuple[str | int, ...]
"""Keys and list positions, from the top of the file."""


class Mistake(NamedTuple):
    where: Where
    text: str
    choices: Collection[str] = ()  # what would have been right
    found: str = ""


def unknown(
    where: Where, named: Iterable[str | None], known: Collection[str], what: str
) -> Iterator[Mistake]:
    for name in named:
        if name is not None and name not in known:
            yield Mistake(where, f'there is no {what} "{name}"', known, name)


def repeated(where: Where, ids: Sequence[str]) -> Iterator[Mistake]:
    for at, each in enumerate(ids):
        if each in ids[:at]:
            yield Mistake((*where, at, "id"), f'"{each}" is used twice')


def mistakes(game: Game) -> Iterator[Mistake]:
    factions, tracks = [x.id for x in game.factions], {x.id for x in game.tracks}
    for key in ("factions", "scenarios", "options", "stages"):
        yield from repeated((key,), [each.id for each in getattr(game, key)])
    yield from repeated(("tracks",), [x.id + "".join(x.only_if.values()) for x in game.tracks])
    yield from unknown(("main",), [game.main], tracks, "track")
    for at, faction in enumerate(game.factions):
        yield from unknown(("factions", at, "main"), [faction.main], tracks, "track")
    for at, seat in enumerate(game.seats):
        yield from unknown(("seats", at, "factions"), seat.factions, factions, "faction")
    for at, scenario in enumerate(game.scenarios):
        yield from in_scenario(("scenarios", at), scenario, game)
    for at, track in enumerate(game.tracks):
        yield from in_track(("tracks", at), track, game)
    for at, stage in enumerate(game.stages):
        yield from in_stage(("stages", at), stage, game)
    for key, grid in game.tables.items():
        if not grid.rows or not grid.columns:
            yield Mistake(("tables", key), "a table needs columns and rows")
        for row, cells in grid.rows.items():
            if len(cells) != len(grid.columns):
                text = f"it has {len(cells)} cells, and the table has {len(grid.columns)} columns"
                yield Mistake(("tables", key, "rows", row), text)


def in_scenario(where: Where, scenario: Scenario, game: Game) -> Iterator[Mistake]:
    factions, tracks = [x.id for x in game.factions], {x.id: x for x in game.tracks}
    yield from unknown((*where, "factions"), scenario.factions, factions, "faction")
    yield from unknown((*where, "main"), [scenario.main], tracks, "track")
    yield from unknown((*where, "start"), scenario.start, tracks, "track")
    for key in scenario.start.keys() & tracks.keys():
        yield from unknown((*where, "start", key), scenario.start[key], factions, "faction")
        yield from in_values((*where, "start", key), scenario.start[key].values(), tracks[key])
    if scenario.first_turn > scenario.last_turn:
        yield Mistake((*where, "last_turn"), "it comes before the first turn")
    most = len(scenario.factions or factions)
    if not all(0 < count <= most for count in scenario.players):
        yield Mistake(
            (*where, "players"), f"with {most} factions, there can be 1 to {most} players"
        )
    if all(x.scenarios and scenario.id not in x.scenarios for x in game.stages):
        yield Mistake(where, "no stage is part of this scenario")


def in_values(where: Where, values: Iterable[int | str], track: Track) -> Iterator[Mistake]:
    for value in values:
        if track.choices:
            yield from unknown(where, [str(value)] * (value != 0), track.choices, "choice")
        elif isinstance(value, str):
            yield Mistake(where, f'"{value}" is not a number, and the track lists no choices')
        elif track.max is not None and value > track.max:
            yield Mistake(where, f"{value} is above the track's max of {track.max}")
        elif not track.signed and track.min is not None and value < track.min:
            yield Mistake(where, f"{value} is below the track's min of {track.min}")


def in_track(where: Where, track: Track, game: Game) -> Iterator[Mistake]:
    factions, options = [x.id for x in game.factions], {x.id: x.choices for x in game.options}
    starts = track.start if isinstance(track.start, dict) else {}
    for key, named in (("factions", track.factions), ("start", starts), ("of", track.of)):
        yield from unknown((*where, key), named, factions, "faction")
    yield from in_values(
        (*where, "start"),
        track.start.values() if isinstance(track.start, dict) else [track.start],
        track,
    )
    yield from unknown(
        (*where, "scenarios"), track.scenarios, [x.id for x in game.scenarios], "scenario"
    )
    yield from unknown((*where, "rows"), [track.rows], game.tables, "table")
    yield from unknown((*where, "only_if"), track.only_if, options, "option")
    for key in track.only_if.keys() & options.keys():
        yield from unknown((*where, "only_if"), [track.only_if[key]], options[key], "choice")


def parts_of(where: Where, stage: Stage) -> list[tuple[Where, Step]]:
    return [(where, stage), *(((*where, "steps", at), x) for at, x in enumerate(stage.steps))]


def in_stage(where: Where, stage: Stage, game: Game) -> Iterator[Mistake]:
    yield from unknown((*where, "like"), [stage.like], [x.id for x in game.stages], "stage")
    yield from repeated((*where, "steps"), [step.id for step in stage.steps])
    for place, part in parts_of(where, stage):
        yield from unknown(
            (*place, "factions"), part.factions, [x.id for x in game.factions], "faction"
        )
        yield from unknown(
            (*place, "scenarios"), part.scenarios, [x.id for x in game.scenarios], "scenario"
        )
