"""The two kinds of file that users write: a game of their own, and house rules for one of ours."""

import re
from collections.abc import Iterator
from copy import deepcopy
from difflib import get_close_matches
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, Field, ValidationError

from data import schema
from data.lines import reach
from data.mistakes import Mistake, Where, mistakes, parts_of, unknown
from data.schema import Amount, Game, Id, Name, Part, PrintedTable, Turn

M = TypeVar("M", bound=BaseModel)
BAND = re.compile(r"(-?\d{1,3})(?:-(\d{1,3})|(\+))?")
BUILT_IN_ONLY = {"edition", "shortcuts"}
FIELDS = {
    name
    for model in vars(schema).values()
    if isinstance(model, type) and issubclass(model, Part)
    for name in model.model_fields
}


class GameFile(Game):
    """A description in which the one scenario, and the main track, may be left to follow."""

    format: Literal[1] = 1
    turns: Turn | None = None
    players: list[Annotated[int, Field(ge=1, le=8)]] = []
    main: Id = ""
    scenarios: list[schema.Scenario] = []

    def game(self) -> Game:
        sizes = self.players or list(range(len(self.factions), min(2, len(self.factions)) - 1, -1))
        only = schema.Scenario(
            id="standard", name="Standard", last_turn=self.turns or 1, players=sizes
        )
        filled: dict[str, Any] = {
            "own": True,
            "main": self.main or self.tracks[0].id,
            "scenarios": self.scenarios or [only],
        }
        return Game(**{name: getattr(self, name) for name in Game.model_fields} | filled)


class HouseRules(Part):
    format: Literal[1] = 1
    extends: Id
    options: dict[Id, Name | int] = {}
    tables: dict[Id, dict[str, list[Amount | str]]] = {}  # whole rows, by table

    def apply(self, game: Game) -> Game:
        """A chosen option becomes the default."""
        options = []
        for option in game.options:
            first = str(self.options.get(option.id, option.choices[0]))
            options.append(
                option.model_copy(update={"choices": [*dict.fromkeys([first, *option.choices])]})
            )
        tables = {
            key: grid.model_copy(update={"rows": grid.rows | self.tables.get(key, {})})
            for key, grid in game.tables.items()
        }
        return game.model_copy(update={"options": options, "tables": tables})


def validate(model: type[M], raw: dict[str, Any]) -> tuple[M | None, list[Mistake]]:
    """Wrong keys are set aside, so that mistakes of other kinds can be found in the same pass."""
    try:
        return model.model_validate(raw), []
    except ValidationError as error:
        faults = error.errors()
    found: dict[Where, Mistake] = {}
    rest = deepcopy(raw)
    for fault in faults:
        where = reach(raw, fault["loc"])
        key = str(fault["loc"][-1])
        if fault["type"] == "missing":
            found[(*where, key)] = Mistake(where, f'it needs "{key}"')
            continue
        if fault["type"] == "extra_forbidden":
            found[where] = Mistake(
                where, "there is no such key here", FIELDS | {*model.model_fields}, key
            )
        elif fault["type"] == "string_pattern_mismatch":
            found.setdefault(
                where, Mistake(where, "an id has only small letters, digits and hyphens")
            )
        else:
            found.setdefault(
                where, Mistake(where, fault["msg"].replace("Input", "it").replace("String", "it"))
            )
        parent: Any = rest
        for step in reach(rest, where[:-1]):
            parent = parent[step]
        if isinstance(parent, dict) and reach(rest, where) == where:
            parent.pop(where[-1], None)
    whole = [
        x
        for where, x in found.items()
        if not any(o != where and o[: len(where)] == where for o in found)
    ]
    try:
        return model.model_validate(rest), whole
    except ValidationError:
        return None, whole


