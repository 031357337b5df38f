"""scripts/benchmark [odds | GAME...]"""

import sys

from tests.benchmarks import app, odds

if sys.argv[1:] in ([], ["odds"]):
    odds.main()
if sys.argv[1:] != ["odds"]:
    app.main(sys.argv[1:])
