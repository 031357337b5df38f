"""The manual's commands run as printed, and its links lead somewhere."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.support import paths
from tests.support.systems import needs_sh
from tests.support.terminal import TRACKER

ROOT = paths.ROOT
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def commands(page):
    blocks = re.findall(r"```sh\n(.*?)```", page.read_text(), re.DOTALL)
    return [
        line for line in "".join(blocks).splitlines() if line.startswith(("tracker ", "mkdir "))
    ]


@needs_sh
@pytest.mark.parametrize("page", [p for p in PAGES if commands(p)], ids=lambda page: page.name)
def test_commands(page):
    path = f"{Path(TRACKER).parent}:{os.environ['PATH']}"
    script = ["sh", "-exc", "\n".join(commands(page))]
    ran = subprocess.run(script, env=os.environ | {"PATH": path}, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr


def test_the_house_rules_example(cli, home):
    text = (
        (ROOT / "docs" / "own-games.md").read_text(encoding="utf-8").partition("## House rules")[2]
    )
    (home / "house.toml").write_text(re.search(r"```toml\n(.*?)```", text, re.DOTALL)[1])
    assert "house rules for conquest" in cli("games check house.toml").out


def test_links():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
