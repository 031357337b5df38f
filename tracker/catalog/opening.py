"""Finding a game's rules, and setting up its opening state. Rules are imported on demand."""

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
from tracker.state.common import NAMED_FROM_START, SEAT, TURN
from tracker.state.setup import Setup
from tracker.state.table import UNKNOWN, Table

FIRST = "maria"  # the default, wherever a game is chosen


def game_ids() -> list[str]:
    return sorted(loader.built_in_ids(), key=lambda game: game != FIRST)


def rules_for(game: Game) -> Rules:
    if game.armies:
        from tracker.games.own.armies.rules import RulesWithArmies

        return RulesWithArmies(game, game.armies)
    if game.own or game.id not in loader.built_in_ids():
        from tracker.games.own.rules import OwnRules

        return OwnRules(game)
    rules: Rules = import_module(f"tracker.games.{game.id.replace('-', '_')}").RULES
    return rules


def is_given_by_file(game: Game, place: str) -> bool:
    """Check whether a user's game file supplies the value at TABLE/ROW/COLUMN, or changes it."""
    key, row, column = place.split("/", 2)
    built_in = None if game.is_users else loader.built_in(game.id).tables[key]
    without_file = built_in.cell(row, column) if built_in else UNKNOWN
    return game.tables[key].cell(row, column) != without_file


def chosen_edition(setup: Setup) -> str:
    """Return the edition of the board that a new campaign is set up for, if there are several."""
    return setup.options.get(rules_for(setup.game).edition_option, "")


def opening_table(setup: Setup, remembered: Cells | None = None) -> Table:
    """Set a game up, with the chart values typed earlier unless a game file gives them."""
    typed = {
        paths.CELL + place: cell
        for place, cell in (remembered or {}).items()
        if not is_given_by_file(setup.game, place)
    }
    rules = rules_for(setup.game)
    if edition := chosen_edition(setup):
        typed[paths.CELL + "/".join(rules.edition_place)] = edition
    table = Table(setup, rules, typed)
    for faction in setup.holders:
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
    for register in rules.registers:
        NAMED_FROM_START.set(table, register.id, to=True)
    return Table(setup, table.rules, table.state)


def is_of_another_edition(game: Game, edition: str, place: str, cell: int | str) -> bool:
    """Check whether a value is what another edition of the board prints there, and not this."""
    key, _, row_and_column = place.partition("/")
    row, _, column = row_and_column.partition("/")
    if not edition or key not in game.tables:
        return False
    printed = game.tables[key]
    having = [
        each for each in printed.editions if printed.cell_in_edition(each, row, column) == cell
    ]
    return bool(having) and edition not in having


def remembered_cells(settings: Settings, game: Game, edition: str = "") -> tuple[Cells, str]:
    """Return the chart values that the user has typed, and a warning if any is unusable.

    Those typed before any edition was named serve for each edition that they may belong to.
    """
    if not any(printed.editable for printed in game.tables.values()):
        return {}, ""
    try:
        typed = {
            place: cell
            for place, cell in settings.cells(game.settings_key).items()
            if not is_of_another_edition(game, edition, place, cell)
        }
        if edition:
            typed |= settings.cells(game.settings_key, edition)
    except SaveError as problem:
        return {}, str(problem)
    table = Table(Setup.choose(game), rules_for(game), {})
    typed.pop("/".join(table.rules.edition_place), None)  # each campaign has its own
    sound: Cells = {}
    for place, cell in typed.items():
        with suppress(Refusal, KeyError, ValueError):
            key, row, column = place.split("/", 2)
            sound[place] = printed_tables.read_cell(table, key, column, str(cell))
            printed_tables.learn(table, key, row, column, sound[place])  # a later one may name it
    unsound = [place for place in typed if place not in sound]
    if not unsound:
        return sound, ""
    return sound, f'{settings.path} has a chart value that is not used: "{unsound[0]}".'
