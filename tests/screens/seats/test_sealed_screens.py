"""Sealed choices by keys: on one keyboard, and from seats."""

import pytest

from tests.support.driving import Hands
from tracker.views import log, summary

MAJORS = ("france", "prussia", "pragmatic", "austria")


def row(game, track):
    game.campaign.refresh()
    return [game[power, track] for power in MAJORS]


def words_on(hands):
    return " ".join(hands.screen.split())


# Cards that were laid on the table


def test_a_bid_of_three_cards_in_at_most_ten_keys(start):
    game = start("maria")
    assert Hands(game.campaign).type("<enter>410n612<enter>") <= 10
    assert row(game, "saved") == [0, 0, 0, 0]
    assert row(game, "hand") == [1, 9, 3, 4]  # outbid, Prussia takes its card back


def test_the_keys_of_the_first_release_make_the_same_bid(start):
    game = start("maria")
    Hands(game.campaign).type("<enter>4<enter><enter>reserve<enter>6<enter>au<enter>")
    assert row(game, "saved") == [0, 4, 16, 0]
    assert row(game, "hand") == [2, 8, 2, 4]


# One keyboard


def test_the_form_goes_from_player_to_player_and_then_asks_who_takes(start):
    game = start("maria")
    hands = Hands(game.campaign)
    hands.type("y7<enter>b<enter>n<enter>r<enter>")
    assert row(game, "saved") == [0, 7, 0, 16]
    assert "Prussia: 7; France: bluff" in words_on(hands)
    hands.type("1<enter>")
    assert row(game, "saved") == [0, 7, 0, 0]
    assert "What a Political Card did" in hands.screen


@pytest.mark.parametrize("size", [(46, 19), (80, 24), (140, 40)])
@pytest.mark.parametrize("before", [(), ("lay card=none",) * 3], ids=["first", "last"])
def test_nothing_on_the_shared_screen_depends_on_what_is_typed(start, size, before):
    hands = Hands(start("maria", *before).campaign, size=size)
    hands.type("y")
    seen = []
    for typed in ("2", "10", "reserve", "b", "none", "77"):
        hands.type(f"<ctrl+u>{typed}")
        looks = [hands.strips, hands.cursor]
        hands.type("<left><up>")
        seen.append([*looks, hands.strips])
        hands.type("<down>")
    assert "••••" in hands.screen
    assert all(each == seen[0] for each in seen)


def test_a_slip_is_cleared_and_not_repeated(start):
    game = start("maria")
    hands = Hands(game.campaign)
    hands.type("y77<enter>")
    assert "Card must be" in hands.screen
    assert "77" not in hands.screen
    hands.type("7<enter>")
    game.do("turn-up")
    assert row(game, "saved") == [0, 7, 0, 0]


def test_the_command_line_does_not_call_a_sealed_answer_back(start):
    hands = Hands(start("maria").campaign)
    hands.type(":lay card=reserve<enter>:<up>")
    assert "reserve" not in hands.screen.lower()


def test_a_player_who_peeks_sees_the_plan_as_it_is_typed(start):
    hands = Hands(start("conquistador", "next to planning").campaign)
    hands.type("vyyk1b6 Cuba")
    assert "k1b6 Cuba" in hands.screen
    hands.type("<enter>k1b8 Brazil")
    assert hands.screen.count("Brazil") == hands.screen.count("Cuba") == 1  # in the list of areas


def test_a_seat_mends_its_own_card_from_the_log(start, seat):
    game = start("maria", "lay card=7")
    seat("prussia").type("le<down>9<enter><enter>")
    game.do("turn-up")
    assert row(game, "saved") == [0, 9, 0, 0]


# Seats