def own_mistakes(file: GameFile) -> Iterator[Mistake]:
    game = file.game()
    for mistake in mistakes(game):
        is_implied = mistake.where[0] == "scenarios" and not file.scenarios
        yield mistake._replace(where=mistake.where[2:]) if is_implied else mistake
    if (file.turns is None) != bool(file.scenarios):
        yield Mistake(("turns",), 'give either "turns" or "scenarios"')
    for key in BUILT_IN_ONLY & file.model_fields_set:
        yield Mistake((key,), "there is no such key here")
    tracks = {track.id: track for track in game.tracks}
    plain = [k for k, x in tracks.items() if not (x.choices or x.rows or x.secret or x.optional)]
    yield from unknown(("main",), [game.main] * (game.main in tracks), plain, "public number track")
    yield from unknown(("victory", "track"), [game.victory.track], plain, "public number track")
    yield from unknown(
        ("battle", "track"),
        [game.battle.track if game.battle else None],
        plain,
        "public number track",
    )
    last = max(scenario.last_turn for scenario in game.scenarios)
    for at, track in enumerate(game.tracks):
        holders = track.factions or [faction.id for faction in game.factions]
        if isinstance(track.start, dict) and (left := [x for x in holders if x not in track.start]):
            yield Mistake(("tracks", at, "start"), f'it gives no figure for "{left[0]}"')
        if track.derived:
            yield Mistake(("tracks", at, "derived"), "only a built-in game can derive a track")
    rolled = [key for key, grid in game.tables.items() if grid.dice] + ["battle"] * bool(
        game.battle
    )
    for at, stage in enumerate(game.stages):
        for where, step in parts_of(("stages", at), stage):
            yield from unknown(
                (*where, "procedure"), [step.procedure], rolled, "die table or battle"
            )
            if max(step.turns, default=0) > last and (file.turns or file.scenarios):
                yield Mistake((*where, "turns"), f"the game ends with turn {last}")
    for key, grid in game.tables.items():
        if grid.dice:
            yield from in_die_table(("tables", key), grid, set(tracks), plain)


def in_die_table(
    where: Where, grid: PrintedTable, tracks: set[str], plain: list[str]
) -> Iterator[Mistake]:
    for column in set(grid.columns) - tracks:
        if get_close_matches(column.lower(), tracks, cutoff=0.8):
            text = f'"{column}" is nearly the id of a track, but would change none'
            yield Mistake((*where, "columns"), text, tracks, column)
    covered = None  # the highest roll so far
    for row, cells in grid.rows.items():
        place, found = (*where, "rows", row), BAND.fullmatch(row)
        if not found or int(found[2] or found[1]) < int(found[1]):
            yield Mistake(place, 'a die table\'s row is a roll, such as "3", "4-6" or "11+"')
            return
        if int(found[1]) > grid.dice if covered is None else int(found[1]) != covered + 1:
            yield Mistake(
                place,
                f"the rows must run on: this one should start at {(covered or grid.dice - 1) + 1}",
            )
        covered = 999 if found[3] else int(found[2] or found[1])
        for column, cell in zip(grid.columns, cells, strict=False):
            if column in tracks and isinstance(cell, str) and cell != "?":
                yield Mistake(place, f'"{cell}" is not a number, and its column changes {column}')
    if covered is not None and covered < 6 * grid.dice:
        yield Mistake((*where, "rows"), f"no row covers a roll of {covered + 1}")
    yield from unknown(
        (*where, "columns"), tracks & set(grid.columns), plain, "public number track"
    )


def house_mistakes(house: HouseRules, game: Game) -> Iterator[Mistake]:
    options = {option.id: option.choices for option in game.options}
    for key, value in house.options.items():
        yield from unknown(("options", key), [key], options, "option")
        yield from unknown(
            ("options", key), [str(value)] * (key in options), options.get(key, ()), "choice"
        )
    for key, rows in house.tables.items():
        yield from unknown(("tables", key), [key], game.tables, "table")
        for row, cells in rows.items() if key in game.tables else ():
            grid, where = game.tables[key], ("tables", key, row)
            yield from unknown(where, [row], grid.rows, "row")
            if len(cells) != len(grid.columns):
                yield Mistake(where, f"it needs one cell for each of: {', '.join(grid.columns)}")
