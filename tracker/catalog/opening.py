"""The built-in games, and how any game opens. Only the one being played has its rules imported."""

from contextlib import suppress
from importlib import import_module

from data import loader
from data.schema import Game
from saves.errors import SaveError
from saves.settings import Cells, Settings
from tracker.errors import Refusal
from tracker.rules import printed_tables, sequence
from tracker.rules.game import Rules
from tracker.state import paths
from tracker.state.common import SEAT, TURN
from tracker.state.setup import Setup
from tracker.state.table import UNKNOWN, Table

FIRST = "maria"  # the default, wherever a game is chosen


def game_ids() -> list[str]:
    return sorted(loader.built_in_ids(), key=lambda game: game != FIRST)


def rules_for(game: Game) -> Rules:
    if game.own or game.id not in loader.built_in_ids():
        from tracker.games.own import OwnRules

        return OwnRules(game)
    rules: Rules = import_module(f"tracker.games.{game.id.replace('-', '_')}").RULES
    return rules


def is_given_by_file(game: Game, place: str) -> bool:
    def printed(game: Game) -> object:
        with suppress(KeyError, ValueError):
            key, row, column = place.split("/", 2)
            return game.tables[key].rows[row][game.tables[key].columns.index(column)]
        return UNKNOWN

    return printed(game) != (UNKNOWN if game.own else printed(loader.built_in(game.id)))


def opening_table(setup: Setup, remembered: Cells | None = None) -> Table:
    """It takes its own copy of the cells typed in earlier campaigns, unless a file gives them."""
    typed = {
        paths.CELL + place: cell
        for place, cell in (remembered or {}).items()
        if not is_given_by_file(setup.game, place)
    }
    table = Table(setup, rules_for(setup.game), typed)
    for faction in setup.factions:
        for track in setup.tracks_of(faction):
            if not track.rows:
                table.values.put(table.path(faction, track.id), setup.start(faction, track))
    for seat in setup.seats:
        for faction in seat.factions:
            if faction in setup.factions:
                SEAT.set(table, faction, to=seat.id)
    TURN.set(table, to=setup.scenario.first_turn)
    table.rules.open(table)
    sequence.begin_turn(table, table.turn)
    sequence.refresh(table)
    return Table(setup, table.rules, table.state)


def remembered_cells(settings: Settings, game: Game) -> tuple[Cells, str]:
    """The cells that the user has typed before, and any reason why they cannot be had."""
    try:
        typed = settings.cells(game.id) if any(x.editable for x in game.tables.values()) else {}
    except SaveError as problem:
        return {}, str(problem)
    table, sound = Table(Setup.choose(game), rules_for(game), {}), Cells()
    for place, cell in typed.items():
        with suppress(Refusal, KeyError, ValueError):
            key, _, column = place.split("/", 2)
            sound[place] = printed_tables.read_cell(table, key, column, str(cell))
    wrong = [place for place in typed if place not in sound]
    return sound, "".join(f'{settings.path} has a cell that is not used: "{x}".' for x in wrong[:1])
