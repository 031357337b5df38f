"""The manual's commands run as printed, and its links lead somewhere."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.support import paths
from tests.support.screenshot import PICTURES
from tests.support.systems import needs_sh
from tests.support.terminal import TRACKER

ROOT = paths.ROOT
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def commands(page):
    """The page's shell examples, but for the lesson, which needs a terminal."""
    blocks = re.findall(r"```sh\n(.*?)```", page.read_text(), re.DOTALL)
    return re.findall(r"^(?:tracker (?!learn)|mkdir ).*", "".join(blocks), re.MULTILINE)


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


def test_the_search_words_example(cli, home):
    text = (ROOT / "docs" / "own-games.md").read_text(encoding="utf-8")
    words = re.search(r"```toml\n(\[search.*?)```", text, re.DOTALL)[1]
    (home / "salt-road.toml").write_text(cli("games template salt-road").out + words)
    assert cli("games check salt-road.toml").status == 0


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)", page.read_text(encoding="utf-8")):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_every_picture_can_be_remade_and_is_shown():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert set(re.findall(r"([\w-]+)\.svg\)", manual)) == set(PICTURES)
