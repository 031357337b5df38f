"""A deck, as Virgin Queen's uses it: where its cards are, through undo, corrections and seats."""

import pytest

from tracker.errors import Repeat
from tracker.rules.game import rules_of
from tracker.rules.named.deck import Deck


@pytest.fixture
def game(start):
    return start("virgin-queen", "next to action", options={"cards": "named"})


def place(game, card):
    return game.shown["decks"]["cards"][str(card)]["place"]


def headings(game):
    [deck] = rules_of(game.table).decks
    return {line.key: group.heading for group in deck.groups(game.table) for line in group.lines}


def test_cards_enter_by_turn_and_discards_come_back(game):
    game.do("play card=21", "play card=63e")
    assert [place(game, card) for card in (21, 63, 74, 80)] == [
        "discards",
        "removed",
        "later",
        "later",
    ]
    game.do("next turn")
    assert [place(game, card) for card in (21, 63, 74, 80)] == ["deck", "removed", "deck", "later"]


def test_its_page_groups_the_cards(game):
    game.do("play card=21", "play card=63e")
    found = headings(game)
    assert [found[card] for card in ("21", "63", "5", "22", "74")] == [
        "Played this turn",
        "Removed",
        "Mandatory events still to come",
        "May still come",
        "Entering later",
    ]


def test_a_second_play_is_refused_unless_the_card_was_taken_back(game):
    first = game.do("play card=21")
    with pytest.raises(Repeat, match=f"discard pile, since entry {first.id}"):
        game.do("play card=21")
    game.do("play card=21 again=yes", "locate card=21 pile=deck", "play card=21")
    played = {"by": "england", "turn": 1, "how": "for its CP"}
    assert game.shown["decks"]["cards"]["21"]["played"] == played


def test_a_card_that_has_not_entered_is_warned_of(game):
    assert list(game.do("play card=79").warnings) == [
        "Synod of Emden has not entered the game yet."
    ]


def test_undo_and_corrections_put_cards_back(game):
    first = game.do("play card=21")
    game.do("play card=22", "play card=23", "undo")
    assert place(game, 23) == "deck"
    game.do(f"amend {first.id} play card=63e")
    assert [place(game, card) for card in (21, 63, 22)] == ["deck", "removed", "discards"]
    assert game.shown["decks"]["cards"]["22"]["played"]["by"] == "spain"


def test_every_seat_sees_the_same_deck(game, campaigns):
    spain = campaigns.open("game 1")
    spain.sit("spain")
    spain.do("response by=spain card=13")
    france = campaigns.open("game 1")
    france.sit("france")
    [deck] = france.rules.decks
    assert deck.place(france.view, "13") == "discards"


def test_a_renamed_card_answers_to_its_new_name(game):
    game.do('rename among=cards name=64 to="Alchemy"')
    assert game.do("play card=alch").text == "Ottoman plays Alchemy for 2 CP"


def test_a_deck_that_is_reshuffled_by_its_game_keeps_its_discards_until_then(game):
    class Slow(Deck):
        id = "cards"

    game.do("play card=21", "play card=63e", "next turn")
    table = game.table.scratch()
    assert Slow().cards_in(table, "discards") == ["21"]
    Slow().reshuffle(table)
    assert [Slow().place(table, card) for card in ("21", "63")] == ["deck", "removed"]


def test_a_game_that_names_no_card_shows_no_deck(start):
    assert start("virgin-queen", "next to action", "play").shown["decks"] == {}
