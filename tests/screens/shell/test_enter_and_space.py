"""One Enter too many opens nothing and rolls nothing, and Space in a form ends no step."""

import pytest

from tests.support.driving import Hands

ROUND_1 = "goto 1 round-1"


def last_line(hands):
    return hands.screen.splitlines()[-1]


@pytest.mark.parametrize("saving", ["p10<enter>t<enter>", "e2<enter>", "nhello<enter>"])
def test_one_enter_too_many_opens_nothing(start, saving):
    game = start("conquest", ROUND_1)
    hands = Hands(game.campaign)
    hands.type(f"{saving}<enter>")
    assert hands.is_home
    assert "saved already" in hands.screen
    hands.type("u")
    assert game.campaign.ledger.entry(3).kind == "undo"


def test_the_enter_after_that_opens_the_form(start):
    hands = Hands(start("conquest", ROUND_1).campaign)
    hands.type("p10<enter>t<enter><enter><enter>")
    assert hands.app.front.form.procedure.id == "recruit"


def test_one_enter_too_many_only_closes_a_battle(start):
    game = start("conquest", ROUND_1)
    hands = Hands(game.campaign)
    hands.type("blblue<enter>1<enter>1<enter>ibb<enter>bbb<enter>")
    while game.campaign.length == 1 and not hands.app.front.form.alarm:
        hands.type("<enter>")
    hands.type("<enter>")
    assert hands.is_home


def test_one_enter_too_many_rolls_no_die_of_a_follow_up(start):
    game = start("conquistador")
    hands = Hands(game.campaign)
    hands.type("acapture<enter>e<enter>hav<enter>")
    while hands.app.front.form.procedure.id == "capture":
        hands.type("<enter>")
    assert "enter roll" in last_line(hands)
    hands.type("<enter>")
    assert "enter roll" in last_line(hands)
    hands.type("<enter>")
    assert "enter save" in last_line(hands)


def test_enter_leads_from_one_nation_to_the_next_and_stops_after_the_last(start):
    game = start("conquistador", "goto 2", "next to planning", players=2)
    hands = Hands(game.campaign)
    hands.type("<enter>k1<enter><enter>k2<enter><enter>")
    assert hands.is_home
    assert [game[nation, "carrack"] for nation in game.table.order] == [1, 2]


@pytest.mark.parametrize("reopening", ["", "<escape>o<enter>"])
def test_space_in_a_to_do_ends_no_step_however_it_was_opened(start, reopening):
    game = start("conquistador")
    hands = Hands(game.campaign)
    hands.type(f"agar<enter>e<enter>hav<enter>4<enter>{reopening}  ")
    form = hands.app.front.form
    assert (form.procedure.id, form.key, game.campaign.length) == ("land", "attacker", 1)
    assert not form.is_typed_in
    assert "Space does not move play on" in hands.screen


def test_the_last_line_says_what_enter_will_do(start):
    game = start("conquistador", "goto 5 charters")
    hands = Hands(game.campaign)
    hands.type("<enter>")
    said = []
    while not hands.is_home:
        said.append(last_line(hands).split("  ")[0].strip())
        hands.type("<enter>")
    assert said[-3:] == ["enter next row", "enter roll", "enter save"]


def test_a_long_force_leaves_room_for_enter_on_the_battle_board(start):
    hands = Hands(start("conquest", ROUND_1).campaign)
    hands.type("blblue<enter>10i10c6k2g1")
    assert "enter go on" in last_line(hands)


def test_enter_drops_a_stray_digit_and_says_so(start):
    game = start("conquest", ROUND_1)
    hands = Hands(game.campaign)
    hands.type("3<enter>")
    assert "The 3 is dropped" in hands.screen
    hands.type("<enter>")
    assert hands.app.front.form.procedure.id == "recruit"
    assert game.campaign.length == 1
