"""The command `tracker learn`."""

import pytest

from tests.support.terminal import TRACKER, Terminal


def test_a_game_with_no_lesson_is_told_which_have_one(cli, templates):
    ran = cli("learn salt-road")
    assert ran.status == 2
    assert "has no lesson" in ran.err
    assert "Conquest of the Empire II (tracker learn conquest)" in ran.err


def test_with_no_game_it_asks_which(home):
    with Terminal(TRACKER, "learn", TMPDIR=str(home)) as terminal:
        terminal.expect("which game?")
        terminal.send("m")
        terminal.expect("1 of 18")


@pytest.mark.parametrize("way_out", ["q", "\x03", "killed"])
def test_a_lesson_leaves_nothing_behind(home, way_out):
    with Terminal(TRACKER, "learn", "conquest", TMPDIR=str(home)) as terminal:
        terminal.expect("1 of ")
        terminal.send(" ")
        terminal.expect("2 of ")
        assert len(list(home.iterdir())) == 1
        if way_out == "killed":
            terminal.process.kill()
            terminal.until(lambda: not list(home.iterdir()))
        else:
            terminal.send(way_out)
            assert terminal.ended() == 0
    assert list(home.iterdir()) == []
