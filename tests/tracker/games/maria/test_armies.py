import pytest

from tracker.errors import Refusal

PRUSSIA = "army by=prussia troops=friedrich:8+schwerin:4+leopold:4+dessauer:6"
NO_SCHWERIN = "battle attacker=karl:8 defender=schwerin:4 saxony=prussian"


def test_a_sheet_is_secret_and_the_total_follows_it(start):
    game = start("maria")
    entry = game.do(PRUSSIA)
    assert not entry.typist_warnings()
    assert "8" not in entry.text
    assert game.shown["tracks"]["prussia"]["friedrich"] is None
    game.do("prussia friedrich -2")
    assert game.shown["tracks"]["prussia"]["troops"] == 20


def test_hunger_costs_one_then_two_until_supply_returns(start):
    game, left = start("maria", PRUSSIA), []
    for extra in ("", "", "supplied=yes", ""):
        game.do(f"supply general=friedrich {extra}")
        left.append((game["prussia", "friedrich"], game["prussia", "troops"]))
    assert left == [(7, 21), (5, 19), (5, 19), (4, 18)]


def test_a_starved_general_costs_a_marker_that_nobody_gains(start):
    game = start("maria", "prussia battle =2")
    assert game.do("supply general=rutowski loses=2 troops=1").outcome["removed"]
    assert (game["prussia", "battle"], game["austria", "battle"]) == (1, 0)
    assert game["saxony", "troops"] == 4
    assert list(game.shown["owed"]) == ["saxony"]


def test_a_stacked_partner_spares_a_troop(start):
    game = start("maria", PRUSSIA, "prussia schwerin =1")
    assert not game.do("supply general=schwerin partner=friedrich").outcome["removed"]
    assert [game["prussia", track] for track in ("friedrich", "schwerin", "troops")] == [7, 1, 18]


def test_hussars_cost_each_general_his_whole_path(start):
    game = start("maria")
    assert game.do("hussars by=prussia paths=4,4 cards=2").outcome == {"cost": 8}
    assert game["prussia", "hand"] == 7
    game.do("hussars by=prussia paths=6 short=yes")
    assert (game["prussia", "hand"], len(game.shown["owed"])) == (0, 1)
    game.do("supply general=leopold")
    assert game.shown["owed"] == {}


def test_a_train_costs_four(start):
    game = start("maria")
    assert game.do("train by=austria").outcome == {"cost": 4}
    assert game["austria", "hand"] == 4


def test_recruiting_goes_in_stage_order_and_hides_who_gets_the_troops(start):
    game = start("maria", PRUSSIA, NO_SCHWERIN, "goto 3 winter")
    assert game.do("recruit troops=3 cards=2").outcome == {"cost": 12}
    game.do("recruit troops=0")
    entry = game.do("recruit troops=3 cards=2 to=schwerin:1+leopold:2")
    assert "Leopold" not in entry.text
    assert (game["france", "troops"], game["france", "hand"]) == (29, 0)
    assert [game["prussia", track] for track in ("schwerin", "leopold", "troops")] == [1, 6, 21]


def test_a_returning_general_needs_a_new_troop(start):
    game = start("maria", PRUSSIA, NO_SCHWERIN)
    for shares in ("troops=0", "troops=2 to=leopold:2"):
        with pytest.raises(Refusal, match="at least 1 new troop"):
            game.do(f"recruit by=prussia back=schwerin {shares}")


def test_free_troops_bring_a_general_back(start):
    game = start("maria", NO_SCHWERIN, "gain by=prussia troops=2 back=schwerin")
    assert (game["prussia", "troops"], game["prussia", "hand"]) == (20, 9)
    assert not game.do("battle attacker=schwerin:2 defender=traun:2").warnings


def test_an_expeditionary_corps(start):
    game = start("maria", PRUSSIA, NO_SCHWERIN)
    assert "back on" in game.do("off-map general=dessauer").text
    assert "goes off" in game.do("off-map general=leopold").text
    assert game["prussia", "troops"] == 18
    game.do("off-map general=schwerin cards=1")
    assert [game["prussia", track] for track in ("schwerin", "troops", "hand")] == [2, 20, 8]


def test_a_partner_with_one_troop_spares_none(start):
    game = start("maria", PRUSSIA, "prussia leopold =1", "prussia schwerin =1")
    assert game.do("supply general=schwerin partner=leopold").outcome["removed"]
    assert game["prussia", "leopold"] == 1


def test_troops_are_free_only_by_the_word_gain(start):
    game = start("maria")
    assert game.do("recruit by=france troops=2 free=yes").outcome == {"cost": 0}
    assert game.do("recruit by=france troops=1 values=4").outcome == {"cost": 4}
    assert game.do("goto 3 winter", "gain by=france troops=2").outcome == {"cost": 0}
    assert game.do("recruit by=france troops=2").outcome == {"cost": 8}
    assert (game["france", "troops"], game["france", "hand"]) == (26 + 7, 1)
