"""The clock on the screens."""

import pytest

from screens.terminal.title import title_of, title_sequence
from tests.support.driving import Hands
from tests.support.terminal import Terminal, patched


@pytest.fixture
def evening(start, wall):
    """Two turns of Maria, and five minutes of the third."""
    game = start("maria", "note begun", people={"prussia": "Host"})
    for turn in (1, 2):
        for minutes, step in ((6, "france.movement"), (12, "prussia.movement"), (18, "politics")):
            wall.wait(minutes)
            game.do(f"goto {turn + (step == 'politics')} {step}")
    game.do("goto 3 prussia.movement")
    wall.wait(5)
    return game


def test_each_screen_shows_it(evening, snapshot):
    hands = Hands(evening.campaign)
    hands.type("<down>")
    assert "1h 17m played" in hands.screen
    assert "01:54" not in hands.screen
    snapshot(hands, "home-clock")
    hands.type("T")
    assert "ends about 01:54" in hands.screen  # 20:17, and 13 + 9 * 36 minutes
    snapshot(hands, "clock")
    hands.type("C7<enter>S")
    snapshot(hands, "scoreboard-clock")
    hands.type(":end winner=austria<enter>")
    snapshot(hands, "result-clock")
    hands.type("<pagedown>")
    assert "Who took how long" in hands.screen


def test_an_idle_screen_is_drawn_once_a_minute(evening, wall, monkeypatch):
    hands = Hands(evening.campaign)
    wall.wait(seconds=20)
    hands.type("C7<enter>")
    drawn = []
    redraw = hands.app.redraw
    monkeypatch.setattr(hands.app, "redraw", lambda: drawn.append(wall.now) or redraw())
    began = wall.now
    for _ in range(13):
        wall.wait(seconds=10)
        hands.poll()
    assert drawn == [began + 60, began + 120]
    assert "1h 19m played" in hands.screen
    assert "5 min left" in hands.screen


def test_a_minute_sends_only_the_line_that_has_the_clock(evening, wall, home):
    reading = f"lambda: {wall.now} + 60 * len(os.listdir('minutes'))"
    code = f"import os, tracker.ledger.wall as wall; wall.now = {reading}"
    (home / "minutes").mkdir()
    with Terminal(*patched(code)) as terminal:
        terminal.expect("1h 17m played", "q quit")
        for minute in ("18m", "19m"):
            (home / "minutes" / minute).touch()
            terminal.expect(f"1h {minute} played")
        while terminal.read():
            pass
        assert b"Pragmatic" not in terminal.received.partition(b"1h 19m played")[2]


def test_one_key_pauses_and_resumes_for_every_terminal(evening, seat):
    hands, other = seat(), seat("austria")
    hands.type("Z")
    other.poll()
    assert "PAUSED" in other.screen
    other.type("Z")
    hands.poll()
    assert "PAUSED" not in hands.screen


def test_the_suggested_countdown_takes_one_key_and_rings_once_everywhere(start, seat, wall):
    start("virgin-queen", "goto 1 negotiation")
    terminals = [seat(), seat("spain"), seat(watch=True)]
    terminals[2].type("S")
    assert "C Count down 10 minutes" in terminals[0].screen
    terminals[1].type("C")
    for seconds, rings, shown in ((0, 0, "10 min"), (599, 0, "1 min left"), (1, 1, "TIME IS UP")):
        wall.wait(seconds=seconds)
        for hands in terminals:
            hands.poll()
            hands.poll()
            assert len(hands.rings) == rings
            assert shown in hands.screen.splitlines()[0]
    late = seat()
    late.poll()
    assert "TIME IS UP" in late.screen
    assert not late.rings
    wall.wait(5)
    late.poll()
    assert "TIME IS UP" not in late.screen


def test_a_countdown_rings_on_time_though_the_machines_clock_goes_back(evening, seat, wall):
    hands = seat()
    hands.type("C1<enter>")
    hands.poll()
    wall.wait(-60)
    wall.wait(1)
    hands.poll()
    assert len(hands.rings) == 1
    assert "TIME IS UP" in hands.screen


@pytest.mark.parametrize(("key", "counted"), [("n", 46), ("y", 0), ("<escape>", 0)])
def test_after_a_long_gap_the_app_asks_once_whether_it_was_a_break(start, seat, wall, key, counted):
    start("virgin-queen", "goto 1 action")
    hands, other = seat(), seat("spain")
    wall.wait(46)
    opened_late = seat()
    hands.type(":ottoman bonus +1<enter>")
    for each in (hands, other, opened_late):
        each.poll()
        assert ("for 46m. Was that a break?" in each.screen) == (each is hands)
    hands.type(key)
    hands.poll()
    assert "Was that a break?" not in hands.screen
    hands.type("T")
    assert ("46m played" in hands.screen) == bool(counted)
    assert ("is not counted. If you were playing" in hands.screen) == (not counted)


def test_a_countdown_is_replaced_or_cancelled_and_a_watcher_can_do_neither(evening, seat, wall):
    hands, watcher = seat(), seat(watch=True)
    hands.type("C5<enter>C3<enter>")
    assert "3 min left" in hands.screen
    for key in "CZ":
        watcher.type(key)
        assert "You are watching" in watcher.screen
    hands.poll()
    hands.type("C<enter>")
    wall.wait(4)
    hands.poll()
    assert "Countdown cancelled" in hands.screen
    assert not hands.rings


def test_the_title_and_the_list_say_who_acts(evening):
    campaign = evening.campaign
    assert title_of(campaign) == "Prussia and Saxony (Host) to act · game 1 · Play Tracker"
    assert "game 1 · Prussia and Saxony (Host) to act" in Hands().screen
    campaign.sit("austria")
    assert title_of(campaign).startswith("Prussia")
    campaign.sit("saxony")
    assert title_of(campaign).startswith("▶ Your turn: Prussia and Saxony")
    campaign.sit()
    evening.do("end winner=austria")
    assert title_of(campaign).startswith("Game over")


def test_a_name_cannot_end_the_titles_sequence():
    assert title_sequence("a\x07\x1b\\\x9c\nb") == "\x1b]2;a��\\� b\x1b\\"


def test_a_time_of_less_than_a_minute_is_in_seconds(start, wall):
    game = start("maria", "goto 1 france.movement")
    wall.wait(seconds=40)
    game.do("goto 1 prussia.movement", "note begun")
    wall.wait(seconds=80)
    game.do("pause")
    hands = Hands(game.campaign, size=(140, 40))
    hands.type("T")
    said = " ".join(hands.screen.split())
    assert "France, Bavaria 40s 33%" in said
    assert "Prussia, Saxony 1m 67%" in said
    assert " 0m" not in said
