"""A user's file with a game of their own, and the mistakes that only such a file can have."""

from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from data import bands
from data.format.action_mistakes import action_warnings
from data.format.actions import Action
from data.format.army_mistakes import army_mistakes
from data.format.army_parts import with_armies
from data.format.effect_mistakes import effect_warnings
from data.format.named import Listed, WithCommand
from data.format.named_mistakes import forgotten_numbers, named_mistakes
from data.mistakes import Mistake, Parts, Where, in_values, mistakes, stage_and_steps, unknown
from data.part import PLAY_KEY, FileFormat, Id, Turn, Value, as_list
from data.rule_mistakes import rule_mistakes
from data.rule_parts import DRAWN, Term
from data.schema import Game, PrintedTable, Scenario, SearchWords, Stage, Track
from data.track_mistakes import NO_PLAIN_NUMBER, in_bands, unfit
from data.warnings import warnings

MOST_PLAYERS = 8
MOST_COLUMNS_COMPARED = 20  # of one table, with the ids of the tracks
BUILT_IN_ONLY = {"shipped", "shortcuts", "groups", "checklist", "hints"}
TABLES_SHEET = "Table"
BORROWED = ("goes", "when")  # by a stage that is like another
COMMON_COMMANDS = ("cells", "private", "player", "option", "dismiss", "end")

PlayerCount = Annotated[int, Field(ge=1, le=MOST_PLAYERS)]


class GameFile(Game):
    """A description in which the one scenario, and the main track, may be left out."""

    format: FileFormat = 1
    turns: Turn | None = None
    players: Annotated[list[PlayerCount], BeforeValidator(as_list)] = []
    main: Id = ""
    scenarios: list[Scenario] = []

    def game(self) -> Game:
        fields: dict[str, Any] = {name: getattr(self, name) for name in Game.model_fields}
        of_factions = [track for track in self.tracks if not track.table]
        fields["own"] = True
        fields["main"] = self.main or (of_factions or self.tracks)[0].id
        fields["scenarios"] = self.scenarios or [self._standard_scenario()]
        fields["tracks"] = [completed(track) for track in self.tracks]
        fields["stages"] = [self._with_borrowed(stage) for stage in self.stages]
        fields["tables"] = {
            key: open_if_lacking(in_rising_order(each)) for key, each in self.tables.items()
        }
        fields["tables"] |= {key: table_of(each) for key, each in self.listed.items()}
        keyed: dict[str, Action | WithCommand] = {**self.actions, **self.listed, **self.relations}
        fields["shortcuts"] = {name: each.key for name, each in keyed.items() if each.key}
        fields["search"] = self._search_words()
        if self.has_passes:
            fields["shortcuts"]["play"] = PLAY_KEY
        return with_armies(Game(**fields))

    def _with_borrowed(self, stage: Stage) -> Stage:
        pattern = next((each for each in self.stages if each.id == stage.like), None)
        if self.format < 3 or pattern is None or not pattern.steps:
            return stage
        lacking = [key for key in BORROWED if key not in stage.model_fields_set]
        return stage.model_copy(update={key: getattr(pattern, key) for key in lacking})

    def _search_words(self) -> SearchWords:
        forms = dict(self.search.forms)
        for key, action in self.actions.items():
            if action.words:
                forms[key] = [*action.words, *forms.get(key, ())]
        return self.search.model_copy(update={"forms": forms})

    def _standard_scenario(self) -> Scenario:
        most = min(len(self.factions), MOST_PLAYERS)
        fewest = min(2, most)
        players = self.players or list(range(most, fewest - 1, -1))
        return Scenario(id="standard", name="Standard", last_turn=self.turns or 1, players=players)


def completed(track: Track) -> Track:
    """Fill in what follows from a track's other keys."""
    implied: dict[str, object] = {}
    if track.formula is not None and not track.sum:
        implied["sum"] = [Term(formula=track.formula)]
    if track.sum or track.formula is not None:
        implied["derived"] = True
        if track.rows and "sheet" not in track.model_fields_set:
            implied["sheet"] = track.name  # or its rows would mingle with those of its source
    if track.table and "sheet" not in track.model_fields_set:
        implied["sheet"] = TABLES_SHEET
    return track.model_copy(update=implied)


