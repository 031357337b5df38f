import pytest

from tracker.errors import Question
from tracker.views import summary

OPENING = {"france": 11, "prussia": 11, "pragmatic": 8, "austria": 3}
ALL_SILESIA = ["fortress by=prussia land=silesia"] * 5


def changes(game):
    return {p: game[p, "pool"] - n for p, n in OPENING.items() if game[p, "pool"] != n}


@pytest.mark.parametrize(
    ("conquests", "expected"),
    [
        (["prussia land=silesia"], {"prussia": -1, "austria": 1}),
        (["austria land=silesia"], {"prussia": 1, "austria": -1}),
        (["bavaria land=austria"], {"france": -1}),
        (["saxony land=austria"], {"prussia": -1}),
        (["france land=netherlands"], {"france": -1}),
        (["france land=austria", "pragmatic land=austria from=france"], {}),
        (["austria land=prussia", "france land=prussia"], {}),
        (["austria land=bavaria", "bavaria land=bavaria"], {"france": -1}),
        (["france land=elector"], {"france": -1}),
        (["france land=elector"] * 2, {"france": -1}),
        (["austria land=elector"], {"pragmatic": -1}),
        (["austria land=elector", "france land=elector"], {}),
    ],
)
def test_conquests_move_pools(start, conquests, expected):
    assert changes(start("maria", *(f"fortress by={each}" for each in conquests))) == expected


@pytest.mark.parametrize(
    "before",
    [["austria land=bavaria", "france land=bavaria"], ["france land=silesia"]],
)
def test_it_asks_whose_marker_when_there_is_more_than_one_answer(start, before):
    game = start("maria", *(f"fortress by={each}" for each in before))
    again = f"fortress by=austria {before[-1].split()[1]}"
    with pytest.raises(Question):
        game.do(again)
    game.do(f"{again} from=france")
    assert game["france", "pool"] == 11


def test_question_marks_wait_for_retroactive_conquest(start):
    game = start("maria", "next to prussia.movement", *["fortress land=silesia pending=yes"] * 2)
    assert changes(game) == {}
    game.do("next to prussia.retro", "retro taken=yes", "next")
    assert len(game.shown["owed"]) == 1
    game.do("retro taken=no")
    assert (changes(game), game.shown["owed"]) == ({"prussia": -1, "austria": 1}, {})


def test_a_pool_changed_by_hand_moves_fortress_markers(start):
    game = start("maria", "france pool -3", "france pool +1")
    assert (game["france", "pool"], game["france", "fortresses"]) == (9, 2)


def test_boxes_set_by_hand_have_one_holder(start):
    game = start("maria", "france italy =1", "italy holder=austria", "pragmatic electors =1")
    assert changes(game) == {"austria": -1, "france": -1}
    game.do("italy holder=none")
    assert changes(game) == {"france": -1}


def test_the_annexation(start):
    game = start("maria", "goto 5 prussia.victory", *ALL_SILESIA)
    game.do(*["fortress by=prussia land=austria"] * 3, "fortress by=austria land=prussia", "annex")
    assert [game["prussia", track] for track in ("fortresses", "aside", "silesia")] == [7, 2, 1]
    assert (game["prussia", "pool"], game["austria", "pool"]) == (13 - 7 - 2 - 1, 8)
    assert game["saxony", "side"] == "neutral"
    neutral = "Prussia: neutral until its stage in turn 7"
    game.do("next turn", "next turn", "next to france.victory")
    assert neutral in summary.notes(game.table)
    game.do("next")
    assert neutral not in summary.notes(game.table)
    game.do("return-markers")
    assert game["prussia", "pool"] == 5


def test_a_prussian_conquest_abroad_returns_the_markers_set_aside(start):
    game = start("maria", *ALL_SILESIA, "fortress by=prussia land=austria", "annex")
    game.do("fortress by=prussia land=austria")
    assert (game["prussia", "aside"], game["prussia", "pool"]) == (0, 4)


def test_the_annexation_leaves_austrias_ally_alone(start):
    game = start("maria", "saxony side =austrian", *ALL_SILESIA, "annex")
    assert game["saxony", "side"] == "austrian"


@pytest.mark.parametrize("way", ["saxony-side side=neutral", "saxony side =neutral", "annex"])
def test_neutral_saxony_sends_markers_home(start, way):
    game = start("maria", *ALL_SILESIA, *["fortress by=austria land=saxony"] * 2)
    game.do("fortress by=saxony land=saxony", way)
    assert (game["prussia", "fortresses"], game["prussia", "aside"]) == (7, 0)
    assert game["austria", "pool"] == 8


def test_markers_in_saxony_can_be_typed(start):
    game = start("maria", "austria pool -2", "saxony-side side=neutral austria=2")
    assert changes(game) == {}


@pytest.mark.parametrize(("land", "aside"), [("netherlands", 2), ("austria", 0)])
def test_france_reduces_until_it_conquers_on_the_bohemia_map(start, land, aside):
    game = start("maria", "france pool -4", "reduce markers=3")
    assert (game["france", "pool"], game["france", "aside"]) == (8, 2)
    game.do(f"fortress by=france land={land}")
    assert game["france", "aside"] == aside


def test_the_introductory_game_counts_only_the_target_lands(start):
    conquests = ["france land=silesia", "bavaria land=austria", "saxony land=austria"]
    conquests += ["austria land=bavaria", "france land=bavaria", "prussia land=silesia"]
    game = start("maria", *(f"fortress by={each}" for each in conquests), scenario="introductory")
    assert (game["france", "taken"], game["prussia", "taken"]) == (1, 4)
    game.do("fortress by=austria land=silesia from=france")
    game.do("fortress by=austria land=austria from=prussia")
    assert (game["france", "taken"], game["prussia", "taken"]) == (1, 3)
