"""scripts/benchmark [odds]"""

from tests.benchmarks import odds

odds.main()
