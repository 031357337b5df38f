"""The battle board says whose dice the tracker rolls, and has a key for choosing losses."""

import pytest

from tests.support.driving import Hands

ARMIES = "blblue<enter>4c2<enter>4c2<enter><enter>"
WITH_AN_ALLY = "blblue<enter>4<enter>4<enter>g<enter>2<enter>"


def last_line(hands):
    return hands.screen.splitlines()[-1].strip()


@pytest.fixture
def game(start):
    return start("conquest", "order players=r,blu,g,y", "goto 1 round-1", players=4)


@pytest.fixture
def hands(game):
    return Hands(game.campaign)


def test_an_empty_dice_field_says_that_the_tracker_rolls(game, hands):
    entries = game.campaign.length
    hands.type(f"{ARMIES}ibb<enter>ibb<enter><enter>")
    assert last_line(hands).endswith("enter: the tracker rolls Red's dice")
    hands.type("<enter>")
    assert last_line(hands).endswith("enter: the tracker rolls both sides' dice")
    hands.type("bbb")
    assert last_line(hands).endswith("enter: the tracker rolls Red's dice")
    assert hands.app.front.form.scene().board.attacker.roll.dice == []
    hands.type("<enter>")
    assert len(hands.app.front.form.scene().board.attacker.roll.dice) == 3
    assert game.campaign.length == entries


def test_dice_that_were_typed_over_do_not_fall_unasked_in_the_next_round(hands):
    hands.type(f"{ARMIES}<enter><enter>")
    form = hands.app.front.form
    form.go_to("attacker-rolls")
    hands.app.front.load_field()
    hands.type("bbb<enter>bbb<enter>")
    while not form.rounds:
        hands.type("<enter>")
    assert form.scene().board.attacker.roll.dice == []


def test_virgin_queen_names_the_dice_and_takes_the_losses_key(start):
    hands = Hands(start("virgin-queen", "goto 1 action").campaign)
    hands.type("bf4c2<enter>2<enter>")
    assert "enter: the tracker rolls" in last_line(hands)
    hands.type("111111<enter>611L")
    assert hands.app.front.form.key == "attacker-losses"


@pytest.mark.parametrize("before", ["", "<enter>"])
def test_the_losses_key_goes_through_the_allies_and_on_to_the_retreat(game, hands, before):
    hands.type(f"{WITH_AN_ALLY}bbb<enter>iib{before}")
    assert "L choose losses" in last_line(hands)
    asked = []
    for keys in ("L", "1<enter>", "<enter>"):
        hands.type(keys)
        asked.append(hands.app.front.form.key)
    assert asked == ["attacker-losses", "losses-green", "retreat"]
    assert "Red removes 1 infantry. Green removes 1 infantry." in hands.screen


def test_enter_goes_forward_from_losses_that_were_reached_with_down(hands):
    hands.type(f"{WITH_AN_ALLY}bbb<enter>iib")
    form = hands.app.front.form
    while form.key != "attacker-losses":
        hands.type("<down>")
    hands.type("1<down><down><enter>")
    assert form.key == "retreat"


def test_the_losses_key_chooses_a_dearer_unit(hands):
    hands.type(f"{ARMIES}ibb<enter>bbbL1 cavalry<enter>")
    assert hands.app.front.form.key == "retreat"
    assert "Blue removes 1 cavalry." in hands.screen


def test_the_help_names_the_losses_key_first(hands):
    hands.type(ARMIES)
    hands.type("?")
    assert hands.screen.split("The main keys here")[1].replace("│", " ").split()[:2] == [
        "L",
        "Choose",
    ]


def test_the_board_uses_whole_words(hands):
    hands.type("blblue<enter>4c2<enter>4c2<enter><enter>")
    assert "3 dice, no bonus" in hands.screen
    assert "─ Draw" not in hands.screen
    hands.type("icp")
    assert "║Infantry║║Cavalry║│Catapult│" in hands.screen


def test_an_army_s_letters_are_given_once_and_whole(hands):
    hands.type(WITH_AN_ALLY.removesuffix("2<enter>"))
    assert hands.screen.count("For short") == 1
    assert "y city." in hands.screen
