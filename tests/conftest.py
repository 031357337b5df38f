import io
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from data import loader
from screens.cli import main
from tests import snapshots
from tests.support.driving import RUNNING, Hands
from tests.support.paths import GAME_FILES
from tests.support.tiers import is_slow
from tests.support.wall import Wall
from tracker.campaigns.collection import Campaigns
from tracker.views import summary

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the slow tests")


@pytest.hookimpl(tryfirst=True)  # before `-m` reads the marks
def pytest_collection_modifyitems(config, items):
    for test in filter(is_slow, items):
        test.add_marker("slow")
    if config.getoption("quick"):
        slow = [test for test in items if test.get_closest_marker("slow")]
        config.hook.pytest_deselected(items=slow)
        items[:] = [test for test in items if not test.get_closest_marker("slow")]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Give each test an empty home, so that none sees the real user's campaigns or settings."""
    for name in [name for name in os.environ if name.startswith("XDG_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(tmp_path / ".local" / "share"))
    if sys.platform == "darwin":  # the same places as on Linux
        monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / ".local" / "share"))
        monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / ".config"))
    assert Campaigns().store.root.is_relative_to(tmp_path)
    monkeypatch.delenv("PYTHONUTF8", raising=False)  # it would spare the command its own encoding
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("TRACKER_DEBUG", "1")
    monkeypatch.setenv("TRACKER_LISTEN", "127.0.0.1")  # for a table that a key hosts
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.chdir(tmp_path)
    yield tmp_path
    while RUNNING:
        RUNNING[-1].close()


@pytest.fixture(autouse=True)
def wall(monkeypatch):
    """Time stands still for the tracker in this process, until `wall.wait(minutes=5)`."""
    return Wall(monkeypatch)


@pytest.fixture
def config(campaigns):
    """The folder of the user's settings and game files. Windows keeps them with the campaigns."""
    return campaigns.store.settings.folder


@pytest.fixture
def campaigns(home):
    return Campaigns()


@pytest.fixture
def templates(config):
    """Put every template, and the tests' own game files, among the user's games."""
    (config / "games").mkdir(parents=True, exist_ok=True)
    for path in (*loader.TEMPLATES.glob("*.toml"), *GAME_FILES.glob("*.toml")):
        (config / "games" / path.name).write_bytes(path.read_bytes())


class Played:
    """A campaign under test. `game["france", "pool"]` reads a track, secret or not."""

    def __init__(self, campaign):
        self.campaign = campaign

    def do(self, *commands):
        """Play the commands and return the last entry."""
        return [self.campaign.do(command) for command in commands][-1]

    def __getitem__(self, key):
        return self.table.value(*key)

    @property
    def table(self):
        return self.campaign.whole_table()

    @property
    def shown(self):
        """The summary that `tracker show --json` prints."""
        return summary.summary(self.campaign)


@pytest.fixture
def seat(campaigns):
    """`seat("prussia")` is another terminal on the first campaign."""

    def seat(faction=None, **more):
        campaign = campaigns.open("game 1")
        campaign.sit(faction, **more)
        return Hands(campaign)

    return seat


@pytest.fixture
def start(campaigns):
    """`start("maria", "next", players=2)` makes a campaign and plays those commands."""
    numbers = count(1)

    def start(game, *commands, seed=1, **choices):
        played = Played(campaigns.create(game, f"game {next(numbers)}", seed=seed, **choices))
        if commands:
            played.do(*commands)
        return played

    return start


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, monkeypatch):
    """`cli("show x --json")` runs the command line in this process."""

    def cli(line, *more, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        capsys.readouterr()
        status = main([*shlex.split(line), *map(str, more)])
        return Ran(status, *capsys.readouterr())

    return cli


@pytest.fixture
def snapshot():
    """`snapshot(hands, "log")` compares the screen at three sizes with snapshots/log.txt."""
    return snapshots.compare


@pytest.fixture
def tmux():
    """The start of a command for a tmux server of the test's own."""
    if not shutil.which("tmux"):
        pytest.skip("there is no tmux here")
    with tempfile.TemporaryDirectory() as folder:
        command = ("tmux", "-u", "-f", "/dev/null", "-S", f"{folder}/socket")
        yield command
        subprocess.run([*command, "kill-server"], capture_output=True)


@pytest.fixture
def generals(config):
    """`generals()` puts a game with armies among the user's games. It takes pairs to replace."""

    def generals(*changes, more=""):
        text = (Path(__file__).parent / "support" / "generals.toml").read_text(encoding="utf-8")
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        path = config / "games" / "generals.toml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text + more, encoding="utf-8")
        return path

    return generals


@pytest.fixture
def with_generals(generals):
    generals()
