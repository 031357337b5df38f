"""The games on offer. Only the one being played has its rules imported."""

from importlib import import_module

from data import loader
from data.schema import Game
from saves.errors import SaveError
from saves.settings import Cells, Settings
from tracker import paths, sequence, words
from tracker.rules import Rules
from tracker.setup import Setup
from tracker.table import Table


def game_ids() -> list[str]:
    return list(loader.built_in_ids())


def find_game(typed: str) -> Game:
    return loader.built_in(words.pick(typed, game_ids(), "game"))


def rules_for(game: Game) -> Rules:
    if game.id not in loader.built_in_ids():
        return Rules()
    rules: Rules = import_module(f"tracker.games.{game.id.replace('-', '_')}").RULES
    return rules


def opening_table(setup: Setup, remembered: Cells | None = None) -> Table:
    """It takes its own copy of the cells that the user has typed in earlier campaigns."""
    typed = {paths.CELL + place: cell for place, cell in (remembered or {}).items()}
    table = Table(setup, rules_for(setup.game), typed)
    for faction in setup.factions:
        for track in setup.tracks_of(faction):
            if not track.rows:
                table.put(table.path(faction, track.id), setup.start(faction, track))
    for seat in setup.seats:
        for faction in seat.factions:
            if faction in setup.factions:
                table.put(paths.SEAT + faction, seat.id)
    table.put(paths.TURN, setup.scenario.first_turn)
    table.rules.open(table)
    sequence.begin_turn(table, table.turn)
    sequence.refresh(table)
    return Table(setup, table.rules, table.state)


def remembered_cells(settings: Settings, game: Game) -> tuple[Cells, str]:
    """The cells that the user has typed before, and any reason why they cannot be had."""
    try:
        cells = settings.cells(game.id) if any(x.editable for x in game.tables.values()) else {}
    except SaveError as problem:
        return {}, str(problem)
    return cells, ""
