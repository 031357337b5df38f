"""Counting the wins in finished campaigns."""

from collections import Counter
from collections.abc import Sequence

from tracker.views.players import players
from tracker.views.plays import Play, counted


def tally(plays: Sequence[Play]) -> list[str]:
    """Return a line of wins by player and one by faction, or none if no game has been won."""
    by_player = [(player.name, player.wins) for player in players(plays) if player.wins]
    factions = (f"{side.name} in {play.game}" for play in counted(plays) for side in play.winners)
    lines = []
    for kind, wins in (("player", by_player), ("faction", Counter(factions).most_common())):
        if wins:
            counts = [f"{name}: {count}" for name, count in wins]
            lines.append(" · ".join([f"Wins by {kind}", *counts]))
    return lines
