"""Every unit is counted once: in Europe, aboard, or in an area."""

import pytest

from tests.support.driving import Hands
from tracker.errors import Refusal
from tracker.games.conquistador.expeditions import units

GAME = "conquistador"
ARMY = ("england soldier =10", "sheet by=england area=east-coast has=s4")
LOSE_THREE = "land against=england defender=soldier:6 column=3-1 die=4 cell=D1/2"
SETTLERS = ("buy by=england units=k2c4", "move by=england from=ships to=bahamas units=c3")
CALM_SEAS = "cells table=naval-attrition values=" + ",".join(["-"] * 22)


def sheet(game, kind="soldier", nation="england"):
    return units.by_area(game.table, nation, kind)


def owed(game):
    return [
        x.procedure for x in game.table.owed().values() if x.procedure in ("unlanded", "fallen")
    ]


def test_a_march_neither_kills_nor_makes_a_soldier(start):
    game = start(GAME, *ARMY, "move by=england from=east-coast to=maritime units=soldier:2")
    assert (game["england", "soldier"], sheet(game)) == (10, {"east-coast": 2, "maritime": 2})
    with pytest.raises(Refusal, match="has 8 soldiers to move"):
        game.do("move by=england from=maritime to=cuba units=s9")


def test_units_embark_land_and_go_home(start):
    game = start(GAME, *ARMY, "england carrack =1")
    assert "carry 2 units, not 3" in game.do("move by=e from=east to=ships units=s3").warnings[0]
    game.do("move by=england from=ships to=cuba units=s1", "move by=e from=s to=europe units=s1")
    places = ("europe", "ships", "cuba", "east-coast")
    assert [units.at(game.table, "england", x)["soldier"] for x in places] == [7, 1, 1, 1]


def test_a_loss_counts_once_though_the_sheet_is_put_right_afterwards(start):
    game = start(GAME, "england soldier =14", "sheet by=england area=venezuela has=s6", LOSE_THREE)
    game.do("sheet by=england area=venezuela has=s3")
    assert game["england", "soldier"] == 11
    game.do("sheet by=england area=venezuela has=s2")
    assert game["england", "soldier"] == 10


@pytest.mark.parametrize(("place", "left"), [("east-coast", 1), ("ships", 4)])
def test_a_loss_with_no_area_is_raised_at_maintenance(start, place, left):
    game = start(GAME, *ARMY, LOSE_THREE, "next to maintenance")
    assert owed(game) == ["fallen"]
    game.do(f"fallen by=england area={place}")
    assert (game["england", "soldier"], sheet(game), owed(game)) == (7, {"east-coast": left}, [])


@pytest.mark.parametrize("when", ["next to maintenance", "next turn"])
def test_a_colonist_who_never_landed_costs_no_upkeep(start, when):
    game = start(GAME, *SETTLERS, when)
    assert owed(game) == ["unlanded"]
    game.do("unlanded by=england")
    if game.table.turn == 1:
        game.do("next turn")
    assert (game["england", "colonist"], owed(game)) == (3, [])
    assert game["england", "treasury"] == 290 - 2 * 8 - 2 * 2 - 3 * 2  # SPI 6.82, 7.12


def test_a_kind_that_has_no_strays_is_passed_over(start):
    game = start(GAME, *SETTLERS, "unlanded by=england units=colonist:1+slave:1 to=east-coast")
    assert (game["england", "colonist"], game["england", "area-colonists:east-coast"]) == (4, 1)


def test_a_late_answer_spares_the_colonists_of_the_next_turn(start):
    game = start(GAME, *SETTLERS, "next turn", "buy by=england units=c2", "unlanded by=england")
    assert game["england", "colonist"] == 3 + 2


def test_an_explorer_may_be_rented(start):
    assert not start(GAME).do("rent name=hawkins to=france ducats=5").warnings  # SPI 15.34


def test_a_late_landing_answers_for_a_stray(start):
    game = start(GAME, *SETTLERS, "next to maintenance", "landing england=bahamas")
    assert (sheet(game, "colonist"), owed(game)) == ({"bahamas": 4}, [])


def test_a_table_that_keeps_no_sheets_loses_nothing(start):
    game = start(GAME, "buy by=england units=k2c4", "next turn", "next turn")
    assert (game["england", "colonist"], owed(game)) == (4, [])


def test_a_missionary_who_is_bought_and_sent_is_one(start):
    game = start(GAME, "buy by=france units=missionary", "missionary rating=2")
    assert game["france", "missionary"] == 1


def test_a_missionary_who_was_sent_is_not_bought_as_well(start):
    game = start(GAME, "missionary rating=2")
    with pytest.raises(Refusal, match="already on record, in entry 1"):
        game.do("buy by=france units=missionary")
    game.do("next turn", "buy by=france units=missionary")
    assert game["france", "missionary"] == 2


def test_a_missionary_who_is_killed_and_returned_is_one(start):
    game = start(GAME, "missionary rating=2", "missionary rating=1")
    game.do("naval-attrition by=france bounds=3 die=6 loses=missionary")
    game.do("missionary rating=2 fate=lost")
    assert game["france", "missionary"] == 1


def test_a_missionary_whom_a_result_has_returned_is_not_returned_again(start):
    game = start(GAME, "missionary rating=-1", "missionary rating=2")
    game.do("alliance area=midwest-plateau missionaries=-1 die=6")  # a K, 23.5a
    with pytest.raises(Refusal, match="Entry 3 returned one"):
        game.do("missionary rating=-1 fate=lost")
    assert game["france", "missionary"] == 1


