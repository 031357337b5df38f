import pytest

from tracker.errors import Question, Refusal, Repeat

MAJORS = ("france", "prussia", "pragmatic", "austria")


def row(game, track):
    return [game[power, track] for power in MAJORS]


def test_the_order_of_choosing(start):
    game = start("maria")
    entry = game.do("bid prussia=9 austria=3 france=3 pragmatic=2 take=prussia,france")
    assert entry.outcome["order"] == ["prussia", "austria", "france", "pragmatic"]
    assert row(game, "hand") == [1, 8, 3, 4]
    assert row(game, "saved") == [0, 0, 0, 3]


def test_ties_go_to_the_right(start):
    entry = start("maria").do("bid prussia=5 austria=5 france=5 pragmatic=5")
    assert entry.outcome["order"] == ["austria", "pragmatic", "france", "prussia"]


def test_saved_cards_count_and_an_outbid_power_takes_them_all_back(start):
    game = start("maria", "bid france=4 austria=10", "goto 2")
    entry = game.do("bid france=3 prussia=reserve take=prussia,austria")
    assert entry.outcome["totals"] == {"france": 7, "prussia": 16, "pragmatic": 0, "austria": 10}
    assert row(game, "hand") == [2, 8, 3, 4]
    assert row(game, "saved") == row(game, "display") == [0, 0, 0, 0]


LAID = [f"lay by={power} card=4" for power in ("prussia", "france", "pragmatic", "austria")]


@pytest.mark.parametrize("first", [["bid france=4"], ["bid france=4", "next"], LAID])
def test_a_second_bid_in_a_turn_is_refused(start, first):
    game = start("maria", *first)
    with pytest.raises(Repeat, match="already on record, in entry"):
        game.do("bid france=3")
    assert game["france", "saved"] == 4


@pytest.mark.parametrize("command", ["bid france=5 austria=6 take=austria", "bid"])
def test_an_open_bid_is_refused_while_a_card_lies_face_down(start, command):
    game = start("maria", LAID[0])
    with pytest.raises(Refusal, match=r"face down|no card from"):
        game.do(command)
    game.do(*LAID[1:], "bid take=austria")
    assert row(game, "saved") == [4, 4, 4, 0]


def test_a_power_named_with_no_choice_is_asked_for_it(start):
    with pytest.raises(Question, match="take a card"):
        start("maria", *LAID).do("choose by=austria")


@pytest.mark.parametrize(
    ("before", "vote", "winner"),
    [
        ([], "", "france"),
        ([], "francis=saxony", "austria"),
        ([], "winner=austria", "austria"),
        ([], "prussia=0 austria=4", "austria"),
        (["fortress by=pragmatic land=elector"], "", "austria"),
        (["bavaria capital =lost"], "", "austria"),
        (["saxony capital =lost"], "", "austria"),
        (["saxony side =austrian", "saxony capital =lost"], "", "france"),
    ],
)
def test_five_votes_elect(start, before, vote, winner):
    game = start("maria", *before, "goto 4", "election-card", "next to election")
    pool = game[winner, "pool"]
    game.do(f"election {vote}")
    assert (game[winner, "emperor"], game[winner, "pool"]) == (1, pool - 1)
    game.do("next")
    assert (game.shown["turn"], game.shown["owed"]) == (5, {})


def test_a_skipped_election_is_owed_and_can_still_win_the_game(start):
    game = start("maria", "goto 4", "france pool =1", "election-card", "next turn")
    assert list(game.shown["owed"]) == ["election"]
    game.do("prussia hand +1", "next", "election")
    assert "ends in turn 4. France wins: an empty pool" in game.shown["owed"]["ending"]
    game.do("end winner=france")
    assert (game.shown["winner"], game.shown["owed"]) == (["france"], {})


def test_an_election_that_the_last_move_skipped_ends_the_game_in_its_turn(start):
    game = start("maria", "goto 4", "france pool =1", "election-card", "next turn", "election")
    assert (game.shown["winner"], game.shown["turn"]) == (["france"], 4)


def test_an_election_card_noted_in_winter_is_owed_until_the_box_is_filled(start):
    game = start("maria", "goto 6 winter", "election-card")
    assert list(game.shown["owed"]) == ["election"]
    game.do("austria emperor =1")
    assert game.shown["owed"] == {}


def test_moving_on_says_what_it_cuts_short(start):
    entry = start("maria", LAID[0]).do("next")
    assert entry.warnings[0].startswith("Moving on now means no Tactical Card from France")
    game = start("maria", *LAID)
    game.campaign.sit("austria")
    game.do("bid by=austria takes=yes")
    assert "The choosing ends, and only Austria took" in game.do("next").text
