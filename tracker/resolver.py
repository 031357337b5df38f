"""Procedures without a campaign."""

from collections.abc import Mapping

from saves.settings import Settings
from tracker import catalog, cells, commands, words
from tracker.commands import Call
from tracker.dice import new_seed
from tracker.library import Library
from tracker.setup import Setup
from tracker.table import Table


def bare_table(
    game: str, options: Mapping[str, str] | None = None, seed: int | None = None
) -> Table:
    """A game as it opens. Whatever a procedure does to it is thrown away."""
    seed = new_seed() if seed is None else seed
    library = Library()
    found = library.find(game)
    remembered, notice = catalog.remembered_cells(Settings(), found)
    table = catalog.opening_table(Setup.choose(found, options=options, seed=seed), remembered)
    table.standalone = True
    table.account.warnings += filter(None, [notice, *library.warnings()])
    return table


def read_call(table: Table, name: str, pairs: str) -> Call:
    known = {one.id: one for one in table.rules.procedures}
    one = known[words.pick(name, known.keys(), f"{table.setup.game.name} procedure")]
    commands.require_offered(one, table)
    return Call(one, commands.parse_pairs(pairs, one, table))


def remember(table: Table) -> None:
    """Keeps the cells that were typed on a bare table."""
    if typed := cells.changed(table.effects()):
        table.remembered = Settings().remember(table.setup.game.id, typed)
