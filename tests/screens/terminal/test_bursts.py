"""Keys that arrive all at once, through a pseudo-terminal, land where they were meant to."""

import re
import time

import pytest

from tests.support.terminal import HOME, OPEN, Terminal, patched

NO_GATE = """
from textual.app import App
from screens.app.main import TrackerApp

TrackerApp.on_event = App.on_event
"""
AWAITING_HANDLERS = """
import asyncio
from screens.shell.campaign_screen import PlayScreen
from screens.widgets.line_input import LineInput

def after_a_while(handler):
    async def later(self):
        await asyncio.sleep(0.02)
        handler(self)
    return later

PlayScreen.action_note = after_a_while(PlayScreen.action_note)
LineInput.action_delete_left = after_a_while(LineInput.action_delete_left)
"""
# Between battles come screens that have not been opened yet: log, tracks, sequence, help, charts.
DETOURS = ["l\x1b", "t\t\x1b", "s\x1b", "?\x1b", "c\x1b"]
MARIA = "bne2\rfr3sc1\r105374\r\r"  # Neipperg wins by 3: Prussia loses 3 of its troops


def play_burst(command, keys):
    with Terminal(*command) as terminal:
        terminal.expect(HOME)
        terminal.send(keys + "\x03")
        terminal.ended()


def fight_five_battles(command, campaigns):
    play_burst(command, "".join(f"{MARIA}{detour}nbattle over\r" for detour in DETOURS))
    campaign = campaigns.open("game 1")
    texts = [campaign.ledger.document.entry(n).text for n in campaign.ledger.in_force()]
    won = sum(text.startswith("Neipperg beats Friedrich by 3") for text in texts[::2])
    return won, texts[1::2], campaign.view.value("prussia", "troops")


FIVE_BATTLES = (5, ["Note: battle over"] * 5, 22 - 5 * 3)


@pytest.mark.parametrize("attempt", range(3))
def test_five_battles_in_one_burst(start, campaigns, attempt):
    start("maria")
    assert fight_five_battles(OPEN, campaigns) == FIVE_BATTLES


def test_they_go_wrong_without_the_gate(start, campaigns):
    start("maria")
    assert fight_five_battles(patched(NO_GATE), campaigns) != FIVE_BATTLES


def test_a_handler_that_awaits_keeps_later_keys_waiting(start, campaigns):
    start("maria")
    play_burst(patched(AWAITING_HANDLERS), "nonex\x7f\r" * 3)
    campaign = campaigns.open("game 1")
    assert [campaign.ledger.document.entry(n).text for n in (1, 2, 3)] == ["Note: one"] * 3


def test_resizes_in_mid_burst_misplace_no_key(start, campaigns):
    start("maria")
    with Terminal(*OPEN) as terminal:
        terminal.expect(HOME)
        terminal.send(MARIA * 5 + "\x03")
        sizes = [(46, 19), (140, 40), (20, 5), (80, 24)]
        for size in sizes * 8:
            terminal.resize(*size)
            terminal.read(0)
            time.sleep(0.03)
        assert terminal.ended() == 0
    assert campaigns.open("game 1").view.value("prussia", "troops") == 22 - 5 * 3


def test_thousands_of_keys_are_all_played_and_painted_on_the_way(start, campaigns, door):
    start("maria")
    count = 150
    shown = set()

    def has_ended():
        shown.update(re.findall(r"Note: number (\d+) of", terminal.text)[-1:])
        return terminal.process.poll() is not None

    with door() as terminal:
        terminal.expect(HOME)
        terminal.send("".join(f"nnumber {n} of many\r" for n in range(count)) + "q")
        terminal.until(has_ended)
    document = campaigns.open("game 1").ledger.document
    notes = [document.entry(n + 1).text for n in range(len(document))]
    assert notes == [f"Note: number {n} of many" for n in range(count)]
    assert len(shown) >= 3
