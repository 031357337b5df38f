"""The two kinds of file that users write: a game of their own, and house rules for one of ours."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import Annotated, Any, Literal

from pydantic import Field

from data.mistakes import Mistake, Where, mistakes, stage_and_steps, unknown
from data.schema import Amount, Game, Id, Name, Part, PrintedTable, Scenario, Track, Turn

BAND = re.compile(r"(?P<low>-?\d{1,3})(?:-(?P<high>\d{1,3})|(?P<or_more>\+))?")
HIGHEST_ROLL = 999
MOST_COLUMNS_COMPARED = 20  # of one table, with the ids of the tracks
BUILT_IN_ONLY = {"edition", "shortcuts", "groups", "checklist", "hints"}
PLAIN_TRACK = "public number track"


class GameFile(Game):
    """A description in which the one scenario, and the main track, may be left out."""

    format: Literal[1] = 1
    turns: Turn | None = None
    players: list[Annotated[int, Field(ge=1, le=8)]] = []
    main: Id = ""
    scenarios: list[Scenario] = []

    def game(self) -> Game:
        fields: dict[str, Any] = {name: getattr(self, name) for name in Game.model_fields}
        fields["own"] = True
        fields["main"] = self.main or self.tracks[0].id
        fields["scenarios"] = self.scenarios or [self._standard_scenario()]
        return Game(**fields)

    def _standard_scenario(self) -> Scenario:
        most = len(self.factions)
        fewest = min(2, most)
        players = self.players or list(range(most, fewest - 1, -1))
        return Scenario(id="standard", name="Standard", last_turn=self.turns or 1, players=players)


class HouseRules(Part):
    format: Literal[1] = 1
    extends: Id
    options: dict[Id, Name | Amount] = {}
    tables: dict[Id, dict[str, list[Amount | str]]] = {}  # whole rows, by table

    def apply(self, game: Game) -> Game:
        """A chosen option becomes the default."""
        options = []
        for option in game.options:
            default = str(self.options.get(option.id, option.choices[0]))
            others = [choice for choice in option.choices if choice != default]
            options.append(option.model_copy(update={"choices": [default, *others]}))
        tables = {}
        for key, printed in game.tables.items():
            rows = printed.rows | self.tables.get(key, {})
            tables[key] = printed.model_copy(update={"rows": rows})
        return game.model_copy(update={"options": options, "tables": tables})


def is_plain(track: Track) -> bool:
    """Whether it always holds one number that everyone can see."""
    return not (track.choices or track.rows or track.secret or track.optional)


def own_mistakes(file: GameFile) -> Iterator[Mistake]:
    game = file.game()
    for mistake in mistakes(game):
        if mistake.where[0] == "scenarios" and not file.scenarios:
            # The standard scenario's keys stand at the top of the file.
            yield mistake._replace(where=mistake.where[2:])
        else:
            yield mistake
    if bool(file.turns) == bool(file.scenarios):
        yield Mistake(("turns",), 'give either "turns" or "scenarios"')
    for key in BUILT_IN_ONLY & file.model_fields_set:
        yield Mistake((key,), "there is no such key here")
    tracks = {track.id: track for track in game.tracks}
    plain = [key for key, track in tracks.items() if is_plain(track)]
    if game.main in tracks:
        yield from unknown(("main",), [game.main], plain, PLAIN_TRACK)
    yield from unknown(("victory", "track"), [game.victory.track], plain, PLAIN_TRACK)
    if game.battle:
        yield from unknown(("battle", "track"), [game.battle.track], plain, PLAIN_TRACK)
    yield from in_tracks(game)
    yield from in_steps(game, has_last_turn=bool(file.turns or file.scenarios))
    for key, printed in game.tables.items():
        if printed.dice:
            yield from in_die_columns(("tables", key, "columns"), printed, tracks, plain)
            yield from in_die_rows(("tables", key, "rows"), printed, tracks)


def in_tracks(game: Game) -> Iterator[Mistake]:
    for position, track in enumerate(game.tracks):
        if isinstance(track.start, dict):
            holders = track.factions or [faction.id for faction in game.factions]
            if left_out := [faction for faction in holders if faction not in track.start]:
                text = f'it gives no figure for "{left_out[0]}"'
                yield Mistake(("tracks", position, "start"), text)
        if track.derived:
            text = "only a built-in game can derive a track"
            yield Mistake(("tracks", position, "derived"), text)


def in_steps(game: Game, has_last_turn: bool) -> Iterator[Mistake]:
    last_turn = max(scenario.last_turn for scenario in game.scenarios)
    procedures = dict.fromkeys(key for key, printed in game.tables.items() if printed.dice)
    if game.battle:
        procedures["battle"] = None
    for position, stage in enumerate(game.stages):
        for where, step in stage_and_steps(("stages", position), stage):
            place = (*where, "procedure")
            yield from unknown(place, [step.procedure], procedures, "die table or battle")
            yield from unknown((*where, "also"), step.also, procedures, "die table or battle")
            if has_last_turn and max(step.turns, default=0) > last_turn:
                yield Mistake((*where, "turns"), f"the game ends with turn {last_turn}")


def in_die_columns(
    where: Where, printed: PrintedTable, tracks: Collection[str], plain: list[str]
) -> Iterator[Mistake]:
    changed = [column for column in printed.columns if column in tracks]
    yield from unknown(where, changed, plain, PLAIN_TRACK)
    others = [column for column in printed.columns if column not in tracks]
    for column in others[:MOST_COLUMNS_COMPARED]:
        if get_close_matches(column.lower(), tracks, cutoff=0.8):
            text = f'"{column}" is nearly the id of a track, but would change none'
            yield Mistake(where, text, tracks, column)


def rolls_of(row: str) -> range:
    """The rolls that a die table's row stands for: none, if its heading names no roll."""
    band = BAND.fullmatch(row)
    if not band:
        return range(0)
    high = HIGHEST_ROLL if band["or_more"] else int(band["high"] or band["low"])
    return range(int(band["low"]), high + 1)


