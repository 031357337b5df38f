"""Virgin Queen: the wars of religion, 1559 to 1598. Its manual is docs/virgin-queen.md."""

from tracker.games.virgin_queen.rules import VirginQueen

RULES = VirginQueen()
