"""Game files are TOML 1.1 on every Python, and TOML 1.0 reads as it always has."""

import re
import tomllib

import pytest

from data import loader
from tests.support import paths
from tracker.catalog import game_files

NEW_IN_1_1 = """
[[reference]]
"n\\x61me" = "Caf\\xE9"
text = "Drink up."

[battles.raid]
name = "Raid"
hit_on = 5
units = {
  soldier = 1,  # an inline table may have several lines, and a comma at its end
  rider = 2,
}
"""
STORED = sorted([*paths.FIXTURES.rglob("*.toml"), *loader.TEMPLATES.glob("*.toml")])


def test_toml_1_1_is_read_and_its_mistakes_have_their_lines(cli, home):
    path = home / "mine.toml"
    text = loader.template("ember-crown") + NEW_IN_1_1
    path.write_text(text)
    found = game_files.read(path)
    assert found.faults == []
    assert found.game.reference[-1].name == "Café"

    path.write_text(text.replace("  rider = 2,", '  rider = "two",'))
    assert f"line {len(text.splitlines()) - 1}:" in cli("games check mine.toml").err


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_toml_1_0_reads_as_the_standard_library_reads_it(path):
    text = path.read_text(encoding="utf-8")
    assert game_files.parse(text) == tomllib.loads(text)


@pytest.mark.parametrize("text", ["a = 1\na = 2", "a = { b = 1, b = 2 }", "[t]\n[t]", "é = 1"])
def test_what_no_version_allows_is_refused(cli, home, text):
    (home / "mine.toml").write_text(text, encoding="utf-8")
    assert "not TOML" in cli("games check mine.toml").err


@pytest.mark.parametrize("number", [1, 2, 3])
def test_every_format_of_game_file_loads(tmp_path, number):
    path = tmp_path / "game.toml"
    path.write_text(re.sub(r"(?m)^format = \d", f"format = {number}", loader.template()))
    assert game_files.read(path).faults == []
    path.write_text(f'format = {number}\nextends = "maria"\n')
    assert game_files.read(path).faults == []
