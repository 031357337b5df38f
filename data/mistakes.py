"""Finds where the parts of a description, each of the right shape, do not fit together."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from data.part import TABLE
from data.schema import Game, PrintedTable, Scenario, Stage, Step, Track

Where = tuple[str | int, ...]
"""Keys and list positions, from the top of the file."""


class Mistake(NamedTuple):
    where: Where
    text: str
    choices: Collection[str] = ()  # what would have been right
    found: str = ""
    is_new_in_format_3: bool = False  # a file of an earlier format still plays, with a warning


class Parts:
    """A game's parts by id."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.factions = {faction.id: faction for faction in game.factions}
        self.scenarios = {scenario.id: scenario for scenario in game.scenarios}
        self.options = {option.id: option for option in game.options}
        self.tracks = {track.id: track for track in game.tracks}
        self.stages = {stage.id: stage for stage in game.stages}
        self.tables = game.tables


def unknown(
    where: Where, named: Iterable[str | None], known: Collection[str], what: str
) -> Iterator[Mistake]:
    for name in named:
        if name is not None and name not in known:
            yield Mistake(where, f'there is no {what} "{name[:80]}"', known, name)


def repeated(where: Where, ids: Sequence[str]) -> Iterator[Mistake]:
    seen = set()
    for position, each in enumerate(ids):
        if each in seen:
            yield Mistake((*where, position, "id"), f'"{each}" is used twice')
        seen.add(each)


def mistakes(game: Game) -> Iterator[Mistake]:
    parts = Parts(game)
    for key in ("factions", "scenarios", "options", "stages"):
        yield from repeated((key,), [each.id for each in getattr(game, key)])
    # Two tracks may share an id if they belong to different options.
    variants = [track.id + "".join(track.only_if.values()) for track in game.tracks]
    yield from repeated(("tracks",), variants)
    yield from unknown(("main",), [game.main], parts.tracks, "track")
    for position, faction in enumerate(game.factions):
        yield from unknown(("factions", position, "main"), [faction.main], parts.tracks, "track")
    for position, seat in enumerate(game.seats):
        where = ("seats", position, "factions")
        yield from unknown(where, seat.factions, parts.factions, "faction")
    for position, scenario in enumerate(game.scenarios):
        yield from in_scenario(("scenarios", position), scenario, parts)
    yield from scenarios_without_stages(game)
    for position, track in enumerate(game.tracks):
        yield from in_track(("tracks", position), track, parts)
    for position, stage in enumerate(game.stages):
        yield from in_stage(("stages", position), stage, parts)
    for key, printed in game.tables.items():
        if key not in game.listed:
            yield from in_table(("tables", key), printed)


def in_scenario(where: Where, scenario: Scenario, parts: Parts) -> Iterator[Mistake]:
    yield from unknown((*where, "factions"), scenario.factions, parts.factions, "faction")
    yield from unknown((*where, "main"), [scenario.main], parts.tracks, "track")
    yield from unknown((*where, "start"), scenario.start, parts.tracks, "track")
    for track, starts in scenario.start.items():
        if track in parts.tracks:
            yield from in_starts((*where, "start", track), starts, parts.tracks[track], parts)
    if scenario.first_turn > scenario.last_turn:
        yield Mistake((*where, "last_turn"), "it comes before the first turn")
    most = len(scenario.factions or parts.factions)
    if not all(0 < count <= most for count in scenario.players):
        text = f"with {most} factions, there can be 1 to {most} players"
        yield Mistake((*where, "players"), text)


def in_starts(
    where: Where, starts: int | str | dict[str, int | str], track: Track, parts: Parts
) -> Iterator[Mistake]:
    if not isinstance(starts, dict):
        starts = dict.fromkeys(track.factions or parts.factions, starts)
    holders = [*parts.factions, TABLE] if track.table else parts.factions
    yield from unknown(where, starts, holders, "faction")
    yield from islice(in_values(where, starts, track), 1)
    if track.table and len(set(starts.values())) > 1:
        yield Mistake(where, "a track of the table takes one value here")


