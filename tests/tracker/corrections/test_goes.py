"""Whose go it is after a correction. Each case is compared with a game that was played right."""

import pytest

from tests.support.driving import Hands
from tracker.views import log

pytestmark = pytest.mark.usefixtures("templates")

ROUND_1 = ("order players=blue,red,green,yellow", "next to round-1")  # entries 1 and 2
TAX = "special-tax by={} talents=5".format
BLUE, RED, GREEN, YELLOW = map(TAX, ("blue", "red", "green", "yellow"))
UP_TO_YELLOW = [BLUE, BLUE, RED, RED, GREEN, GREEN]  # entries 3 to 8


def heading(game):
    return game.table.rules.step_heading(game.table)


def warnings(game):
    campaign = game.campaign
    return [text for n in log.in_force(campaign) for text in campaign.ledger.entry(n).warnings]


@pytest.mark.parametrize(
    ("entered", "correction", "right", "now"),
    [
        ([BLUE], f"insert 3 {BLUE}", [BLUE, BLUE], "1 · Red's action 1"),
        ([BLUE, RED], f"insert 4 {BLUE}", [BLUE, BLUE, RED], "1 · Red's action 2"),
        (["next"], f"insert 3 {BLUE}", [BLUE, "next"], "1 · Red's action 1"),
        (["note x"], f"insert 3 {BLUE}", [BLUE], "1 · Blue's action 2"),
        ([BLUE, BLUE], f"insert 3 {BLUE}", [BLUE] * 3, "1 · Red's action 1"),
        ([BLUE, BLUE], "void 3", [BLUE], "1 · Blue's action 2"),
        ([BLUE, "note x", "red vp +1"], "void 3", ["red vp +1"], "1 · Blue's action 1"),
        ([BLUE, BLUE, BLUE, RED], "void 3", [BLUE, BLUE, RED], "1 · Red's action 2"),
        ([BLUE, BLUE, RED], "void 3", [BLUE, "next", RED], "1 · Red's action 2"),
        (
            ["action to=green"],
            f"insert 3 {BLUE}",
            [BLUE, "action to=green"],
            "1 · Green's action 1",
        ),
        (
            [*UP_TO_YELLOW, YELLOW, BLUE],
            f"insert 10 {YELLOW}",
            [*UP_TO_YELLOW, YELLOW, YELLOW, BLUE],
            "2 · Blue's action 2",
        ),
        (
            [*UP_TO_YELLOW, "next"],
            f"insert 9 {YELLOW}",
            [*UP_TO_YELLOW, YELLOW, "next"],
            "2 · Blue's action 1",
        ),
        (
            [*UP_TO_YELLOW, YELLOW, "next"],
            "void 9",
            [*UP_TO_YELLOW, "next"],
            "1 · Yellow's action 2",
        ),
    ],
)
def test_actions_are_counted_as_if_played_right(start, entered, correction, right, now):
    game = start("conquest", *ROUND_1, *entered, correction, players=4)
    twin = start("conquest", *ROUND_1, *right, players=4)
    assert heading(game) == f"Round {now} of 2"
    assert game.campaign.ledger.state == twin.campaign.ledger.state
    assert warnings(game) == warnings(twin)


def test_an_action_that_is_removed_after_others_have_acted_can_be_put_back(start):
    game = start("conquest", *ROUND_1, BLUE, BLUE, RED, players=4)
    assert "insert it before entry 5" in game.do("void 4").warnings[0]
    game.do("insert 5 move")
    assert log.line(game.campaign, 7).text == "Blue moves by land"
    assert (heading(game), warnings(game)) == ("Round 1 · Red's action 2 of 2", [])


@pytest.mark.parametrize(
    ("entered", "correction", "active"),
    [
        (["note x"], "insert 2 play", "spain"),
        (["play", "response by=france"], "insert 3 play", "england"),
        (["play", "response by=france", "note x"], "void 2", "ottoman"),
        (["play", "impulse to=england", "play"], "insert 3 play", "france"),
        (["play", "play"], "void 2", "england"),  # Spain's card is still Spain's
    ],
)
def test_the_impulse_follows(start, entered, correction, active):
    game = start("virgin-queen", "goto 1 action", *entered, correction)
    assert game.table.active == [active]


@pytest.mark.parametrize("way", ["in-turn", "until-all-pass"])
def test_the_go_follows_in_a_game_file(start, way):
    for name in ("ember-crown", "seven-rivers", "frost-ridge"):
        steps = start(name).table.setup.steps.values()
        if step := next((x for x in steps if x.described.goes == way and x.place is None), None):
            break
    go = "play" if way == "until-all-pass" else "next"
    opening = f"goto 1 {step.id}"
    game = start(name, opening, go, "note x", "void 2")
    assert game.table.active == start(name, opening).table.active
    if go == "play":
        game.do("insert 3 play")
        assert game.table.active == start(name, opening, go).table.active


def test_a_removed_entry_keeps_the_number_of_what_removed_it(start):
    game = start("conquest", *ROUND_1, BLUE, BLUE, "void 4", f"insert 3 {BLUE}", players=4)
    assert log.fate(game.campaign, game.campaign.ledger.entry(4)) == "removed by 5"


def test_an_insertion_by_keys_is_counted_and_ends_in_the_log(start):
    game = start("conquest", *ROUND_1, players=4)
    hands = Hands(game.campaign)
    hands.type("x10<enter>lix5<enter><enter>")
    assert hands.app.front.name_in_words == "Log"
    hands.type("<escape>")
    assert "Red's action 1 of 2" in hands.screen


def test_a_go_that_was_given_back_stays_so_through_a_correction(start, templates):
    game = start("two-crowns", "north gold +1", "next", "next", "give-go to=south")
    assert not game.do("revise 1 north gold +2").warnings
    assert game.table.active == ["south"]
