"""Conquest of the Empire II. Its manual is docs/conquest.md."""

from tracker.games.conquest.rules import Conquest

RULES = Conquest()
