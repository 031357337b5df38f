"""Keys that are pressed by mistake or out of habit do no harm."""

import pytest

from tests.support.driving import Hands
from tracker.games.maria.conquests.names import FORTRESSES
from tracker.games.maria.politics import boxes
from tracker.games.maria.state import ELECTION_TURN, PENDING

SAXONY_TRACK = 'cells table=saxony-track values="Prussian*,neutral S,Austrian,(end)"'


@pytest.mark.parametrize(
    ("place", "is_at_once"), [("4 politics", True), ("2 politics", False), ("4 hussars", False)]
)
def test_the_election_card_asks_first_when_it_cannot_have_come_up(start, place, is_at_once):
    game = start("maria", f"goto {place}")
    hands = Hands(game.campaign)
    hands.type("e")
    assert (ELECTION_TURN.get(game.table) is not None) == is_at_once
    hands.type("<enter>")
    assert ELECTION_TURN.get(game.table) == game.table.turn


def test_the_form_says_how_to_mark_a_fortress(start):
    game = start("maria", "goto 1 france.movement")
    hands = Hands(game.campaign)
    hands.type("fprag")
    assert "go down to Defender within 3" in hands.screen
    hands.type("<down><down><down>y<enter>")
    assert [each.name for each in PENDING.all(game.table).values()] == ["prag"]


def test_a_misspelt_name_keeps_the_cursor(start):
    game = start("maria", "goto 1 prussia.movement")
    hands = Hands(game.campaign)
    hands.type("fbresalu<enter>")
    assert "Did you mean Breslau?" in hands.screen
    hands.type("<ctrl+u>breslau<enter>")
    assert FORTRESSES.holder(game.table, "breslau") == "prussia"


def test_a_new_name_that_is_like_a_known_one_can_still_be_given(start):
    game = start("maria", "goto 1 prussia.movement")
    Hands(game.campaign).type("fbresalu<enter><down>aus<enter>")
    assert FORTRESSES.holder(game.table, "bresalu") == "prussia"


def test_enter_visits_every_shift_once_one_track_is_copied(start):
    hands = Hands(start("maria", SAXONY_TRACK).campaign)
    hands.type("<enter>nnn61<enter>")
    visited = []
    for _ in range(3):
        visited.append(hands.app.front.form.key)
        hands.type("n<enter>")
    assert visited == ["saxony", "russia", "italy"]


@pytest.mark.parametrize(
    ("keys", "last"), [("7654", 26 - 22), ("7<enter>6<enter>5<enter>4<enter>3", 3)]
)
def test_an_enter_after_each_row_does_not_save_before_the_last(start, keys, last):
    game = start("maria")
    hands = Hands(game.campaign)
    hands.type("m<enter>")
    assert "if empty, the rest of the 26" in hands.screen
    hands.type(f"{keys}<enter>")
    assert game.campaign.whole_table().count("france", "noailles") == last


def test_a_hidden_form_that_was_left_starts_afresh(start):
    hands = Hands(start("maria").campaign)
    hands.type("maus<enter>6<escape>m")
    assert hands.app.front.form.texts == {}


def test_an_enter_after_a_lists_number_chooses_nothing_more(start):
    game = start("maria")
    hands = Hands(game.campaign)
    hands.type("p" + "<enter>".join("12345") + "<enter><escape>")
    assert boxes.copied(game.table, "saxony") == ["Prussian*", "neutral S", "Austrian"]


def test_a_subsidy_asks_for_its_giver_in_another_powers_stage(start):
    game = start("maria", "goto 1 prussia.movement")
    hands = Hands(game.campaign)
    hands.type("asubsidy<enter>pru<enter>sax<enter>2<enter>")
    assert "Prussia to Saxony" in hands.screen


def test_the_list_of_fortresses_says_which_carry_a_marker(start):
    table = start("maria", "fortress by=france name=prag").table
    marked = [
        key
        for key in ("prag", "koln", "wien", "breslau")
        if "victory marker" in FORTRESSES.facts_in_words(table, key)
    ]
    assert marked == ["prag", "breslau"]
