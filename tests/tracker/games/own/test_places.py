"""Places on the scoreboard, in a game of teams."""

from screens.text import standings

TEAMS = """
id = "pairs"
name = "Pairs"
turns = 3
players = 2
factions = [{ id = "a", name = "A" }, { id = "b", name = "B" }, { id = "c", name = "C" }]
seats = [
  { id = "x", name = "Ex", players = 2, factions = ["a", "c"] },
  { id = "y", name = "Wye", players = 2, factions = ["b"] },
]
victory = { by_seat = true, lowest = true }
tracks = [{ id = "debt", name = "Debt", start = { a = 4, b = 7, c = 2 } }]
stages = [{ id = "act", name = "Act" }]
"""


def places(game):
    return list(standings.places(game.campaign.view).items())


def test_a_team_takes_one_place_and_the_lowest_total_may_lead(start, put):
    put(TEAMS)
    game = start("pairs")
    assert places(game) == [("a", "1st"), ("c", "1st"), ("b", "2nd")]
    game.do("c debt +2")
    assert places(game) == [("b", "1st"), ("a", "2nd"), ("c", "2nd")]
