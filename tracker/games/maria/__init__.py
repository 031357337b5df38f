"""Maria: the War of the Austrian Succession. Its manual is docs/maria.md."""

from tracker.games.maria.rules import Maria

RULES = Maria()
