"""What a first-time table of four types and reads."""

import pytest

from screens.text import graph
from tests.support.driving import Hands
from tracker.errors import Refusal
from tracker.views import history, log

PEOPLE = {"red": "Ann", "blue": "Bob", "green": "Cy", "yellow": "Dee Dee"}


@pytest.fixture
def game(start):
    names = [f'player seat={seat} name="{name}"' for seat, name in PEOPLE.items()]
    return start("conquest", *names, 'order players="bob ann dee dee cy"', players=4)


def test_players_names_are_taken_where_several_are_listed(game):
    assert game.table.order == ["blue", "red", "yellow", "green"]
    battle = "land by=bob against=ann attacker=2 defender=1 with-yellow=1 attacker-hits=1"
    entry = game.do(f"{battle} defender-hits=0 allies=dee")
    assert "Blue (with Yellow) beats Red" in entry.text


def test_a_refusal_uses_the_games_own_word(game):
    with pytest.raises(Refusal, match='no player "zed"'):
        game.do("order players=bob,zed")


def test_a_forecast_is_not_listed_as_a_change(game):
    line = log.line(game.campaign, game.do("special-tax by=red talents=5").id)
    assert [change.track for change in line.changes] == ["talents", "chaos"]
    assert "penalty" in [change["track"] for change in line.json()["changes"]]


def test_vp_that_come_at_once_are_drawn_as_one_step(game):
    game.do("red vp +20", *["note x"] * 4)
    assert graph.by_column(history.chart(game.campaign, "vp"), "red", 11) == [0] * 5 + [20] * 6


def test_enter_after_an_instant_key_opens_nothing(game):
    game.do("next to round-1")
    hands = Hands(game.campaign)
    hands.type("m<enter>")
    assert hands.is_home
    hands.type("<enter>")
    assert not hands.is_home


def test_a_spare_enter_leaves_the_set_up_checklist_open():
    hands = Hands()
    hands.type("nconquest")
    while hands.app.play is None:
        hands.type("<enter>")
    hands.type("<enter>")
    assert "Set up the table" in hands.screen


def test_shared_losses_are_asked_in_words_and_offer_only_what_is_there(game):
    game.do("next to round-1")
    hands = Hands(game.campaign)
    hands.type("dann⏎2i1l⏎4⏎dee⏎3⏎bbbb⏎iii⏎".replace("⏎", "<enter>"))
    assert "Type Blue's share. The rest falls on Yellow." in hands.screen
    assert "2 infantry" in hands.screen
    assert "Leader 1" in " ".join(hands.screen.split())
    assert "catapult" not in hands.screen


def test_late_vp_are_all_named(game):
    game.do("place by=red province=asia,asia", "place by=blue province=asia", "next turn")
    text = game.do("province name=asia vp=10,5").text
    assert "Move the VP markers for season 1: Red +10 and Blue +5" in text


def test_a_letter_that_does_nothing_at_home_says_so(game):
    hands = Hands(game.campaign)
    hands.type("z")
    assert "Key z does nothing here" in hands.screen
    hands.type("A")
    assert "Yellow (Dee Dee)" in hands.screen


def test_starting_influence_that_is_short_stays_in_view(game):
    game.do("place red=itititit blue=itititit green=itititit yellow=ititit")
    hands = Hands(game.campaign, (140, 40))
    assert "is incomplete for Yellow" in hands.screen
    assert "Play has not begun" in game.do("influence by=red").warnings[0]
    hands.type("Ait<enter>")
    assert game["yellow", "influence"] == 4
    assert "incomplete" not in hands.screen


@pytest.mark.parametrize("keys", ["t", "c", ":player<enter>", "dann<enter>"])
def test_players_are_named_beside_their_colours(game, keys):
    game.do("next to round-1")
    hands = Hands(game.campaign)
    hands.type(keys)
    assert "(Bob)" in hands.screen


@pytest.mark.parametrize("size", [(80, 24), (80, 22), (80, 20), (80, 18)], ids=str)
def test_the_influence_panel_is_shown_or_pointed_to(game, size):
    game.do("next to round-2", "place by=red province=italia", "blue city italia =1")
    game.do("yellow chaos +6", "red chaos +4", "green chaos +4", "blue chaos +2")
    screen = Hands(game.campaign, size).screen
    assert "Influence by province" in screen or "tab more" in screen


def test_no_more_of_an_enemys_tokens_are_replaced_than_it_has(game):
    game.do("next to round-1", "red tokens italia =1")
    hands = Hands(game.campaign)
    hands.type("iitalia<enter>2<enter>ann")
    assert "replace 1 of Red's tokens and 1 province token" in hands.screen
    assert "Was the token theirs?" not in hands.screen


def test_a_long_battle_says_which_round_its_removals_are_for_and_adds_them_up(game):
    game.do("next to round-1")
    hands = Hands(game.campaign)
    hands.type("dann⏎5⏎3⏎⏎iib⏎ibb⏎⏎ibb⏎ibb⏎".replace("⏎", "<enter>"))
    assert "On the board, for round 2:" in hands.screen
    assert "Lost in all rounds · Blue: Infantry 2 · Red: Infantry 3" in hands.screen


def test_a_correction_has_its_force_in_words(game):
    game.do("next to round-1", "recruit units=4i1c1g")
    hands = Hands(game.campaign)
    hands.type("le")
    assert "4 infantry, 1 cavalry and 1 galley" in hands.screen
    hands.type("<home>3<enter><enter>")
    assert game["blue", "talents"] == 80 - 3 * 5 - 10 - 15
