"""Faults of the tracker's own, put into the real process: one message, and never a secret."""

import pytest

from tests.support.terminal import HOME, Terminal, patched

SECRET = "Seize Breslau"
PRELUDE = f"""
from screens.app.main import TrackerApp
from screens.shell.base import TrackerScreen
from screens.pages.home.screen import HomeScreen
from screens.terminal.keyboard import Keyboard
from screens.widgets.bars import Foot

def fail(*arguments):
    plan = "{SECRET}"
    raise KeyError(plan)

async def fail_later():
    fail()

def on_help(action):
    TrackerScreen.action_help = action
"""
FATAL = {
    "mounting": "HomeScreen.body = fail",
    "starting": "TrackerApp.start_play = fail",
    "a timer": "on_help(lambda screen: screen.set_timer(0.01, fail))",
    "a message": "on_help(lambda screen: screen.call_later(fail))",
    "a worker": "on_help(lambda screen: screen.run_worker(fail_later()))",
    "a thread": "on_help(lambda screen: screen.run_worker(fail, thread=True))",
    "the gate": "TrackerApp.caught_up = fail",
    "painting": "Foot.render_line = fail",
    "the reader": "Keyboard.feed = fail",
}
SURVIVED = {
    "an action": "on_help(fail)",
    "drawing": "Foot.draw = fail",
}


@pytest.mark.parametrize("where", FATAL)
def test_outside_any_guard_it_ends_with_one_message(start, where):
    start("maria")
    with Terminal(*patched(PRELUDE + FATAL[where]), TRACKER_DEBUG="") as terminal:
        terminal.until(lambda: b"\x1b[?2004h" in terminal.received)
        terminal.send("?")
        assert terminal.ended() == 1
        assert terminal.is_restored
    last_words = terminal.received.rpartition(b"\x1b[?1004l")[2].decode()
    assert "tracker: The tracker hit a fault of its own (KeyError)" in last_words
    assert len(last_words.splitlines()) == 1
    assert SECRET.encode() not in terminal.received


@pytest.mark.parametrize("where", SURVIVED)
def test_inside_a_guard_play_goes_on(start, campaigns, where):
    start("maria")
    with Terminal(*patched(PRELUDE + SURVIVED[where]), TRACKER_DEBUG="") as terminal:
        terminal.expect(HOME)
        terminal.send("?" if where == "an action" else "")
        terminal.expect("fault of its own (KeyError)")
        terminal.send(" q")
        assert terminal.ended() == 0
    assert SECRET.encode() not in terminal.received
    assert campaigns.open("game 1").length == 1