def test_three_seats_lay_in_turn_and_all_see_the_turn_up(start, seat):
    game = start("maria")
    frederick, louis, maria = seat("prussia"), seat("france"), seat("austria")
    board = seat(watch=True)
    board.type("S")
    frederick.type("<enter>res")
    assert "res" in frederick.screen
    assert "••" not in frederick.screen
    frederick.type("<enter>")
    assert frederick.is_home  # the Pragmatic Army lays after France

    for hands in (louis, maria, board):
        hands.poll()
    assert louis.rings
    assert "Your Tactical Card for France is due (key y)" in words_on(louis)
    assert "Your Tactical Card for Austria is due after France" in words_on(maria)
    assert "Waiting for the Tactical Card of France, Pragmatic and Austria" in words_on(board)

    louis.close()
    louis = seat("france")
    assert "Your Tactical Card for France is due (key y)" in words_on(louis)
    for hands, keys in ((louis, "yb<enter>"), (frederick, "y3<enter>"), (maria, "<enter>9<enter>")):
        hands.poll()
        hands.type(keys)
    assert row(game, "saved") == [0, 16, 3, 9]
    for hands in (frederick, louis, maria, board):
        hands.poll()
        assert "Prussia: Reserve 16" in words_on(hands)
        assert "Austria: 9" in words_on(hands)

    frederick.type("<enter>y<enter>")
    maria.poll()
    assert "It is Austria's turn to take a Political Card" in words_on(maria)
    maria.type("<enter>y<enter>")
    assert row(game, "hand") == [2, 8, 3, 4]


def test_a_turn_up_is_shown_once_as_the_campaign_opens(start, seat):
    start("maria", "lay card=7", "lay card=bluff", "lay card=none", "lay card=4")
    said = words_on(seat())
    assert "Welcome back" in said
    assert said.count("Prussia: 7") == 1
    assert said.count("Cards turn up") == 1


def test_a_seat_that_picks_the_bid_from_the_list_lays_face_down(start, seat):
    game = start("maria")
    seat("prussia").type("apolitical bid<enter>7<enter><enter><enter><enter><enter><enter>")
    assert row(game, "saved") == [0, 0, 0, 0]
    assert game.shown["waiting_for"] == ["france", "pragmatic", "austria"]


def test_a_seat_is_led_from_its_card_through_its_choices_to_the_effects(start, seat):
    game = start("maria", "lay card=9", "lay card=2", "lay by=austria card=3")
    frederick = seat("prussia")
    frederick.type("<enter>8<enter>")  # the Pragmatic Army's card turns all of them up
    frederick.type("n<enter>")  # Prussia saves
    frederick.type("y<enter>")  # the Pragmatic Army takes a card
    assert frederick.is_home
    assert "It is Austria's turn" in words_on(frederick)
    maria = seat("austria")
    maria.type("<enter>y<enter>2<enter><enter>")
    assert row(game, "saved") == [0, 9, 0, 0]
    assert game["austria", "troops"] == 30


TWINS = {
    "maria": ("austria", "france", [], "lay by=austria card={}", ("10", "bluff", "3")),
    "conquistador": (
        *("england", "france", ["next to planning"]),
        *("plan by=england text={}", ("Cuba", "Up the Hudson, and home", "Brazil")),
    ),
    "virgin-queen": (
        *("england", "france", ["next to spring"]),
        *("keep by=england card={}", ("queen", "walsingham", "queen")),
    ),
}


@pytest.mark.parametrize("game", TWINS)
def test_twins_that_differ_in_a_sealed_answer_look_the_same_to_others(
    start, campaigns, cli, home, game
):
    owner, other, before, command, (*firsts, second) = TWINS[game]
    seen = []
    for first in firsts:
        played = start(game, *before)
        played.campaign.sit(owner)
        number = played.do(command.format(first)).id
        played.do(command.format(second), "undo", "redo", "undo")
        played.do(f"revise {number} {command.format(first)}", "next")
        name = played.campaign.name
        looks = []
        for path in (home / f"{name}.csv", home / f"{name}.html"):
            assert cli("export", name, path).status == 0
            looks.append(path.read_text())
        for viewer in (other, None):
            campaign = campaigns.open(name)
            campaign.sit(viewer)
            looks += [summary.summary(campaign), *(line.json() for line in log.lines(campaign))]
            hands = Hands(campaign)
            for keys in ("", "y", "l<up><enter>", "s<end>"):
                hands.type(keys)
                looks.append(hands.screen)
                hands.home()
        seen.append([str(each).replace(name, "game") for each in looks])
    assert seen[0] == seen[1]
