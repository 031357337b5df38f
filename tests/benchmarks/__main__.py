"""Print the tracker's speed as ratios that are measured in one run. See docs/speed.md."""

import tempfile
from argparse import ArgumentParser
from pathlib import Path

from tests.benchmarks import app, growth, hosting, odds
from tests.benchmarks.campaigns import GAMES

PARTS = [*GAMES, "growth", "hosting", "odds"]

parser = ArgumentParser("scripts/benchmark", description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
parser.add_argument("--against", metavar="TRACKER", help="the command of an earlier release")
parser.add_argument("--entries", type=int, default=2_500, help="in each game's campaign")
parser.add_argument("--longest", type=int, default=10_000, help="entries, for growth")
parser.add_argument("--rounds", type=int, default=3, help="how often each thing is measured")
options = parser.parse_args()
parts = options.parts or PARTS
if unknown := set(parts) - set(PARTS):
    parser.error(f"there is no part called {unknown.pop()}")

with tempfile.TemporaryDirectory() as folder:
    if games := [game for game in GAMES if game in parts]:
        app.main(games, Path(folder), options)
    if "growth" in parts:
        growth.main(Path(folder), options)
    if "hosting" in parts:
        hosting.main(Path(folder), options)
if "odds" in parts:
    odds.main()