def in_die_rows(where: Where, printed: PrintedTable, tracks: Collection[str]) -> Iterator[Mistake]:
    next_roll = printed.dice
    for position, (row, cells) in enumerate(printed.rows.items()):
        place = (*where, row)
        rolls = rolls_of(row)
        if not rolls:
            yield Mistake(place, 'a die table\'s row is a roll, such as "3", "4-6" or "11+"')
            return
        # A modifier can take a roll below what the dice show, so the first row may start lower.
        may_start_lower = position == 0
        if rolls.start > next_roll or (rolls.start < next_roll and not may_start_lower):
            yield Mistake(place, f"the rows must run on: this one should start at {next_roll}")
        next_roll = rolls.stop
        for column, cell in zip(printed.columns, cells, strict=False):
            if column in tracks and isinstance(cell, str) and cell != "?":
                text = f'"{cell[:80]}" is not a number, and its column changes {column}'
                yield Mistake(place, text)
    if printed.rows and next_roll <= 6 * printed.dice:
        yield Mistake(where, f"no row covers a roll of {next_roll}")


def is_added_row(printed: PrintedTable, row: str, cells: list[int | str]) -> bool:
    """Players may add to a table of names. A name that it has already means a mistyped row."""
    if not printed.editable or printed.columns[0] != "Name" or not cells:
        return False
    names = [known[0] for known in printed.rows.values()]
    return bool(re.fullmatch(r"[^\W_]+(-[^\W_]+)*", row)) and cells[0] not in (*names, "", "?")


def house_mistakes(house: HouseRules, game: Game) -> Iterator[Mistake]:
    options = {option.id: option.choices for option in game.options}
    for key, value in house.options.items():
        if key in options:
            yield from unknown(("options", key), [str(value)], options[key], "choice")
        else:
            yield from unknown(("options", key), [key], options, "option")
    for key, rows in house.tables.items():
        if key not in game.tables:
            yield from unknown(("tables", key), [key], game.tables, "table")
            continue
        printed = game.tables[key]
        for row, cells in rows.items():
            where = ("tables", key, row)
            if not is_added_row(printed, row, cells):
                yield from unknown(where, [row], printed.rows, "row")
            if len(cells) != len(printed.columns):
                yield Mistake(where, f"it needs one cell for each of: {', '.join(printed.columns)}")
