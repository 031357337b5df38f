"""Towns, the treasure fleet, prizes and Spanish attacks. Printed cells here are made up."""

import pytest

from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.spain import gazetteer, holding
from tracker.games.conquistador.state import TOWN

GAME = "conquistador"
AT_WAR = ("goto 11", "war by=england")
IN_VENEZUELA = (
    *AT_WAR,
    "sheet by=england area=venezuela has=soldiers:5+colonists:3",
    "capture by=england town=caracas holds=soldier:1+colonist:1",
)


def owed(game, procedure):
    return [item.inputs for item in game.table.owed().values() if item.procedure == procedure]


def storm(game, town, attacker, defender="soldier:1+colonist:2", cell="DE", more=""):
    game.do(f"garrison by=england town={town} die=1 {more}")
    sides = f"by=england against=spain attacker={attacker} defender={defender}"
    return game.do(f"land {sides} die=3 cell={cell}")


def test_a_beaten_town_does_not_retreat(start):
    entry = storm(start(GAME, *AT_WAR), "havana", "soldier:5")
    assert "retreats" not in entry.text  # 27.3.4
    assert entry.outcome["defender_loses"] == {"soldier": 1}


def test_a_town_with_no_garrison_can_be_won(start):
    game = start(GAME, *AT_WAR)
    entry = storm(game, "quito", "soldier:1", defender="colonist:1")
    assert (entry.outcome["loser"], entry.outcome["defender_loses"]) == ("defender", {})
    assert owed(game, "capture") == [{"by": "england", "town": "quito"}]


def test_regulars_need_a_war_and_nobody_tries_twice(start):
    game = start(GAME)
    assert "only at war" in storm(game, "havana", "soldier:5", cell="A1/2").warnings[0]  # 27.4.1
    assert "may not again" in game.do("garrison by=england town=havana die=1").warnings[0]  # 27.3.9


@pytest.mark.parametrize(
    ("attacker", "roll", "gold"),
    [
        ("buccaneer:5", 3, 15),  # 27.10.1a: a town of 2, on a 3
        ("buccaneer:5+leader:1", 2, 20),
        ("soldier:5+leader:1", 3, 30),  # he leads no buccaneers (16.6.4), and regulars double it
        ("soldier:1+buccaneer:4+leader:1", 2, 40),
    ],
)
def test_loot_knows_who_took_the_town(start, attacker, roll, gold):
    game = start(GAME, *AT_WAR)
    assert storm(game, "havana", attacker).outcome["roll"] == roll
    game.do("capture by=england town=havana")
    assert game.do("loot by=england town=havana die=3").outcome["result"] == gold


def test_a_mine_is_asked_for_once_and_works_for_its_holder(start):
    game = start(GAME, *AT_WAR)
    storm(game, "caracas", "soldier:5+colonist:1", more="mine=yes")
    game.do("capture by=england town=caracas")
    assert game.table.count("england", "area-mines:venezuela") == 1
    assert game.do("loot by=england town=caracas die=3").outcome["result"] == 2 * 20
    game.do("abandon town=caracas")
    assert game.table.count("england", "area-mines:venezuela") == 0


@pytest.mark.parametrize(
    ("dice", "left", "has_mine"),
    [
        ("england-venezuela=3,4 england-venezuela-2=1,1", 1, False),
        ("england-venezuela=5,6 england-venezuela-2=3,4", 0, True),
    ],
)
def test_a_town_takes_only_its_own_mine_with_it(start, dice, left, has_mine):
    game = start(GAME, *AT_WAR)
    storm(game, "caracas", "soldier:5+colonist:1", more="mine=yes")
    game.do("capture by=england town=caracas")
    game.do("prospect by=england area=venezuela die=1")
    game.do(f"mines {dice}")  # the second is the town's
    game.do("hold town=caracas holds=soldier:1+colonist:1")
    assert game.table.count("england", "area-mines:venezuela") == 1
    game.do("abandon town=caracas")
    assert game.table.count("england", "area-mines:venezuela") == left
    assert gazetteer.has_mine(game.table, "caracas") == has_mine


def test_potosi_stays_depleted_for_its_next_holder(start):
    game = start(GAME, *AT_WAR, "capture by=england town=potosi holds=soldier:1+colonist:1")
    game.do("mines england-potosi=1,1")
    game.do("capture by=france town=potosi holds=soldier:1+colonist:1")
    assert game.table.count("france", "potosi") == 0


@pytest.mark.parametrize(
    ("holds", "is_kept"), [("soldier:1+colonist:1", False), ("soldier:1+colonist:2", True)]
)
def test_a_town_needs_more_strength_than_its_size(start, holds, is_kept):
    game = start(GAME)
    entry = game.do(f"capture by=england town=lima holds={holds}")  # of size 5
    assert bool(entry.warnings) != is_kept
    game.do("next turn")
    assert bool(TOWN.get(game.table, "lima")) == is_kept


def test_a_town_is_weak_once_its_units_have_left_the_area(start):
    game = start(GAME, *IN_VENEZUELA)
    assert holding.weakly_held(game.table) == []
    game.do("sheet by=england area=venezuela has=soldiers:0")
    assert holding.weakly_held(game.table) == ["caracas"]
    assert any("Holding Caracas" in text for text in game.do("next turn").warnings)


def test_holders_from_another_area_are_moved(start):
    game = start(GAME, *AT_WAR, "sheet by=england area=guiana has=soldiers:5")
    game.do("capture by=england town=caracas holds=soldier:2")
    assert owed(game, "move") == [{"by": "england", "to": "venezuela", "units": "soldier:2"}]


