"""Which tests are slow, and so are left out by `scripts/test --quick`."""

from fnmatch import fnmatch

from hypothesis import is_hypothesis_test

from tests.support.paths import ROOT

SLOW_FILES = (  # patterns for paths under tests/
    # These run the app or a real process in most of their tests.
    "screens/app/*",
    "screens/hosting/test_ssh_*",
    "screens/hosting/test_web_*",
    "screens/pages/*",
    "screens/seats/*",
    "screens/shell/*",
    "screens/terminal/*",
    "test_installed.py",
    "test_manual.py",
    "*/test_first_turn.py",
    # These sweep over many random games, files or failures.
    "*/test_properties.py",
    "*/test_books.py",
    "*/test_conservation.py",
    "*/test_durability.py",
    "*/test_file_limits.py",
    "*/test_format_2_corrected.py",
    "*/test_hostile_files.py",
    "*/test_mutations.py",
    "*/test_random_play.py",
    "*/test_upgrades.py",
)
SLOW_NAMES = {"Hands", "Terminal", "subprocess", "seat", "door"}  # each starts the app or a process
QUICK_SNAPSHOTS = {"test_home.py", "test_log.py", "test_procedures.py", "test_tracks.py"}


def is_slow(test):
    """Whether a test is slow. A few snapshots count as quick, to check the main screens."""
    if "snapshot" in test.fixturenames and test.path.name in QUICK_SNAPSHOTS:
        return False
    if is_hypothesis_test(test.function):
        return True
    path = test.path.relative_to(ROOT / "tests").as_posix()
    if any(fnmatch(path, pattern) for pattern in SLOW_FILES):
        return True
    return not SLOW_NAMES.isdisjoint([*test.function.__code__.co_names, *test.fixturenames])
