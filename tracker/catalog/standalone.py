"""Procedures without a campaign."""

from collections.abc import Mapping

from saves.settings import Settings
from tracker import words
from tracker.catalog import opening
from tracker.catalog.game_catalog import GameCatalog
from tracker.commands import language
from tracker.commands.language import Call
from tracker.rules import printed_tables
from tracker.rules.dice import new_seed
from tracker.rules.game import rules_of
from tracker.state.setup import Setup
from tracker.state.table import Table


def bare_table(
    game: str, options: Mapping[str, str] | None = None, seed: int | None = None
) -> Table:
    """A game as it opens. Whatever a procedure does to it is thrown away."""
    seed = new_seed() if seed is None else seed
    catalog = GameCatalog()
    found = catalog.find(game)
    remembered, notice = opening.remembered_cells(Settings(), found)
    table = opening.opening_table(Setup.choose(found, options=options, seed=seed), remembered)
    table.standalone = True
    table.narration.warnings += filter(None, [notice, *catalog.warnings()])
    return table


def read_call(table: Table, name: str, pairs: str) -> Call:
    known = {one.id: one for one in rules_of(table).procedures}
    one = known[words.pick(name, known.keys(), f"{table.setup.game.name} procedure")]
    language.require_offered(one, table)
    return Call(one, language.parse_pairs(pairs, one, table))


def remember(table: Table) -> None:
    """Keeps the cells that were typed on a bare table."""
    if typed := printed_tables.changed(table.values.effects()):
        table.remembered = Settings().remember(table.setup.game.id, typed)
