"""Whose action it is, when the order changes or a player leaves. And the senate's count."""

import pytest

from tests.support.driving import Hands
from tracker.errors import Refusal


@pytest.fixture
def game(start):
    return start("conquest", "order players=red,blue,green", "goto 1 round-1", players=3)


def rest_of_round(game):
    step = game.table.step
    actors = []
    while game.table.step == step:
        actors += game.table.active
        game.do("pass")
    return actors


def test_a_new_order_in_mid_round_leaves_everyone_two_actions(game):
    assert game.do("pass", "order players=blue,red,green").warnings
    assert rest_of_round(game) == ["blue", "blue", "red", "green", "green"]
    assert rest_of_round(game) == ["blue", "blue", "red", "red", "green", "green"]


def test_a_player_who_drops_out_has_no_actions_until_that_is_undone(game):
    game.do("pass", "drop-out by=red")
    assert game.table.active == ["blue"]
    game.do("undo")
    assert game.table.active == ["red"]
    game.do("drop-out by=blue")
    assert rest_of_round(game) == ["red", "green", "green"]
    game.do("rejoin")
    assert len(rest_of_round(game)) == 6


def test_the_round_ends_if_its_last_player_drops_out(game):
    game.do("action to=green", "drop-out by=green")
    assert (game.table.step.id, game.table.active) == ("round-2", ["red"])
    with pytest.raises(Refusal, match="leave one player"):
        game.do("drop-out by=red")


@pytest.mark.parametrize(("pieces", "blues_vp"), [("stay", 5), ("go", 15)])
def test_a_player_who_dropped_out_is_not_paid_punished_or_the_winner(game, pieces, blues_vp):
    game.do("province name=asia vp=15,5", "place by=red province=asas", "blue tokens asia =1")
    game.do("red vp =90", "red chaos =9", "green vp =10", "green chaos =1")
    game.do(f"drop-out by=red pieces={pieces}", "next turn", "end")
    assert [game[each, "vp"] for each in ("red", "blue", "green")] == [90, blues_vp, 0]
    assert (game["red", "talents"], game.shown["winner"]) == (80, ["blue"])


def test_a_naval_move_and_its_battle_are_one_action(game):
    Hands(game.campaign).type("fb<enter>2<enter>1<enter><enter>gb<enter>b<enter>")
    assert (game.table.go, game["blue", "chaos"], game.shown["owed"]) == (1, 2, {})
    game.do("fleet", "naval against=red attacker=1 defender=1 attacker-hits=1 defender-hits=0")
    assert game.table.go == 3


def test_a_naval_battle_that_is_never_fought_is_dropped_with_its_action(game):
    game.do("sail against=blue", "pass")
    assert (game.table.go, game.shown["owed"]) == (1, {})


def test_space_goes_round_those_who_are_still_to_place(start):
    game = start("conquest", "goto 1 placement", "place by=blue province=ititaceg", players=3)
    hands = Hands(game.campaign)
    hands.type(" ")
    assert (game.table.step.id, game.table.active) == ("placement", ["green"])
    hands.type(" ")
    assert game.table.step.id == "round-1"


def test_a_province_is_named_once_in_a_line(game):
    assert game.do("place province=italia,italia,asia").text.endswith(
        "in Italia (2 tokens) and Asia"
    )


def test_the_last_auction_asks_for_one_side(start):
    game = start("conquest", "goto 1 auction", "auction by=red first=red second=blue", players=4)
    Hands(game.campaign).type("<enter>r<enter><enter>y<enter>")
    assert game.table.order == ["red", "blue", "yellow", "green"]


def test_a_senator_is_owed_while_italia_is_tied(game):
    game.do("blue tokens italia =1", "green tokens italia =1")
    assert "Blue and Green tie" in game.do("vote winner=red senators=2 from-blue=1").warnings[0]
    game.do("senator to=green")
    assert [game[each, "senators"] for each in game.table.factions] == [1, 2, 4]
    assert game.shown["owed"] == {}


def test_spending_more_senators_than_are_held_warns(game):
    assert (
        "only 3 senators for Red" in game.do("vote winner=red senators=9 italia=blue").warnings[0]
    )


@pytest.mark.parametrize("size", [(80, 24), (46, 19)])
def test_everyone_who_would_lose_vp_to_chaos_is_shown(start, size):
    levels = {"red": 6, "blue": 6, "green": 6, "yellow": 6, "purple": 6}
    game = start("conquest", *(f"{each} chaos ={level}" for each, level in levels.items()))
    hands = Hands(game.campaign, size)
    hands.type("<tab>" if size < (80, 24) else "")
    last_column = [line.rstrip("│ ").rpartition("│")[2] for line in hands.screen.splitlines()]
    assert "Yellow and Purple have no VP to lose" in " ".join(" ".join(last_column).split())


def test_a_new_order_warns_only_if_it_changes_the_alliances(game):
    assert not game.do("order players=green,blue,red").warnings
    assert "now Blue and Green against Red" in game.do("order players=blue,red,green").warnings[0]


def test_a_votes_line_counts_its_senators(game):
    assert "and wins it with 3 senators" in game.do("vote winner=red senators=2 from-blue=1").text
