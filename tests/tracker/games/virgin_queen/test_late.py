"""A to-do that is done late gives the game that doing it on time would have."""

import pytest

from tests.support.driving import Hands
from tracker.games.virgin_queen import points
from tracker.games.virgin_queen.diplomacy import wars
from tracker.games.virgin_queen.royals import roster
from tracker.games.virgin_queen.state import WAR

GAME = "virgin-queen"
PROMISED = "betroth groom=philip bride=valois"
PAINTER = "sponsor by=spain kind=painter rating=2 cp=2"
AGE = "age carlos=1 charles-ii=5 william=1 arran=1"


def standing(game):
    table = game.table
    ratings = {key: roster.rating(table, key) for key in roster.pool(table)}
    to_do = set(table.owed())
    return game.shown["tracks"], points.turn_totals(table), WAR.all(table), ratings, to_do


@pytest.mark.parametrize(
    ("before", "step", "to_do", "later"),
    [
        ([], "marriage.queen", ["virgin-queen"], []),
        ([], "victory.awards", ["awards paris=spain central-europe=yes"], []),
        ([PROMISED], "marriage.weddings", ["wedding rolls=66"], []),
        ([PROMISED], "marriage.weddings", ["wedding rolls=66"], ["next to patronage"]),
        ([PAINTER], "patronage.artists", ["patronage rolls=66"], []),
        ([PAINTER], "patronage.artists", ["patronage rolls=66"], ["next to patronage.artists"]),
        ([PROMISED], "marriage.ageing", [AGE], []),
        (
            ["goto 3"],
            "winter.league",
            ["league keys=3", "league-forces regulars=6 flipped=3"],
            [],
        ),
        (
            ["minor-war by=ottoman minor=venice rolls=254"],
            "",
            ["intervene ally=france"],
            [],
        ),
    ],
)
def test_late_is_as_on_time(start, before, step, to_do, later):
    reach = [f"next to {step}"] if step else []
    play_on = ["next turn", "next to action", *later]
    on_time = start(GAME, *before, *reach, *to_do, *play_on, options={"hands": "yes"})
    late = start(GAME, *before, *play_on, *to_do, options={"hands": "yes"})
    assert standing(late) == standing(on_time)


def test_a_late_colony_roll_scores_in_its_own_turn(start):
    game = start(GAME, "next to action", "colonies by=england", "next turn", "next turn")
    game.do("colony rolls=66 result=virginia-dare")
    sheet = points.turn_totals(game.table)
    assert (sheet[1]["england"], sheet[2]["england"]) == (6, 6 + 1)


def test_a_late_status_roll_is_as_on_time(start):
    war = "war by=france against=holy-roman"
    roll = "minor-status minor=holy-roman among=spain,england,protestant rolls=161"
    on_time = start(GAME, war, roll, "next", "holy-roman bonus +2", "next turn", players=5)
    late = start(GAME, war, "next", "holy-roman bonus +2", "next turn", roll, players=5)
    assert late["england", "vp"] == on_time["england", "vp"]
    assert wars.at_war(late.table, "france", "holy-roman")
    assert late.shown["order"] == on_time.shown["order"]


def test_this_turns_award_comes_before_a_skipped_one(start):
    game = start(GAME, "next turn", "next to victory.awards", "awards paris=none")
    assert "awards-1" in game.shown["owed"]
    game.do("awards paris=spain")
    assert "awards-1" not in game.shown["owed"]
    assert points.turn_totals(game.table)[1]["spain"] == 17 + 1


def test_a_weddings_conversion_counts_from_when_it_is_rolled(start):
    game = start(GAME, "betroth groom=arran bride=saxony", "wedding total=10", "next turn")
    game.do("conversion by=protestant in=scotland rolls=44422 flipped=3")
    assert "arran" not in game.shown["owed"]
    assert (points.turn_totals(game.table)[1]["protestant"], game["protestant", "vp"]) == (1, 2)


def test_the_form_for_skipped_ageing_leaves_out_men_who_came_since(start):
    game = start(GAME, PROMISED, "next turn")
    Hands(game.campaign).type("aroyals age<enter>1511<enter><enter>")
    assert "ageing-1" not in game.shown["owed"]
    assert [roster.rating(game.table, man) for man in ("carlos", "charles")] == [1, 3]
