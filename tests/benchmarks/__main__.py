"""scripts/benchmark [growth | odds | revising | GAME...]"""

import sys

from tests.benchmarks import app, growth, odds, revising

PARTS = {"growth": growth.main, "odds": odds.main, "revising": revising.main}

asked = sys.argv[1:]
for name, main in PARTS.items():
    if not asked or name in asked:
        main()
games = [word for word in asked if word not in PARTS]
if games or not asked:
    app.main(games)
