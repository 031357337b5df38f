"""Running a procedure without a campaign."""

from collections.abc import Mapping

from saves.settings import Settings
from tracker.catalog import opening
from tracker.catalog.game_catalog import GameCatalog
from tracker.commands import language
from tracker.commands.language import Call
from tracker.rules import printed_tables
from tracker.rules.dice import new_seed
from tracker.rules.game import rules_of
from tracker.rules.procedure import pick_procedure
from tracker.state.setup import Setup
from tracker.state.table import Table


def bare_table(
    game: str, options: Mapping[str, str] | None = None, seed: int | None = None
) -> Table:
    """Set a game up on a table that is never saved."""
    seed = new_seed() if seed is None else seed
    catalog = GameCatalog()
    found = catalog.find(game)
    setup = Setup.choose(found, options=options, seed=seed)
    remembered, notice = opening.remembered_cells(Settings(), found, opening.chosen_edition(setup))
    table = opening.opening_table(setup, remembered)
    table.standalone = True
    for warning in (notice, *catalog.warnings()):
        if warning:
            table.warn(warning)
    return table


def edition_in_use(game: str) -> dict[str, str]:
    """Give as an option the edition of the board for which the user has typed the most."""
    found = GameCatalog().find(game)
    key = opening.rules_for(found).edition_option
    return {
        option.id: max(option.choices, key=lambda edition: len(Settings().cells(found.id, edition)))
        for option in found.options
        if option.id == key
    }


def read_call(table: Table, name: str, pairs: str) -> Call:
    what = f"{table.setup.game.name} command"
    procedure = pick_procedure(name, rules_of(table).procedures, what)
    language.require_offered(procedure, table)
    return Call(procedure, language.parse_pairs(pairs, procedure, table))


def remember(table: Table) -> None:
    """Store the chart values that were typed on such a table."""
    if typed := printed_tables.changed(table.values.effects()):
        game = table.setup.game
        Settings().remember(game.settings_key, typed, table.board_edition)
        table.remembered, _ = opening.remembered_cells(Settings(), game, table.board_edition)
