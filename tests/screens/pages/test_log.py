"""The log, and the table as it stood."""

import re

import pytest

from tests.support.driving import Hands
from tracker.campaigns import backups
from tracker.campaigns.collection import Campaigns
from tracker.views import log

PLAYED = ("france hand +1", "prussia pool -2", "next turn", "note Glatz été", "prussia hand -1")


def listed(hands):
    return [
        int(number) for number in re.findall(r"^│[▶ ] [T\d]* +(\d+)  ", hands.screen, re.MULTILINE)
    ]


def chosen(hands):
    assert hands.screen.count("▶") == 1
    return int(re.match(r"▶ [T\d]* +(\d+)  ", hands.cursor)[1])


@pytest.fixture
def long_game(start):
    """Sixty notes. Every tenth says "winter"."""
    notes = [f"note {'summer' if number % 10 else 'winter'}" for number in range(1, 61)]
    return start("maria", *notes)


def test_the_log_and_an_entry(snapshot):
    hands = Hands(Campaigns.demo("conquest"))
    hands.type("l")
    assert chosen(hands) == hands.app.play.campaign.length
    snapshot(hands, "log")
    hands.type("/land battle<enter><enter>")
    assert ":land by=green against=yellow" in hands.screen
    snapshot(hands, "log-entry")
    hands.type("<enter>h")
    snapshot(hands, "history")


def test_the_cursor_moves_and_stays_in_view(long_game):
    hands = Hands(long_game.campaign, (40, 12))
    hands.type("l")
    for keys, number in (("", 60), ("<up>", 59), ("<home>", 1), ("<up><down>", 2), ("<end>", 60)):
        hands.type(keys)
        assert chosen(hands) == number
    hands.type("<pageup>")
    assert chosen(hands) < 59
    hands.type("<pagedown>")
    assert chosen(hands) == 60


def test_the_cursor_follows_new_entries_only_from_the_last(start, campaigns):
    hands = Hands(start("maria", *PLAYED).campaign)
    other = campaigns.open("game 1")
    for keys, number in (("l", 6), ("<up>", 5)):
        hands.type(keys)
        other.do("note elsewhere")
        hands.poll()
        assert chosen(hands) == number


def test_a_wide_window_shows_the_tracks_as_they_stood(start):
    hands = Hands(start("maria", *PLAYED).campaign, (140, 40))
    for keys, number, pool in (("l", 5, 9), ("<home>", 1, 11), ("<down>", 2, 9)):
        hands.type(keys)
        assert f"Tracks after entry {number}" in hands.screen
        assert f" {pool} of 13" in hands.screen


def test_only_the_entries_in_view_are_read(long_game, monkeypatch):
    hands = Hands(long_game.campaign)
    hands.type("l")
    read = set()
    line = log.line
    monkeypatch.setattr(log, "line", lambda campaign, n: read.add(n) or line(campaign, n))
    hands.type("<home>")
    assert read == set(listed(hands))


@pytest.mark.parametrize(
    ("keys", "numbers"),
    [
        ("fpp", [2, 3, 5]),
        ("ft2<enter>", [4, 5]),
        ("frp", [2]),
        ("/ETE<enter>", [4]),
        ("fppft1<enter>", [2, 3]),
    ],
)
def test_the_log_filters(start, keys, numbers):
    hands = Hands(start("maria", *PLAYED).campaign)
    hands.type("l" + keys)
    assert listed(hands) == numbers
    hands.type("fc")
    assert listed(hands) == [1, 2, 3, 4, 5]


def test_keys_typed_after_a_search_act_on_what_it_found(long_game):
    hands = Hands(long_game.campaign)
    hands.type("l/winter<enter>")
    assert listed(hands) == [10, 20, 30, 40, 50, 60]
    hands.type("/win<enter><home>")
    assert chosen(hands) == 10
    hands.type("/autumn<enter>e")
    assert "No entry matches" in hands.screen
    assert "There is no entry here" in hands.screen


def test_a_search_follows_a_revision(start):
    game = start("maria", "note winter", "note summer")
    hands = Hands(game.campaign)
    hands.type("l/winter<enter>:revise 2 note winter too<enter><enter>")
    assert listed(hands) == [1, 2, 3]


def test_a_seat_cannot_find_anothers_secret(start, seat):
    start("maria", "austria karl =6")
    for faction, numbers in (("austria", [1]), ("prussia", [])):
        hands = seat(faction)
        hands.type("l/karl<enter>")
        assert listed(hands) == numbers


def test_the_rest_of_a_picked_name_is_no_command(start):
    game = start("maria", "prussia hand -1")
    Hands(game.campaign).type("lffaustria")
    assert game.campaign.length == 1


def test_the_table_as_it_stood_and_a_branch_from_it(start, campaigns):
    hands = Hands(start("maria", *PLAYED).campaign)
    hands.type("l<home>h")
    assert all(text in hands.screen for text in ("after entry 1", "11 of 13", "Turn 1 of"))
    hands.type("<right>+ u")
    assert "9 of 13" in hands.screen
    hands.type("B<enter>-")
    assert campaigns.open("game 1").view.value("prussia", "pool") == 9
    assert campaigns.open("game 1 from 2").view.value("prussia", "pool") == 8
    assert campaigns.open("game 1").length == 5


def test_history_steps_by_entry_and_by_turn(start):
    hands = Hands(start("maria", *PLAYED).campaign)
    steps = [
        ("lh", "after entry 5", "9 of 13"),
        ("<up>", "after entry 2", "9 of 13"),
        ("<home>", "at the start", "11 of 13"),
        ("<down>", "after entry 3", "9 of 13"),
        ("<left><left>", "after entry 1", "11 of 13"),
        ("<end>", "after entry 5", "9 of 13"),
    ]
    for keys, moment, pool in steps:
        hands.type(keys)
        assert moment in hands.screen
        assert pool in hands.screen


def test_history_and_the_log_follow_a_restore_made_elsewhere(start, campaigns):
    hands = Hands(start("maria", *PLAYED).campaign)
    hands.type("l<up>h")
    backups.restore(campaigns.store, "game 1", "start")
    hands.poll()
    assert "at the start" in hands.screen
    assert "replaced" in hands.screen
    campaigns.open("game 1").do("note anew")
    hands.poll()
    hands.type("<right>")
    assert "Note: anew" in hands.screen
    hands.type("<escape>")
    assert (listed(hands), chosen(hands)) == ([1], 1)


def test_a_seat_cannot_branch(start, seat, campaigns):
    start("maria", *PLAYED)
    hands = seat("prussia")
    hands.type("lhB")
    assert "Only the shared screen" in hands.screen
    assert campaigns.names() == ["game 1"]


def test_the_margin_marks_where_each_turn_starts(start):
    hands = Hands(start("maria", *PLAYED).campaign)
    hands.type("l")
    assert re.findall(r"T(\d) +(\d)  ", hands.screen) == [("1", "1"), ("2", "4")]


def test_history_shows_a_battle_with_its_dice(start):
    battle = "field by=spain against=france attacker=2 defender=1"
    game = start("virgin-queen", f"{battle} attacker-rolls=5,6 defender-rolls=1,2")
    hands = Hands(game.campaign)
    hands.type("lh")
    assert "Defender rolls 1 2: 0 hits" in hands.screen
    hands.type("<enter>")
    assert "Entry 1 · Turn 1" in hands.screen
    hands.type("<escape><home><enter>")
    assert "AS IT STOOD at the start" in hands.screen