def scenarios_without_stages(game: Game) -> Iterator[Mistake]:
    if any(not stage.scenarios for stage in game.stages):
        return  # that stage is part of every scenario
    staged = {scenario for stage in game.stages for scenario in stage.scenarios}
    for position, scenario in enumerate(game.scenarios):
        if scenario.id not in staged:
            yield Mistake(("scenarios", position), "no stage is part of this scenario")


def in_values(where: Where, values: Mapping[str, int | str], track: Track) -> Iterator[Mistake]:
    """Find the values, given by faction, that the track cannot hold."""
    for faction, value in values.items():
        lowest = track.lowest(faction)
        highest = track.highest(faction)
        if track.choices:
            if value != 0:  # 0 stands for the first choice
                yield from unknown(where, [str(value)], track.choices, "choice")
        elif isinstance(value, str):
            if not track.rows:  # or else it names a column, which `in_starts_by_row` checks
                yield Mistake(where, f'"{value}" is not a number, and the track lists no choices')
        elif highest is not None and value > highest:
            yield Mistake(where, f"{value} is above the track's max of {highest}")
            return
        elif lowest is not None and value < lowest:
            yield Mistake(where, f"{value} is below the track's min of {lowest}")
            return


def in_track(where: Where, track: Track, parts: Parts) -> Iterator[Mistake]:
    yield from unknown((*where, "factions"), track.factions, parts.factions, "faction")
    if isinstance(track.start, dict):
        yield from unknown((*where, "start"), track.start, parts.factions, "faction")
        yield from in_values((*where, "start"), track.start, track)
    elif not track.sum:
        starts = dict.fromkeys(track.factions or parts.factions, track.start)
        yield from in_values((*where, "start"), starts, track)
    yield from unknown((*where, "of"), track.of, parts.factions, "faction")
    yield from unknown((*where, "scenarios"), track.scenarios, parts.scenarios, "scenario")
    yield from unknown((*where, "rows"), [track.rows], parts.tables, "table")
    yield from unknown((*where, "in_force"), track.in_force, track.choices, "choice")
    yield from in_options((*where, "only_if"), track.only_if, parts)


def in_options(where: Where, needed: dict[str, str], parts: Parts) -> Iterator[Mistake]:
    yield from unknown(where, needed, parts.options, "option")
    for option, choice in needed.items():
        if option in parts.options:
            yield from unknown(where, [choice], parts.options[option].choices, "choice")


def stage_and_steps(where: Where, stage: Stage) -> Iterator[tuple[Where, Step]]:
    yield where, stage
    for position, step in enumerate(stage.steps):
        yield (*where, "steps", position), step


def in_stage(where: Where, stage: Stage, parts: Parts) -> Iterator[Mistake]:
    yield from unknown((*where, "like"), [stage.like], parts.stages, "stage")
    yield from repeated((*where, "steps"), [step.id for step in stage.steps])
    for place, step in stage_and_steps(where, stage):
        yield from unknown((*place, "factions"), step.factions, parts.factions, "faction")
        yield from unknown((*place, "scenarios"), step.scenarios, parts.scenarios, "scenario")


def in_table(where: Where, printed: PrintedTable) -> Iterator[Mistake]:
    if not printed.rows or not printed.columns:
        yield Mistake(where, "a table needs columns and rows")
        return
    widths = {len(cells) for cells in printed.rows.values()}
    if len(printed.rows) > 1 and len(widths) == 1 and len(printed.columns) not in widths:
        text = f"it names {len(printed.columns)}, and every row has values for {widths.pop()}"
        yield Mistake((*where, "columns"), text)
        return
    for row, cells in printed.rows.items():
        if len(cells) != len(printed.columns):
            text = f"it has {len(cells)} values, and the table has {len(printed.columns)} columns"
            yield Mistake((*where, "rows", row), text)
