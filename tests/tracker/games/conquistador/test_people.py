"""Leaders, natives and Spain, as the turns pass."""

import pytest

from tracker.errors import Refusal
from tracker.games.conquistador.expeditions import leaders
from tracker.games.conquistador.natives import relations
from tracker.rules import sequence

GAME = "conquistador"


def serving(game, nation):
    return [one.name for one in leaders.in_play(game.table) if one.owner == nation]


def steps(game):
    return {step.id for step in sequence.plan(game.table)}


def test_arrivals_and_exits_are_announced(start):
    game = start(GAME, "goto 4 maintenance")
    text = game.do("next").text
    assert "Leaving play: Smith, Hudson, Du Pont" in text
    assert "Brûlé (pathfinder) joins France" in text
    assert game["denmark", "rutter"] == "yes"


def test_only_the_living_defect(start):
    game = start(GAME, "goto 14", "leader name=radisson fate=dead", "next turn")
    assert serving(game, "england") == ["Groseilliers", "Morgan"]
    assert serving(game, "denmark") == []
    assert serving(start(GAME, "goto 15", options={"danish-buccaneers": "yes"}), "denmark") == [
        "Carlsen"
    ]


def test_a_buccaneer_leader_waits_for_a_port(start):
    game = start(GAME, "goto 10", "next turn")
    assert leaders.awaits_port(game.table, leaders.find(game.table, "flood"))
    game.do("england area-colonists bahamas +1", "next to planning")
    assert "Flood arrives" in game.do("next").text


def test_rent_capture_and_ransom_move_money(start):
    game = start(GAME, "goto 3", "rent name=champlain to=england ducats=10 until=4")
    game.do("leader name=champlain fate=captured by=holland", "ransom name=champlain ducats=30")
    assert [game[n, "treasury"] for n in ("england", "france", "holland")] == [280, 220, 220]
    with pytest.raises(Refusal, match="to 5"):
        game.do("rent name=champlain to=england ducats=1 until=6")


def test_missionaries_come_from_their_pool(start):
    game = start(GAME, "missionary rating=-3", "missionary rating=-3")
    with pytest.raises(Refusal, match="none rated -3"):
        game.do("missionary rating=-3")
    game.do("missionary rating=-3 fate=lost", "missionary rating=-3")
    assert game["france", "due"] == 2


def test_buccaneers_from_turn_8_until_outlawed(start):
    game = start(GAME, "england area-colonists bahamas =5")
    assert "from turn 8" in game.do("buccaneers by=england count=1 area=bahamas").warnings[0]
    assert not game.do("goto 10", "buccaneers by=england count=3 area=bahamas").warnings
    game.do("buy by=england units=buccaneer-carrack:1", "outlaw by=england outside=1")
    assert [game["england", t] for t in ("colonist", "buccaneer", "carrack")] == [4, 0, 1]
    assert serving(game, "england") == []


def test_an_alliance_takes_the_unallied_first(start):
    game = start(GAME, "england area-allies midwest-plateau =3")
    game.do("alliance by=france area=midwest pathfinders=1 die=1")
    assert relations.allies(game.table, "midwest-plateau") == {"england": 2, "france": 2}


def test_an_uprising_gives_the_right_to_attack_next_turn_only(start):
    game = start(GAME, "sheet by=england area=bahamas has=colonists:8+soldiers:6")
    assert game.do("uprising missionary=-2 die=3").outcome["result"] == "peace"  # 3 + 8 - 2 - 6
    assert game.do("undo", "uprising missionary=-2 die=2").outcome["result"] == "uprising"
    game.do("uprising-losses by=england area=bahamas die=1 cell=2")
    assert game["england", "colonist"] == 6
    attack = "native-combat by=england area=bahamas soldiers=4 die=2"
    assert game.do(attack).warnings
    assert not game.do("undo", "next turn", attack).warnings
    assert relations.level(game.table, "bahamas") == 1
    assert game.do("next turn", attack).warnings


def test_disease_takes_a_nations_own_allies_first(start):
    game = start(GAME, "england area-colonists bahamas =1", "france area-allies bahamas =2")
    game.do("event by=france name=native-disease")
    assert (relations.level(game.table, "bahamas"), game["france", "area-allies:bahamas"]) == (2, 1)
    assert game.do("uprising by=england area=bahamas").outcome["result"] == "peace"


def test_idle_steps_stay_out_of_the_way(start):
    game = start(GAME, players=2)
    rare = {"naval.guinea", "land.retaliation", "land.brazil", "land.smuggling", "final.gold"}
    assert not steps(game) & (rare | {"council.charters", "land.natives"})
    game.do("goto 10", "war by=england", "france area-colonists brazil =2", "france gold +5")
    assert steps(game) & rare == {"land.retaliation", "land.brazil", "final.gold"}
    game.do("next turn")
    assert (game["france", "colonist"], "land.retaliation" in steps(game)) == (0, False)


def test_retaliation_counts_spanish_areas_and_brazil_leaves_in_turn_10(start):
    game = start(GAME, *(f"england area-soldiers {x} =1" for x in ("panama", "brazil", "bahamas")))
    assert game.do("goto 9", "retaliation by=england die=4").outcome["result"] == 3
    assert game.do("goto 10", "retaliation by=england die=4").outcome["result"] == 2
    game.do("capture by=england town=lima")
    assert not game.do("war by=england", "loot by=england town=lima regulars=yes die=1").warnings
    assert "Portugal" in game.do("loot by=england town=santos regulars=yes die=1").warnings[0]


def test_a_spanish_attack_is_owed_until_it_is_fought(start):
    game = start(GAME, "england soldier =4", "spanish-land by=england die=4")
    game.do("spanish-land by=england die=4")
    assert list(game.shown["owed"].values()) == ["Spain attacks England by land at 2-1"] * 2
    game.do("land against=england column=2-1 defender=soldier:4 die=6")
    assert (game["england", "soldier"], len(game.shown["owed"])) == (3, 1)


def test_discoveries_and_the_cape_score_once(start):
    game = start(GAME, "discover by=holland what=great-lakes cell=20")
    game.do(
        "cape by=holland explorer=yes die=2",
        "cape by=holland explorer=yes",
        "cape by=england explorer=yes",
    )
    assert (game["holland", "vp"], game["england", "vp"]) == (35, 15)
    with pytest.raises(Refusal, match="undiscovered"):
        game.do("discover by=france what=great-lakes")


def test_control_passes_between_nations(start):
    game = start(GAME, "france area-colonists amazon =2")
    assert "one more colonist" in game.do("control area=amazon by=france").warnings[0]
    game.do("control area=amazon by=england")
    assert (game["england", "score"], game["france", "areas"]) == (745, 0)


def test_buccaneers_count_as_soldiers_among_natives(start):
    game = start(
        GAME,
        "goto 8",
        "england area-colonists bahamas =8",
        "buccaneers by=england count=4 area=bahamas",
    )
    assert game.do("uprising die=3").outcome["result"] == "peace"  # 3 + 4 - 4


@pytest.mark.parametrize("command", ["land against=zz", "control area=brazil by=zz"])
def test_a_wrong_nation_is_refused_where_spain_or_none_would_do(start, command):
    with pytest.raises(Refusal, match="zz"):
        start("conquistador", command)
