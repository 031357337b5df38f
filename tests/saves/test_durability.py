"""Kills, races and full disks. TRACKER_LONG=1 runs the long loops in full."""

import errno
import os
import random
import re
import subprocess
import sys
import time

import pytest

from tests.support.driving import Hands
from tests.support.terminal import TRACKER, Terminal

KILLS = 200 if os.environ.get("TRACKER_LONG") else 12
ONE_SAVE_AT_A_TIME = """
import sys
from tracker.campaigns.collection import Campaigns

campaign = Campaigns().open("game 1")
for _ in range(int(sys.argv[1])):
    campaign.do("france troops +1")
"""


def test_a_killed_app_has_every_entry_that_it_showed(start, campaigns):
    game = start("maria", *[f"note {'x' * 2000}"] * 60)  # long enough for prewrites
    subprocess.run([TRACKER, "do", "game 1", "begin battle attacker=karl:4"], check=True)
    rng = random.Random(6)
    for _ in range(KILLS):
        before = campaigns.open("game 1").view.value("france", "troops")
        with Terminal(TRACKER, "open", "game 1") as terminal:
            terminal.expect("t all tracks")
            terminal.send("gft+")
            terminal.expect(f"{before} → {before + 1}")
            stop = time.monotonic() + rng.uniform(0, 0.15)
            while time.monotonic() < stop:
                terminal.send("+" * rng.randint(1, 3))
                terminal.read(0.004)
                time.sleep(rng.choice([0, 0, 0.05]))
            terminal.process.kill()
            terminal.process.wait()
            terminal.read()
            shown = max(map(int, re.findall(r"→ (\d+)", terminal.text)))
        assert campaigns.open("game 1").view.value("france", "troops") >= shown > before
    assert campaigns.open("game 1").battle.texts == {"attacker": "karl:4"}
    assert len(list(game.campaign.file.path.parent.iterdir())) <= 2  # and no pile of leftovers


def test_an_app_killed_in_a_battle_leaves_it_under_way_or_entered_and_never_both(start, campaigns):
    start("maria")
    rng = random.Random(6)
    for fought in range(KILLS // 2):
        with Terminal(TRACKER, "open", "game 1") as terminal:
            terminal.expect("t all tracks")
            terminal.send("bka4\rmo4\r55")
            terminal.until(lambda: cards_kept(campaigns) == "5 5")
            terminal.send("\r")  # at a level score, which is a draw
            time.sleep(rng.uniform(0, 0.04))
        campaign = campaigns.open("game 1")
        assert (campaign.length, cards_kept(campaigns)) in ((fought, "5 5"), (fought + 1, None))
        if campaign.battle:
            subprocess.run([TRACKER, "do", "game 1", "answer"], check=True, capture_output=True)
    assert campaigns.open("game 1").length == KILLS // 2


def cards_kept(campaigns):
    battle = campaigns.open("game 1").battle
    return battle and battle.texts.get("cards")


def test_eight_writers_of_50_entries_leave_400_and_a_battles_cards(start, campaigns, cli):
    start("maria")
    cli("do 'game 1' 'begin battle attacker=karl:4 defender=moritz:4'")
    commands = [["france troops +1"] * 50] * 8 + [["answer 5"] * 30]
    writers = [
        subprocess.Popen([TRACKER, "do", "game 1", *each], stdout=subprocess.DEVNULL)
        for each in commands
    ]
    assert [writer.wait() for writer in writers] == [0] * 9
    campaign = campaigns.open("game 1")
    assert (campaign.ledger.length, campaign.view.value("france", "troops")) == (400, 426)
    assert cards_kept(campaigns).split() == ["5"] * 30


def test_a_reader_and_a_writer_never_refuse_each_other(start, campaigns):
    """On Windows, a file that one of them has open is closed to the other."""
    start("maria")
    saves = 100
    writer = subprocess.Popen([sys.executable, "-c", ONE_SAVE_AT_A_TIME, str(saves)])
    lengths = []
    while writer.poll() is None:
        lengths.append(campaigns.open("game 1").length)
    assert (writer.returncode, campaigns.open("game 1").length) == (0, saves)
    assert lengths == sorted(lengths)


@pytest.mark.parametrize(("call", "code"), [("fsync", errno.ENOSPC), ("open", errno.EROFS)])
def test_a_refusing_disk_gives_a_lasting_warning(start, campaigns, monkeypatch, call, code):
    def refuse(*_, **__):
        raise OSError(code, os.strerror(code))

    hands = Hands(start("maria").campaign)
    with monkeypatch.context() as patch:
        patch.setattr(os, call, refuse)
        hands.type("-<down>l<escape>")
    assert all(text in hands.screen for text in ("NOT SAVED", "Not saved", "11 of 11"))
    assert campaigns.open("game 1").ledger.length == 0
    hands.type("+")
    assert "NOT SAVED" not in hands.screen


def test_a_real_write_failure_leaves_the_file_whole(start):
    path = start("maria").campaign.file.path
    before = path.read_bytes()
    with Terminal(
        "sh", "-c", 'ulimit -f 4; exec "$@"', "sh", TRACKER, "open", "game 1"
    ) as terminal:
        terminal.expect("t all tracks")
        terminal.send(" ")
        terminal.expect("NOT SAVED", "Now: Politics")
    assert path.read_bytes() == before


def test_the_last_track_of_the_last_faction_alone_is_kept(start, campaigns):
    start("conquistador", "denmark area-idle patagonia =2")
    assert campaigns.open("game 1").view.value("denmark", "area-idle:patagonia") == 2


@pytest.mark.parametrize("game_id", ["maria", "virgin-queen", "conquest", "conquistador"])
def test_undo_across_the_turns_end_twice(start, game_id):
    game = start(game_id)
    while game.table.turn == 1:
        game.do("next")
    game.do("undo")
    before = dict(game.table.state)
    for _ in range(2):
        game.do("next", "undo")
        assert game.table.state == before
