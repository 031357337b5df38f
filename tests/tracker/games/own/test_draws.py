"""A play order that is drawn blind. The values are model-labelled."""

from collections import Counter

import pytest

from tests.support.driving import Hands
from tracker.errors import Refusal

PAY = 'upkeep = [{ track = "vp", add = 1 }]'
DRAWN = '[[stages]]\nid = "act"\nname = "Act"\ngoes = "in-turn"\norder = "drawn"\n'
STAGE = (
    f'{DRAWN}steps = [{{ id = "move", name = "Move" }}, {{ id = "pay", name = "Pay", {PAY} }}]\n'
)
STEP = f"{DRAWN}{PAY}\n"
BOTH = pytest.mark.parametrize(("parts", "go"), [(STAGE, ["next", "next"]), (STEP, ["next"])])


def points(game):
    return [game[each, "vp"] for each in "abc"]


@BOTH
def test_each_go_is_drawn_but_the_last_and_all_go_back_in_the_bag(mine, parts, go):
    game = mine(parts)
    assert game.table.active == []
    game.do("draw-next who=c", *go)
    assert (points(game), game.table.active) == ([0, 0, 1], [])
    with pytest.raises(Refusal, match="cannot be C: only a or b"):
        game.do("draw-next who=c")
    game.do("draw-next who=b", *go)
    assert (points(game), game.table.active) == ([0, 1, 1], ["a"])
    game.do(*go)
    assert (points(game), game.table.turn, game.table.active) == ([1, 1, 1], 2, [])
    game.do("draw-next who=a", "undo 2")
    assert (game.table.turn, game.table.active) == (1, ["a"])


@BOTH
def test_no_go_is_passed_unannounced(mine, parts, go):
    game = mine(parts)
    with pytest.raises(Refusal, match="Nobody is drawn yet"):
        game.do("next")
    game.do("next turn")
    assert points(game) == [1, 1, 1]
    assert "Nobody was drawn, so A went next." in game.campaign.ledger.entry(1).warnings


@BOTH
def test_one_that_sits_out_is_not_in_the_bag(mine, parts, go):
    game = mine(f'{parts}when = "gold > 3"', "draw-next who=c", *go)
    assert game.table.active == ["b"]
    game.do(*go)
    assert (points(game), game.table.turn) == ([0, 1, 1], 2)


@BOTH
def test_a_corrected_draw_gives_the_go_to_another(mine, parts, go):
    game = mine(parts, "draw-next who=c", *go, "draw-next who=b", *go, "revise 1 draw-next who=a")
    assert (points(game), game.table.active) == ([1, 1, 0], ["c"])


@BOTH
def test_the_apps_draw_outlasts_undo_and_corrections(mine, parts, go):
    game = mine(parts, "a gold +1", "draw-next")
    drawn = game.table.active
    game.do("undo", "draw-next")
    assert game.table.active == drawn
    game.do(*go, "revise 1 a gold +2")
    assert points(game) == [int([each] == drawn) for each in "abc"]


@BOTH
def test_a_go_that_is_given_leaves_the_rest_in_the_bag(mine, parts, go):
    game = mine(parts, "draw-next who=a", "give-go to=c", *go)
    assert (points(game), game.table.active) == ([0, 0, 1], ["b"])


def test_each_round_is_drawn_anew_and_the_app_draws_every_faction(mine):
    game = mine(f"{STEP}rounds = 20")
    firsts = Counter()
    for _ in range(20):
        game.do("draw-next")
        firsts.update(game.table.active)
        game.do("next", "draw-next", "next", "next")
    assert (points(game), set(firsts)) == ([20, 20, 20], {"a", "b", "c"})


def test_space_waits_and_enter_asks_who_was_drawn(mine):
    game = mine(STAGE)
    hands = Hands(game.campaign)
    hands.type("  ")
    assert "Yet to be drawn: A, B and C." in hands.screen
    hands.type("<enter>c<enter>")
    assert (game.table.step.id, game.table.active) == ("act-1.move", ["c"])


def test_a_track_called_drawn_still_ranks_the_factions(mine):
    game = mine(
        f'{STEP}[[tracks]]\nid = "drawn"\nname = "Drawn"\nstart = {{ a = 1, b = 3, c = 2 }}'
    )
    assert game.table.active == ["b"]
