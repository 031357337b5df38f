"""Places on the scoreboard and in the result."""

from screens.text import standings


def places(game):
    return list(standings.places(game.campaign.view).items())


def test_in_maria_the_smallest_pool_leads_and_minor_powers_have_no_place(start):
    pools = {"france": 3, "prussia": 9, "pragmatic": 5, "austria": 5}
    game = start("maria", *(f"{power} pool ={left}" for power, left in pools.items()))
    assert dict(places(game)) == {
        "france": "1st",
        "austria": "Tied 2nd",
        "pragmatic": "Tied 2nd",
        "prussia": "4th",
        "bavaria": "",
        "saxony": "",
    }


def test_a_game_of_maria_that_goes_the_distance_is_ranked_by_winter_scores(start):
    winters = {"france": 20, "prussia": 31, "pragmatic": 25, "austria": 28}
    game = start("maria", *(f"{power} winter ={score}" for power, score in winters.items()), "end")
    assert standings.tracks(game.campaign.view)[0].id == "winter"
    assert places(game)[:4] == [
        ("france", "★ Winner"),
        ("pragmatic", "2nd"),
        ("austria", "3rd"),
        ("prussia", "4th"),
    ]


def test_a_winner_by_agreement_comes_before_a_higher_score(start):
    game = start("conquest", "red vp +30", "blue vp +5", "end winner=green", players=3)
    assert places(game) == [("green", "★ Winner"), ("red", "2nd"), ("blue", "3rd")]


def test_ordinals():
    found = [standings.ordinal(each) for each in (1, 2, 3, 4, 11, 12, 21)]
    assert found == ["1st", "2nd", "3rd", "4th", "11th", "12th", "21st"]
