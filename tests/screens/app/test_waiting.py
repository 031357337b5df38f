"""A stopped `tracker do` holds the lock. The app says so, goes on, and saves when it can."""

import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.support.driving import Hands
from tests.support.terminal import HOME, OPEN, Terminal

STOPS_IN_MID_SAVE = """
import sys
from screens.cli import main
from tracker.campaigns.campaign import Campaign

save = Campaign._save

def stop_first(self, entry):
    print("stopped", flush=True)
    sys.stdin.read()
    return save(self, entry)

Campaign._save = stop_first
main(["do", "game 1", "note from the other"])
"""


@contextmanager
def stopped_writer():
    """It holds the lock until the block ends, and then saves its note."""
    command = [sys.executable, "-c", STOPS_IN_MID_SAVE]
    writer = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    try:
        assert writer.stdout.readline() == "stopped\n"
        yield
    finally:
        writer.communicate()


def is_waiting(screen):
    title = screen.splitlines()[0]
    return "WAITING" in title and "saved" not in title and "another tracker" in screen


def test_changes_wait_in_order_while_keys_still_work(start, campaigns):
    start("maria")
    with Terminal(*OPEN) as terminal:
        terminal.expect(HOME)
        with stopped_writer():
            terminal.send("gft+")
            terminal.until(lambda: is_waiting(terminal.text))
            terminal.send("10=5+9-ul")
            terminal.expect("Log", "3 changes", "WAITING")
        terminal.expect("saved", "10 → 15")
    assert campaigns.open("game 1").view.value("france", "troops") == 15


def test_a_form_is_saved_once_when_the_lock_comes_free(start):
    game = start("maria")
    hands = Hands(game.campaign)
    with stopped_writer():
        hands.type("bka8<enter>mo2<enter><enter><enter>")
        hands.poll()
        assert is_waiting(hands.screen)
    hands.poll()
    assert "saved" in hands.screen.splitlines()[0]
    assert (game["france", "troops"], game.campaign.length) == (24, 2)


def test_a_cell_typed_in_a_form_waits_with_its_form(start):
    game = start("conquistador", "next turn", players=2)
    hands = Hands(game.campaign)
    with stopped_writer():
        hands.type("o<enter>1<enter><enter>")
        assert is_waiting(hands.screen)
    hands.poll()
    assert "saved" in hands.screen.splitlines()[0]
    assert list(game.shown["owed"]) == ["taxes-1"]
    assert game.campaign.length == 4  # the turn, the other's note, the cell and the income


def test_a_battles_answers_are_shared_once_the_lock_comes_free(start, seat):
    game = start("maria")
    hands = seat("prussia")
    with stopped_writer():
        hands.type("bfr3<enter>ka<enter>")
        assert "waiting for Austria" in hands.screen
    hands.poll()
    game.campaign.refresh()
    assert game.shown["waiting_for"] == ["austria"]


def test_a_waiting_change_that_is_then_refused_says_so(start):
    game = start("maria", "next")
    hands = Hands(game.campaign)
    with stopped_writer():
        hands.type("u")
        assert is_waiting(hands.screen)
    hands.poll()
    assert "another terminal was first" in hands.screen
    assert len(game.campaign.ledger.in_force()) == 2


@pytest.mark.parametrize("key", ["q", "\x03"])
def test_quitting_waits_for_the_save(start, campaigns, key):
    start("maria")
    with Terminal(*OPEN) as terminal:
        terminal.expect(HOME)
        with stopped_writer():
            terminal.send(f"gft+{key}")
            terminal.expect("Quit now, and lose it?")
        assert terminal.ended() == 0
    assert campaigns.open("game 1").view.value("france", "troops") == 26 + 1


@pytest.mark.parametrize("keys", ["qy", "\x03\x03"])
def test_the_player_may_quit_without_it(start, campaigns, keys):
    start("maria")
    with Terminal(*OPEN) as terminal, stopped_writer():
        terminal.expect(HOME)
        terminal.send(f"gft+{keys}")
        assert terminal.ended() == 0
    assert campaigns.open("game 1").view.value("france", "troops") == 26
