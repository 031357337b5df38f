"""Who has won the finished campaigns."""

from collections import Counter
from contextlib import suppress

from saves import files
from tracker import glance, paths
from tracker.errors import PROBLEMS
from tracker.shelf import Shelf


def tally(shelf: Shelf) -> list[str]:
    """A line by player and a line by faction, or nothing while no game has been won."""
    players, factions = Counter[str](), Counter[str]()
    for name in shelf.names():
        with suppress(*PROBLEMS):
            if paths.RESULT.encode() in files.read(shelf.store.path(name)):
                table = shelf.open(name).view
                players.update({table.player(each) for each in glance.winners(table)} - {""})
                game = table.setup.game.name
                factions.update(f"{table.name(each)} in {game}" for each in glance.winners(table))
    return [
        f"Wins by {kind} · " + " · ".join(f"{name}: {count}" for name, count in wins.most_common())
        for kind, wins in (("player", players), ("faction", factions))
        if wins
    ]