def in_rising_order(printed: PrintedTable) -> PrintedTable:
    """Sort rows that are numbers or ranges, since an editor may have sorted them as text."""
    if not all(map(bands.numbers_in, printed.rows)):
        return printed
    rows = sorted(printed.rows.items(), key=lambda row: bands.numbers_in(row[0]).start)
    return printed.model_copy(update={"rows": dict(rows)})


def open_if_lacking(printed: PrintedTable) -> PrintedTable:
    """Let players fill in a table that lacks some values, so that each is asked for only once."""
    is_lacking = any("?" in cells for cells in printed.rows.values())
    return printed.model_copy(update={"editable": True}) if is_lacking else printed


def table_of(listed: Listed) -> PrintedTable:
    """Make the table of a register's or a deck's names and facts, to which players can add."""
    columns = ["Name", *listed.facts]
    return PrintedTable(name=listed.name, editable=True, columns=columns, rows=listed.rows)


def placed_in(file: GameFile, found: Iterable[Mistake]) -> Iterator[Mistake]:
    """Move the standard scenario's mistakes to the top of the file, where its keys are."""
    for mistake in found:
        if mistake.where[0] == "scenarios" and not file.scenarios:
            yield mistake._replace(where=mistake.where[2:])
        else:
            yield mistake


def own_warnings(file: GameFile) -> Iterator[Mistake]:
    game = file.game()
    yield from placed_in(file, warnings(game))
    yield from action_warnings(game)
    yield from forgotten_numbers(game)
    yield from effect_warnings((), file)
    for position, stage in enumerate(game.stages):
        for where, step in stage_and_steps(("stages", position), stage):
            if file.format >= 3 and step.order == DRAWN and not game.is_drawn(step):
                text = 'this goes by the track "drawn". For a blind draw, give that another id'
                yield Mistake((*where, "order"), text)


def own_mistakes(file: GameFile) -> Iterator[Mistake]:
    game = file.game()
    parts = Parts(game)
    yield from placed_in(file, mistakes(game))
    yield from rule_mistakes(game)
    yield from army_mistakes(game, file.tracks)
    yield from named_mistakes(game)
    if bool(file.turns) == bool(file.scenarios):
        yield Mistake(("turns",), 'give either "turns" or "scenarios"')
    for key in BUILT_IN_ONLY & file.model_fields_set:
        yield Mistake((key,), "there is no such key here")
    if all(track.table for track in game.tracks):
        yield Mistake(("tracks", 0), "the factions need a track too, if only for their score")
    else:
        yield from unfit(("main",), game.main, parts, *NO_PLAIN_NUMBER, "table")
    yield from unfit(("victory", "track"), game.victory.track, parts, *NO_PLAIN_NUMBER, "table")
    yield from in_tracks(game)
    yield from in_steps(game)
    yield from in_search_words(game)
    if file.turns or file.scenarios:
        yield from turns_after_the_end(game)
    for key, printed in game.tables.items():
        if printed.dice:
            yield from in_die_rows(("tables", key, "rows"), printed)
    for key, printed in game.die_tables.items():
        yield from in_die_columns(("tables", key, "columns"), printed, parts)
        yield from in_die_cells(("tables", key, "rows"), printed, parts)


def in_tracks(game: Game) -> Iterator[Mistake]:
    for position, track in enumerate(game.tracks):
        if isinstance(track.start, dict) and not track.table:
            holders = track.factions or [faction.id for faction in game.factions]
            if left_out := [faction for faction in holders if faction not in track.start]:
                text = f"it gives no figure for {', '.join(left_out)}"
                yield Mistake(("tracks", position, "start"), text)
        if track.rows in game.tables and track.rows:
            yield from in_starts_by_row(("tracks", position, "start"), track.start, track, game)
            for index, scenario in enumerate(game.scenarios):
                where = ("scenarios", index, "start", track.id)
                yield from in_starts_by_row(where, scenario.start.get(track.id, 0), track, game)
        if track.derived and not track.sum:
            yield Mistake(
                ("tracks", position, "derived"), 'to derive a track, give "sum" or "formula"'
            )