def test_the_last_town_of_an_area_frees_it(start):
    game = start(GAME, "capture by=england town=veracruz")
    assert areas.has_free_town(game.table, "aztec-empire")
    game.do("capture by=england town=mexico-city")
    assert not areas.has_free_town(game.table, "aztec-empire")
    game.do("abandon town=veracruz", "next turn")
    assert areas.has_free_town(game.table, "aztec-empire")


def test_an_area_is_not_guessed_to_be_free(start):
    game = start(GAME, "capture by=england town=panama")  # Cartagena might be there too
    assert areas.has_free_town(game.table, "panama")
    game.do("capture by=england town=cartagena cell=venezuela")
    assert game.table.cell("town-areas", "cartagena", "Area") == "venezuela"


def test_a_ship_lost_to_the_escort_is_removed(start):
    game = start(GAME, "england carrack =3")
    game.do("treasure-fleet by=england strength=24 die=6 lost=1")
    assert (game["england", "carrack"], game["england", "gold"]) == (2, 20)  # 25, less a quarter


@pytest.mark.parametrize(("cell", "left", "gold"), [("none", 3, 50), ("D1", 2, 40), ("DE", 0, 0)])
def test_the_gold_waits_for_the_escorts_battle(start, cell, left, gold):
    game = start(GAME, *AT_WAR, "england carrack =3", "treasure-fleet by=england die=6")
    assert game["england", "gold"] == 0
    game.do("spanish-naval by=england ships=carrack:3 column=1-1")
    game.do(f"naval against=england defender=carrack:3 column=1-1 die=2 cell={cell}")
    assert (game["england", "carrack"], game["england", "gold"]) == (left, gold)
    assert len(owed(game, "prizes")) == (1 if gold else 0)


@pytest.mark.parametrize(
    ("attacker", "cell", "prizes"),
    [
        ("buccaneer-carrack:2+leader:1", "D2", ["buccaneer-caravel:1+buccaneer-carrack:1"]),
        ("buccaneer-carrack:2", "D2*", ["buccaneer-carrack:1"]),  # 26.3
        ("buccaneer-carrack:1+carrack:1+leader:1", "D2", []),
        ("carrack:2", "D2*", ["carrack:1"]),  # SPI 8.32
        ("buccaneer-carrack:2+leader:1", "A1D2", []),
    ],
)
def test_prizes(start, attacker, cell, prizes):
    game = start(GAME)
    sides = f"by=england against=france attacker={attacker} defender=carrack:1+caravel:1"
    game.do(f"naval {sides} die=3 cell={cell}")
    assert [inputs["ships"] for inputs in owed(game, "prizes")] == prizes


def test_each_target_is_owed_until_it_is_attacked(start):
    game = start(GAME, *IN_VENEZUELA, "retaliation by=england die=5", "next")  # 6 is 3 stacks
    by = {"by": "england"}
    assert owed(game, "spanish-land") == [by | {"town": "caracas"}, by | {"area": "venezuela"}, by]
    game.do("spanish-land by=england area=venezuela die=3")
    assert owed(game, "spanish-land") == [by | {"town": "caracas"}, by]
    assert owed(game, "land")[0]["defender"] == "colonist:2+soldier:4"


def test_a_spanish_attack_can_free_a_town(start):
    game = start(GAME, *IN_VENEZUELA, "spanish-land by=england town=caracas die=3")
    sides = "against=england area=venezuela defender=soldier:1+colonist:1"
    assert "retreat" in game.do(f"land {sides} column=3-1 die=1 cell=D1/2").warnings[0]  # 27.3.8
    assert game.table.count("england", "area-soldiers:venezuela") == game["england", "soldier"] == 4
    assert TOWN.get(game.table, "caracas").abandoned


@pytest.mark.parametrize(("cell", "land_attacks"), [("D1", 0), ("D2", 1)])
def test_a_ship_that_survives_spares_its_port(start, cell, land_attacks):
    game = start(GAME, *IN_VENEZUELA, "england caravel =2")
    game.do("spanish-land by=england town=caracas ships=caravel:2 die=3")
    game.do(f"naval against=england defender=caravel:2 column=3-1 die=1 cell={cell}")
    assert len(owed(game, "spanish-land")) == land_attacks  # 27.5.5


@pytest.mark.parametrize(
    ("strength", "die", "ships"),
    [(2, 5, "caravel:1"), (24, 5, "carrack:1"), (56, 5, "carrack:1+caravel:1")],
)
def test_the_fewest_prizes_that_hold_the_gold_are_suggested(start, strength, die, ships):
    game = start(GAME, f"treasure-fleet by=england strength={strength} die={die}")  # 5, 20 and 30
    assert [inputs["ships"] for inputs in owed(game, "prizes")] == [ships]


@pytest.mark.parametrize("enemy", ["against=spain defender=s1", "against=france"])
def test_an_invasion_suggests_the_troops_that_fit_and_their_carracks(start, enemy):
    game = start(
        GAME,
        "buy by=england units=k2s5 cell=1",
        "sheet by=france area=bahamas has=s1",
        "goto 1 naval.hemispheric",
    )
    entry = game.do(f"land by=england {enemy} die=1 cell=-")
    assert entry.inputs["attacker"] == "soldier:4+carrack:2"
    assert entry.outcome["column"] == "2-1"  # 16 and 2 against twice 4, SPI 8.53 and 8.54
