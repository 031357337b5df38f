"""Which tests are slow, and so are left out by `scripts/test --quick`."""

from fnmatch import fnmatch

from tests.support.paths import ROOT

SLOW_FILES = (  # patterns for paths under tests/
    # These run the app or a real process in most of their tests.
    "screens/app/*",
    "screens/pages/*",
    "screens/seats/*",
    "screens/shell/*",
    "screens/terminal/*",
    "test_installed.py",
    "test_manual.py",
    # These sweep over many random games, files or failures.
    "*/test_*_properties.py",
    "*/test_conservation.py",
    "*/test_durability.py",
    "*/test_file_limits.py",
    "*/test_mutations.py",
    "*/test_random_play.py",
)
SLOW_NAMES = {"Hands", "Terminal", "subprocess", "seat"}  # each starts the app or a process


def is_slow(test):
    """Whether a test is slow. Snapshots are not, so that the quick tier draws each screen."""
    if "snapshot" in test.fixturenames:
        return False
    path = test.path.relative_to(ROOT / "tests").as_posix()
    if any(fnmatch(path, pattern) for pattern in SLOW_FILES):
        return True
    return not SLOW_NAMES.isdisjoint([*test.function.__code__.co_names, *test.fixturenames])
