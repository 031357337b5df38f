"""Who has won the finished campaigns."""

from collections import Counter
from contextlib import suppress

from saves import files
from tracker.campaigns.collection import Campaigns
from tracker.errors import PROBLEMS
from tracker.state import paths
from tracker.views import summary


def tally(campaigns: Campaigns) -> list[str]:
    """A line by player and a line by faction, or nothing while no game has been won."""
    players, factions = Counter[str](), Counter[str]()
    for name in campaigns.names():
        with suppress(*PROBLEMS):
            if paths.RESULT.encode() in files.read(campaigns.store.path(name)):
                table = campaigns.open(name).view
                players.update({table.player(each) for each in summary.winners(table)} - {""})
                game = table.setup.game.name
                factions.update(f"{table.name(each)} in {game}" for each in summary.winners(table))
    return [
        f"Wins by {kind} · " + " · ".join(f"{name}: {count}" for name, count in wins.most_common())
        for kind, wins in (("player", players), ("faction", factions))
        if wins
    ]
