import re

import pytest

from screens.shell import keymap
from screens.shell.keys import CHANGING
from tests.support.driving import Hands
from tracker.campaigns.collection import Campaigns


def help_of(hands):
    hands.resize(140, 60)
    hands.type("?")
    assert "Help: " in hands.screen
    said = re.sub(r"\s+", " ", hands.screen)
    hands.type("?")
    return said


def test_it_lists_the_screens_keys_and_the_games(start, snapshot):
    hands = Hands(start("maria").campaign)
    hands.type("t")
    said = help_of(hands)
    for line in ("↑ ↓ ← → Choose a track", "u Undo", "P Private note", "revise N", "‹2›"):
        assert line in said
    hands.type("?")
    snapshot(hands, "help")
    hands.type("<escape>")
    assert hands.app.screen.name_in_words == "Tracks"


@pytest.mark.parametrize(
    ("keys", "first"), [("", "Undo"), ("l", "Correct the entry"), ("r", "Search"), ("f", "enter")]
)
def test_the_main_keys_come_first_and_fit_a_small_window(start, keys, first):
    hands = Hands(start("maria", "next").campaign, (80, 24))
    hands.type(f"{keys}?")
    lines = [line.strip(" │") for line in hands.screen.splitlines()]
    heading = lines.index("The main keys here")
    main = lines[heading : lines.index("", heading)]
    assert heading <= 2
    assert len(main) <= 16
    assert first in " ".join(main)


def test_the_keys_of_this_step_lead_the_home_screen_s(start):
    hands = Hands(start("virgin-queen", "next to action").campaign)
    hands.type("?")
    assert hands.screen.index("Play a card") < hands.screen.index("Undo")


def test_it_leaves_out_what_does_not_work_there(start):
    hands = Hands(start("maria").campaign)
    hands.type("ttm")
    assert "Raise the chosen track" not in help_of(hands)
    hands.type("r")
    assert "the next step" not in help_of(hands)
    hands.type("<escape>f")
    said = help_of(hands)
    assert "Go on, roll or save" in said
    assert not re.search("Quit|Undo|Private note|Commands|Theme", said)
    assert not re.search("Undo|Commands", help_of(Hands()))


def test_seats_and_watchers_are_offered_only_what_they_may_do(start, seat):
    start("maria")
    assert "Peek" in help_of(seat())
    assert "Peek" not in help_of(seat("austria"))
    said = help_of(seat(watch=True))
    assert "Reference" in said
    assert not re.search("Undo|the next step|Raise|Private note|Commands", said)
    assert keymap.actions().keys() >= CHANGING


def test_an_ending_does_not_close_a_form_that_waits_behind_it(start, seat):
    game = start("maria")
    hands = seat()
    hands.type("f?")
    game.do("end winner=austria")
    hands.poll()
    hands.type("<escape>")
    assert hands.app.screen.holds_typing


def test_a_screen_s_own_keys_come_before_those_that_move_in_its_list(start):
    hands = Hands(start("maria", "next").campaign, (46, 40))
    hands.type("l?")
    assert hands.screen.index("Remove the entry") < hands.screen.index("A page up")


@pytest.mark.parametrize(
    ("keys", "offer"),
    [
        ("", "space next"),
        ("", "+/- change"),
        ("S", "space next"),
        ("s", "enter go on"),
        ("t", "= set"),
        ("t", "v peek"),
        ("l", "e correct"),
        ("lh", "B branch"),
        ("T", "Z pause"),
        ("2", "+ adds it"),
    ],
)
def test_no_screen_offers_a_watcher_a_key_that_would_be_refused(start, seat, keys, offer):
    start("maria", "next")
    host = seat()
    watcher = seat(watch=True)
    host.type(keys)
    watcher.type(keys)
    assert offer in host.screen
    assert offer not in watcher.screen
    assert "? help" in watcher.screen


@pytest.mark.parametrize("game", ["maria", "virgin-queen", "conquest", "conquistador"])
def test_the_home_screen_s_first_page_names_the_scoreboard_and_the_graph(game):
    hands = Hands(Campaigns.demo(game), (80, 24))
    hands.type("?")
    assert re.search(r"S +Scoreboard", hands.screen)
    assert re.search(r"c +Graphs", hands.screen)