def in_starts_by_row(
    where: Where, starts: Value | dict[str, Value], track: Track, game: Game
) -> Iterator[Mistake]:
    """Check the columns from which a track that is kept by place takes its starting values."""
    printed = game.tables[track.rows or ""]
    for faction, column in (starts if isinstance(starts, dict) else {"": starts}).items():
        if isinstance(column, int):
            if column:
                text = f'a track with rows starts from a column of "{track.rows}": give its name'
                yield Mistake(where, text, is_new_in_format_3=True)
        elif column not in printed.columns:
            yield from unknown(where, [column], printed.columns, "column")
        else:
            for row in printed.rows:
                place = ("tables", track.rows or "", "rows", row)
                cell = printed.cell(row, column)
                if isinstance(cell, str):
                    yield Mistake(place, f'"{cell[:80]}" is no number for {track.id} to start at')
                else:
                    yield from in_values(place, {faction: cell}, track)


def in_steps(game: Game) -> Iterator[Mistake]:
    of_the_tracker = [*COMMON_COMMANDS, *game.go_commands]
    if game.listed:
        of_the_tracker += ["verify", "rename", "locate"]
    for position, stage in enumerate(game.stages):
        for where, step in stage_and_steps(("stages", position), stage):
            for key, named in (("procedure", [step.procedure]), ("also", step.also)):
                if "order" in named and "order" not in (*of_the_tracker, *game.forms):
                    yield Mistake((*where, key), '"order" needs a step with goes = "in-turn"')
                    continue
                own = [each for each in named if each not in of_the_tracker]
                yield from unknown((*where, key), own, game.forms, "action, die table or battle")


def in_search_words(game: Game) -> Iterator[Mistake]:
    for key in game.search.forms:
        yield from unknown(
            ("search", "forms", key), [key], game.forms, "action, die table or battle"
        )
    tracks = [track.id for track in game.tracks]
    for key in game.search.tracks:
        yield from unknown(("search", "tracks", key), [key], tracks, "track")


def turns_after_the_end(game: Game) -> Iterator[Mistake]:
    last_turn = max(scenario.last_turn for scenario in game.scenarios)
    named: dict[Where, Collection[int | str]] = {}
    for position, stage in enumerate(game.stages):
        named |= {where: step.turns for where, step in stage_and_steps(("stages", position), stage)}
    named |= {("factions", position): each.turns for position, each in enumerate(game.factions)}
    named |= {("wins", position): win.turns for position, win in enumerate(game.wins)}
    for where, turns in named.items():
        if any(bands.numbers_in(each).start > last_turn for each in turns):
            yield Mistake((*where, "turns"), f"the game ends with turn {last_turn}")


def in_die_columns(where: Where, printed: PrintedTable, parts: Parts) -> Iterator[Mistake]:
    others = []
    for column in printed.columns:
        if column in parts.tracks:
            yield from unfit(where, column, parts, "rows", "secret", "optional", "sum")
        else:
            others.append(column)
    for column in others[:MOST_COLUMNS_COMPARED]:
        if get_close_matches(column.lower(), parts.tracks, cutoff=0.8):
            text = f'"{column}" is nearly the id of a track, but would change none'
            yield Mistake(where, text, parts.tracks, column)


def in_die_rows(where: Where, printed: PrintedTable) -> Iterator[Mistake]:
    """Find rolls that have no row. The first may start below the dice, to allow for modifiers."""
    count, faces = printed.handful
    yield from in_bands(where, printed, "a die table's row is a roll", start=count * faces[0])
    rolls = [bands.numbers_in(row) for row in printed.rows]
    if rolls and all(rolls) and rolls[-1].stop <= count * faces[-1]:
        yield Mistake(where, f"no row covers a roll of {rolls[-1].stop}")


def in_die_cells(where: Where, printed: PrintedTable, parts: Parts) -> Iterator[Mistake]:
    for row, cells in printed.rows.items():
        for column, cell in zip(printed.columns, cells, strict=False):
            track = parts.tracks.get(column)
            if track is None or cell == "?":
                continue
            if track.choices:
                yield from unknown((*where, row), [str(cell) or None], track.choices, "choice")
            elif isinstance(cell, str):
                text = f'"{cell[:80]}" is not a number, and its column changes {column}'
                yield Mistake((*where, row), text)
