"""What the `tracker` command leaves unloaded, so that it starts soon."""

import subprocess
import sys

NOT_AT_THE_START = (
    "data.format.",
    "data.own",
    "saves.club",
    "screens.hosting",
    "simpleeval",
    "tomlkit",
    "tracker.campaigns.requests",
    "tracker.consent",
    "tracker.corrections",
    "tracker.games.own",
    "tracker.updates",
    "tracker.views.club",
)
PROGRAM = """
import sys
from screens.cli import start
start()
import screens.app.main
print("Loaded:", any(name == "_ssl" or "lesson" in name for name in sys.modules))
"""


def test_a_campaign_and_the_app_load_without_ssl_or_lessons(cli):
    cli("new maria g")
    command = [sys.executable, "-c", PROGRAM, "show", "g"]
    lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    assert lines[0].startswith(b"Maria")
    assert lines[-1] == b"Loaded: False"


def test_a_campaign_of_a_game_in_python_loads_nothing_that_it_does_not_use(cli):
    cli("new maria g")
    program = """
import sys, screens.cli
screens.cli.main(["show", "g"])
import screens.app.main, screens.pages.home.screen
print(*sys.modules)
"""
    loaded = subprocess.check_output([sys.executable, "-c", program]).splitlines()[-1].decode()
    assert "screens.pages.home.screen" in loaded.split()
    unwanted = {name for name in loaded.split() if name.startswith(NOT_AT_THE_START)}
    assert unwanted == {"data.format.dice", "data.format.formulas"}  # every description has these


def test_only_a_server_loads_the_libraries_that_host():
    """Every command's module and every page is loaded, which is more than any command needs."""
    program = """
import pkgutil, sys
for package in ("cli", "app", "pages"):
    path = pkgutil.resolve_name(f"screens.{package}").__path__
    for module in pkgutil.walk_packages(path, f"screens.{package}."):
        if not module.name.endswith("__main__"):
            __import__(module.name)
assert "screens.cli.host" in sys.modules
print(*{"asyncssh", "aiohttp", "segno"}.intersection(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", program]).split() == []