def test_a_second_missionary_of_that_rating_can_be_lost_too(start):
    game = start(GAME, *(f"missionary rating={rating}" for rating in (-1, -1, 2)))
    game.do("alliance area=midwest-plateau missionaries=-1 die=6", "missionary rating=-1 fate=lost")
    assert game["france", "missionary"] == 1


def test_naval_attrition_says_how_it_read_a_result(start):
    game = start(GAME, "england colonist =3", "england soldier =2")
    assert game.do("naval-attrition by=england bounds=4 die=5 cell=CS").warnings
    assert (game["england", "colonist"], game["england", "soldier"]) == (2, 1)
    assert game.do("naval-attrition by=england bounds=4 die=6 cell=X").warnings


def test_naval_attrition_takes_those_aboard_then_those_just_landed(start):
    game = start(GAME, *SETTLERS)
    roll = "naval-attrition by=england bounds=5 die=3"  # one colonist, SPI 9.4
    for left in (3, 2):
        game.do(roll)
        assert (game["england", "colonist"], sheet(game, "colonist")) == (left, {"bahamas": left})
    game.do("next turn", roll)  # none sailed, SPI 9.22
    assert game["england", "colonist"] == 2


def test_buccaneer_ships_need_a_port_and_come_one_a_turn(start):
    game = start(GAME, "goto 8", "sheet by=england area=bahamas has=c3")
    game.do("sheet by=france area=bahamas has=c2", "sheet by=holland area=maritime has=c5")
    assert not game.do("buy by=england units=bk1").warnings
    assert "one ship a turn" in game.do("buy by=england units=bv1").warnings[0]
    for nation in ("france", "holland"):
        assert "port with 3" in game.do(f"buy by={nation} units=bv1").warnings[0]


def test_colonists_need_room(start):
    assert "carry 3 units, not 4" in start(GAME).do("buy by=england units=k1v1c4").warnings[0]


@pytest.mark.parametrize(("troops", "roll"), [("soldier", 4), ("buccaneer", 3)])
def test_a_buccaneer_leader_helps_only_buccaneers(start, troops, roll):
    attack = f"land by=england against=spain attacker={troops}:4+leader defender=s1 die=4"
    assert f"roll {roll}" in start(GAME).do(attack).text  # 16.6.4


def test_a_land_battle_knows_the_area_its_forces_and_its_allies(start):
    game = start(GAME, "sheet by=england area=maritime has=s2c1", "sheet by=f area=maritime has=s4")
    game.do("france area-allies maritime =2")
    entry = game.do("land by=france against=england die=6")  # 16 + 2 against 9, as in SPI 11.25
    assert "2-1" in entry.text
    assert (sheet(game), sheet(game, nation="france")) == ({"maritime": 1}, {"maritime": 2})


def test_invaders_fall_from_the_ships(start):
    game = start(GAME, *ARMY)
    game.do("land by=e against=spain area=east attacker=s6k3 defender=s1 die=6 attacker-loses=s2")
    assert (game["england", "soldier"], sheet(game)) == (8, {"east-coast": 4})
    assert units.lost_somewhere(game.table, "england", "soldier") == 0


def test_soldiers_go_down_with_their_ship(start):
    game = start(GAME, "england carrack =3", "france carrack =2", "france soldier =3")
    game.do("naval by=england against=france defender=k2s3 die=1 cell=D1*")
    assert (game["france", "carrack"], game["france", "soldier"]) == (1, 2)  # SPI 7.12, 8.31


def test_a_naval_battle_knows_both_fleets_and_the_leader(start):
    game = start(GAME, "goto 10", "england caribbean =yes", "england buccaneer-carrack =2")
    entry = game.do("france caravel =2", "naval by=england against=france die=2 cell=D2")
    assert "2-1, roll 1" in entry.text  # 16 against 8, and -1 for Flood
    assert game["france", "caravel"] == 0


def test_losses_typed_for_the_seas_come_from_the_seas(start):
    game = start(GAME, "holland carrack =1", "england seas-carrack =2")
    game.do("naval by=england against=holland seas=yes die=1 defender-loses=k1")
    assert (game["holland", "carrack"], game["holland", "seas-carrack"]) == (1, 2)


def test_keys_of_four_nations_buying_landing_and_sailing(start):
    nations = ("england", "france", "holland", "denmark")
    game = start(GAME, CALM_SEAS, *(f"{nation} available =3" for nation in nations))
    hands = Hands(game.campaign)
    assert hands.type("fk2b8<enter>k1b6<enter>k2b8<enter>v1b6<enter>") == 21
    assert hands.type("hba<enter>ea<enter>pu<enter>le<enter>") == 13
    game.do("next to naval.attrition")
    hands.poll()
    assert hands.type("<enter>31425332<enter>") == 10
    landed = [sheet(game, "colonist", nation) for nation in nations]
    # England is third by initiative, and its 5 bounds and die 3 cost a colonist (SPI 9.4).
    assert landed == [{"bahamas": 2}, {"east-coast": 2}, {"puerto-rico": 3}, {"lesser-antilles": 1}]


def test_keys_of_a_march(start):
    game = start(GAME, *ARMY)
    assert Hands(game.campaign).type("we<enter><enter>mar<enter>s2<enter>") == 11
    assert sheet(game) == {"east-coast": 2, "maritime": 2}


def test_after_a_cell_the_board_asks_for_the_losses(start):
    game = start(GAME, "france soldier =4")
    Hands(game.campaign).type("ble<enter>f<enter>4<enter>4<enter>2<enter>D1/2<enter><enter>")
    assert game["france", "soldier"] == 2
