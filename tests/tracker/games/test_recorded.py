"""Recorded games, played through `tracker do`. Maria's have their own test.

A `#:` line holds the flags of `tracker new`, and a `#=` line the last turn and the winners.
"""

import re

import pytest

from tests.support import paths

FILES = [path for path in sorted((paths.RECORDED).glob("*/*.txt")) if path.parent.name != "maria"]


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_recorded_game_reaches_its_ending(cli, templates, path):
    text = path.read_text(encoding="utf-8")
    cli(f"new {path.parent.name} g {''.join(re.findall('(?m)^#:(.*)', text))}")
    ran = cli("do g -", stdin=text.encode())
    assert ran.status == 0, ran.err
    turn, winners = re.search(r"#= turn=(\d+) winner=(\S+)", text).groups()
    shown = cli("show g --json").json
    assert (shown["finished"], shown["turn"]) == (True, int(turn))
    assert shown["winner"] == winners.split(",")
