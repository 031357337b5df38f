"""Conquistador, in its variant Fur Traders and Buccaneers. Its manual is docs/conquistador.md."""

from tracker.games.conquistador.rules import Conquistador

RULES = Conquistador()
