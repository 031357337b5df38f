"""Who has won the finished campaigns."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from saves import files, names
from tracker.campaigns.collection import Campaigns
from tracker.errors import PROBLEMS
from tracker.state import paths
from tracker.state.table import Table
from tracker.views import summary


def finished_tables(campaigns: Campaigns) -> Iterator[Table]:
    """Those that may have a winner. A file that never names a result need not be opened."""
    for name in campaigns.names():
        with suppress(*PROBLEMS):
            if paths.RESULT.encode() in files.read(campaigns.store.path(name)):
                yield campaigns.open(name).view


def tally(campaigns: Campaigns) -> list[str]:
    """A line by player and a line by faction, or nothing while no game has been won."""
    by_player = Counter[str]()
    by_faction = Counter[str]()
    for table in finished_tables(campaigns):
        winners = summary.winners(table)
        # A player who runs several of the winning factions has won once.
        players = {names.composed(table.player(faction)) for faction in winners}
        by_player.update(players - {""})
        by_faction.update(f"{table.name(each)} in {table.setup.game.name}" for each in winners)
    lines = []
    for kind, wins in (("player", by_player), ("faction", by_faction)):
        if wins:
            counts = [f"{name}: {count}" for name, count in wins.most_common()]
            lines.append(" · ".join([f"Wins by {kind}", *counts]))
    return lines
