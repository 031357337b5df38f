"""The manual's commands run as printed, and its links lead somewhere."""

import os
import re
import subprocess
import tomllib
from pathlib import Path

import pytest

from data.own import BUILT_IN_ONLY, GameFile
from data.shape import models_in
from tests.support import paths
from tests.support.screenshot import PICTURES
from tests.support.systems import needs_sh
from tests.support.terminal import TRACKER

ROOT = paths.ROOT
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
GUIDE = (ROOT / "docs" / "own-games.md").read_text(encoding="utf-8")
REFERENCE = (ROOT / "docs" / "game-files.md").read_text(encoding="utf-8")
NOT_FOR_USERS = {*BUILT_IN_ONLY, "own", "derived", "edition", "editions"}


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


def examples(text):
    return re.findall(r"```toml\n(.*?)```", text, re.DOTALL)


def examples_under(heading):
    return examples(GUIDE.partition(f"\n## {heading}\n")[2].partition("\n## ")[0])


def test_the_house_rules_example(cli, home):
    (home / "house.toml").write_text(examples_under("House rules")[0])
    assert "house rules for conquest" in cli("games check house.toml").out


def border_war(added):
    """Join the guide's first game and so many of the reference's examples."""
    return "\n".join([*examples_under("Make a game"), *examples(REFERENCE)[:added]])


@pytest.mark.parametrize("added", range(len(examples(REFERENCE)) + 1))
def test_the_examples_make_a_sound_game_as_each_is_added(cli, home, added):
    (home / "border-war.toml").write_text(border_war(added))
    checked = cli("games check border-war.toml")
    assert (checked.status, checked.err) == (0, "")
    assert "warning" not in checked.out.lower()


def is_excerpt(part, whole):
    if isinstance(part, dict) and isinstance(whole, dict):
        return all(is_excerpt(value, whole.get(key)) for key, value in part.items())
    if isinstance(part, list) and isinstance(whole, list):
        return all(any(is_excerpt(item, other) for other in whole) for item in part)
    return part == whole


def test_friedrich_s_excerpts_are_in_its_file(cli):
    whole = tomllib.loads(cli("games template friedrich").out)
    excerpts = examples_under("How Friedrich is written")
    assert excerpts
    assert [text for text in excerpts if not is_excerpt(tomllib.loads(text), whole)] == []


def keys_of(model):
    for name, field in model.model_fields.items():
        if name not in NOT_FOR_USERS:
            yield field.alias or name
            for inner in models_in(field.annotation):
                yield from keys_of(inner)


def test_the_reference_names_every_key():
    code = re.findall(r"```.*?```|`.*?`", REFERENCE, re.DOTALL)
    assert set(keys_of(GameFile)) - set(re.findall(r"\w+", " ".join(code))) == set()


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
