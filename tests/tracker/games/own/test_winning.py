"""Ways to win, beyond those of the recorded games. The values are model-labelled."""

import pytest

from tracker.views import summary

pytestmark = pytest.mark.usefixtures("templates")

DOOM = '[[tracks]]\nid = "doom"\nname = "Doom"\ntable = true\n'


def win(when, more=""):
    return f'{DOOM}[[wins]]\nname = "so it goes"\nwhen = {when}\n{more}\n'


def ending(game):
    return game.shown["winner"] if game.shown["finished"] else None


@pytest.mark.parametrize(
    ("checked", "ends_after"), [("at-once", 0), ("turn-end", 1), ("game-end", 5)]
)
def test_a_way_is_checked_at_its_moment(mine, checked, ends_after):
    game = mine(win('{ track = "gold", at_least = 9 }', f'checked = "{checked}"'), "c vp =5")
    game.do("a gold =9")
    for _ in range(ends_after):
        assert ending(game) is None
        game.do("next")
    assert ending(game) == ["a"]


def test_upkeep_that_wins_at_once_stops_play_at_its_step(mine):
    steps = """[[stages]]
id = "pay"
name = "Pay"
upkeep = [{ track = "gold", add = 2 }]
[[stages]]
id = "spend"
name = "Spend"
upkeep = [{ track = "gold", set = 0 }]
"""
    game = mine(steps + win('{ track = "gold", at_least = 9 }', 'checked = "at-once"'), "next turn")
    assert (ending(game), game.table.step.id) == (["b"], "pay")


def test_a_void_takes_a_sudden_win_back(start):
    game = start("ember-crown", "guilds towns +2", "guilds towns +2")
    assert ending(game) == ["guilds"]
    game.do("revise 1")
    assert ending(game) is None


def test_the_score_decides_between_those_who_meet_a_way_together(mine):
    game = mine(win('{ track = "gold", at_least = 5 }'), "c vp +1", "next")
    assert ending(game) == ["c"]


@pytest.mark.parametrize(
    ("who", "winners"),
    [("", ["a", "b", "c"]), ('factions = ["a", "c"]', ["a", "c"]), ("nobody = true", [])],
)
def test_the_tables_track_can_end_it_for_a_team_or_for_nobody(mine, who, winners):
    game = mine(win('{ track = "doom", equals = 3 }', who), "c vp +1", "table doom =3", "next")
    assert ending(game) == winners


def test_a_way_holds_only_in_its_turns(start):
    game = start("ember-crown", "crown glory +1", "next turn", "next turn")
    assert ending(game) is None  # a lead of 5 since turn 1
    game.do("next turn")
    assert (ending(game), game.table.turn) == (["crown"], 3)


def test_an_entry_that_comes_late_can_overturn_the_winner_by_default(start):
    game = start("frost-ridge", *["next turn"] * 6)
    assert ending(game) == ["blue"]
    game.do("red heights =4")
    assert ending(game) == ["red"]


def test_seats_score_together_and_a_track_breaks_a_tie(start):
    game = start("seven-rivers", "amber vp =3", "elm vp =3", "dune vp =6", "dune gold =9")
    assert game.table.rules.leader(game.table) == "Island, with 6 of 40"  # 9 gold against 4 + 4
    game.do("elm gold +2", "end")
    assert ending(game) == ["amber", "elm"]
    assert (
        "North wins: the highest score, 6, and the tie goes by gold"
        in game.campaign.ledger.entry(6).text
    )


def test_one_marker_can_be_both_sides_score(mine):
    pull = """[[tracks]]
id = "pull"
name = "Pull"
table = true
signed = true
[[tracks]]
id = "score"
name = "Score"
signed = true
sum = [{ track = "pull", factions = "a" }, { track = "pull", times = -1, factions = "b" }]"""
    game = mine(pull, "table pull -3", "end", top='victory.track = "score"', players=2)
    assert (ending(game), game["a", "score"], game["b", "score"]) == (["b"], -3, 3)


def test_a_concession_is_to_the_whole_seat(start):
    assert ending(start("seven-rivers", "end winner=elm")) == ["elm", "amber"]


def test_the_rest_stand_by_their_score_however_the_game_was_won(mine):
    game = mine("", "b vp =1", "c vp =9", "end winner=a")
    assert summary.in_order(game.table) == ["a", "c", "b"]
