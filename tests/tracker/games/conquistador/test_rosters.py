"""Attrition, uprisings and mines for every stack at once. The maps' cells here are made up."""

import pytest

from tests.support.driving import Hands
from tracker.errors import Refusal

GAME = "conquistador"
NINE_HEXES = (  # England has two hexes on the East Coast, and France two in Saguenay
    "sheet by=england area=east-coast has=colonists:4+soldiers:1",
    "sheet by=england area=bahamas has=colonists:2",
    "sheet by=france area=saguenay has=colonists:3",
    "sheet by=france area=maritime has=colonists:2",
    "sheet by=holland area=guiana has=colonists:2+soldiers:2",
    "sheet by=holland area=puerto-rico has=colonists:1",
    "sheet by=denmark area=lesser-antilles has=colonists:3",
    "goto 2 land.attrition",
)
ONE_HEX = "sheet by=france area=saguenay has=colonists:3+soldiers:2"
PATHFINDER = ("goto 2", "cells table=areas row=saguenay column=Natives values=3,,no", ONE_HEX)
ALLIANCE = "alliance by=france area=saguenay pathfinders=1 soldiers=0 colonists=0 die=1"


def there(game, nation, area):
    return tuple(game.table.count(nation, f"area-{x}:{area}") for x in ("colonists", "soldiers"))


def owed(game, procedure):
    return [item.inputs for item in game.table.owed().values() if item.procedure == procedure]


def last(game):
    return game.campaign.ledger.entry(game.campaign.length)


def test_nine_hexes_take_22_keys_and_11_the_next_turn(start, snapshot):
    game = start(GAME, *NINE_HEXES)
    hands = Hands(game.campaign)
    # A level and a die for each. On the variant's table no pair here loses anything.
    assert hands.type("<enter>15 24 +33 14 23 +42 51 15 24<enter>".replace(" ", "")) == 22
    assert game.campaign.length == len(NINE_HEXES) + 1
    assert list(last(game).outcome["results"].values()) == ["none"] * 9
    assert [game[nation, "colonist"] for nation in game.table.factions] == [6, 5, 3, 3]

    game.do("goto 3 land.attrition")
    hands = Hands(game.campaign)
    keys = hands.type("<enter>5434")
    snapshot(hands, "roster-levels")
    assert keys + hands.type("32154<enter>") == 11
    assert list(last(game).outcome["results"].values()) == ["none"] * 9
    assert "holland-guiana=5/1" in last(game).command


@pytest.mark.parametrize(
    ("turn_1", "turn_2", "rows"),
    [
        ("25", "l34", "france-saguenay=3/4"),  # a new level
        ("925", "4<backspace>1", "france-saguenay=2/1"),  # no such level, and a slip
        ("2<backspace>11", "1+21", "france-saguenay=1/1 france-saguenay-2=2/1"),
        ("11+21", "-3", "france-saguenay=- france-saguenay-2=2/3"),
        ("2p5", "5", "france-saguenay=2p/5"),
    ],
)
def test_rows_are_changed_added_and_struck_out(start, turn_1, turn_2, rows):
    game = start(GAME, ONE_HEX)
    for turn, keys in ((2, turn_1), (3, turn_2)):
        game.do(f"goto {turn} land.attrition")
        Hands(game.campaign).type(f"<enter>{keys}<enter>")
    assert last(game).command == f"attrition {rows}"


def test_the_app_rolls_the_rest_but_guesses_no_level(start):
    game = start(GAME, *NINE_HEXES)
    hands = Hands(game.campaign)
    hands.type("<enter>11r")
    assert "The level is needed for England, East Coast" in hands.screen
    hands.type("1<down>" * 5 + "1r")
    assert hands.screen.count("rolled") == 6
    hands.type("<enter>")
    assert len(last(game).outcome["results"]) == 7


@pytest.mark.parametrize(
    ("roll", "left"), [("1/6", (2, 2)), ("2/6", (3, 1)), ("4/6", (1, 1)), ("5/6", (0, 0))]
)
def test_an_only_hex_loses_its_units_once(start, roll, left):
    game = start(GAME, ONE_HEX, f"attritions france-saguenay={roll}")
    assert there(game, "france", "saguenay") == left
    assert (game["france", "colonist"], game["france", "soldier"]) == left
    with pytest.raises(Refusal, match="has rolled"):
        game.do("attritions")


def test_the_owner_says_who_was_in_one_of_several_hexes(start):
    game = start(GAME, ONE_HEX, "goto 1 land.attrition")
    Hands(game.campaign).type("<enter>11+36<enter>s1<enter>")  # CS, in a hex of soldiers
    assert there(game, "france", "saguenay") == (3, 1)
    assert owed(game, "losses") == []


@pytest.mark.parametrize(
    "command", ["attritions england-cuba=2/6", "attrition by=england area=cuba level=2 die=6"]
)
def test_an_s_takes_a_buccaneer(start, command):
    game = start(GAME, "sheet by=england area=cuba has=buccaneers:2", command)
    assert game["england", "buccaneer"] == 1


def test_a_pathfinder_is_no_help_in_the_amazon(start):
    entry = start(GAME).do("attrition by=france area=amazon level=1 die=6 pathfinder=yes")
    assert entry.outcome == {"result": "C"}  # 16.5.5
    assert entry.warnings


def test_a_pathfinder_is_remembered_until_he_leaves(start):
    game = start(GAME, *PATHFINDER, ALLIANCE)
    for turn, result in ((2, "none"), (5, "none"), (6, "C")):  # Champlain leaves after turn 5
        game.do(f"goto {turn}")
        rolled = game.do(f"attritions france-saguenay={'1/' if turn == 2 else ''}6")
        assert rolled.outcome["results"] == {"france-saguenay": result}


def test_furs_stop_when_the_guide_has_left(start):
    game = start(GAME, *PATHFINDER, ALLIANCE, "cells table=resources values=1,1,1,1,1,1")
    # 3 colonists, and (4 - 3) in furs while he stays, and 1 from the fisheries
    assert game.do("income").outcome["income"]["france"] == 5
    game.do("goto 6")
    assert game.do("income").outcome["income"]["france"] == 4


@pytest.mark.parametrize(("port", "furs"), [("bahamas", 0), ("newfoundland", 0), ("saguenay", 9)])
def test_furs_need_a_port_that_they_can_reach(start, port, furs):
    game = start(
        GAME,
        "goto 11",
        "cells table=areas row=saguenay column=Natives values=3,,no",
        "cells table=areas row=newfoundland column=Double values=no",
        "france area-allies saguenay =1",
        "sheet by=france area=saguenay has=posts:1",
        f"sheet by=france area={port} has=colonists:1+idle:1",
    )
    assert game.do("income").outcome["income"]["france"] == furs + 3


MISSION = (
    "cells table=areas row=saguenay column=Natives values=3",
    "sheet by=france area=saguenay has=colonists:8+soldiers:6",
    "sheet by=france area=bahamas has=colonists:1",
    "missionary rating=-2",
    "goto 1 land.uprising",
)


def test_a_missionarys_rating_is_asked_once(start):
    game = start(GAME, *MISSION)  # SPI 17.33: the level in Saguenay is 3
    Hands(game.campaign).type("<enter>04-23<enter>")
    assert last(game).outcome["results"] == {"france-bahamas": "peace", "france-saguenay": "peace"}
    game.do("goto 2 land.uprising")
    assert game.do("uprising by=france area=saguenay die=3").outcome == {"result": "peace"}
    game.do("undo")
    hands = Hands(game.campaign)
    hands.type("<enter>42<enter>")
    assert "Next: France's losses to the uprising in Saguenay" in hands.screen


@pytest.mark.parametrize(("cell", "left"), [("1*", (7, 6)), ("All", (0, 0))])
def test_an_uprising_kills_the_missionary_once(start, cell, left):
    game = start(GAME, *MISSION, "uprisings france-bahamas=0/6 france-saguenay=-2/1")
    game.do(f"uprising-losses by=france area=saguenay die=1 cell={cell}")
    assert there(game, "france", "saguenay") == left
    assert game["france", "missionary"] == 0
    assert game.table.count("france", "area-guides:saguenay") == 0


def test_each_mine_has_its_two_dice(start):
    mines = "sheet by=england area=sonora has=colonists:2+mines:2"
    game = start(GAME, mines, "france potosi =1", "goto 1 land.gold")
    assert Hands(game.campaign).type("<enter>345634<enter>") == 8
    assert [game[nation, "gold"] for nation in ("england", "france")] == [50, 50]
    assert game.table.count("england", "area-mines:sonora") == 1  # 11 depletes it
    game.do("next")
    assert owed(game, "mining") == []


def test_plague_takes_a_unit_from_half_the_settlements(start):
    game = start(GAME, ONE_HEX, "attritions france-saguenay=1/1 france-saguenay-2=1/1")
    game.do("sheet by=france area=bahamas has=colonists:1", "event by=france name=plague")
    assert len(owed(game, "losses")) == 2
    game.do("losses by=france area=bahamas loses=c1", "losses by=france area=saguenay loses=s1")
    assert (game["france", "colonist"], game["france", "soldier"]) == (3, 1)
    assert owed(game, "losses") == []


def test_angry_natives_ask_nothing_of_a_nation_with_no_settlement(start):
    councils = "councils england=5,2 france=6,1 cell=9;3;9;3"  # Caribs, and resentful natives
    game = start(GAME, councils, players=2)
    assert game.table.owed() == {}


def test_the_caribs_take_a_unit(start):
    game = start(GAME, "sheet by=england area=bahamas has=soldiers:2")
    game.do("event by=england name=carib-rampage where=bahamas")
    assert owed(game, "losses") == [{"by": "england", "area": "bahamas", "loses": "soldier:1"}]


@pytest.mark.parametrize("key", ["i", "<enter>"])
def test_income_asks_for_its_cell_at_once(start, key):
    game = start(GAME, "goto 1 land.resource")
    Hands(game.campaign).type(f"{key}2<enter><enter>")
    assert [game[nation, "treasury"] for nation in ("england", "denmark")] == [292, 202]


@pytest.mark.parametrize(("answer", "fish"), [("", (9, 0)), ("n", (3, 3))])
def test_a_nation_alone_on_newfoundland_is_asked_once(start, answer, fish):
    game = start(GAME, "goto 11", "sheet by=england area=newfoundland has=soldiers:1", players=2)
    Hands(game.campaign).type(f"i<enter>{answer}<enter>")
    assert tuple(last(game).outcome["income"].values()) == fish
    game.do("goto 12", "cells table=resources row=12 values=3")
    Hands(game.campaign).type("i")
    assert tuple(last(game).outcome["income"].values()) == fish


def test_gold_lands_for_those_who_have_some(start):
    game = start(GAME, "france gold =25", "goto 1 final.gold")
    Hands(game.campaign).type("<enter>25<enter>")
    assert (game["france", "treasury"], game["france", "gold"]) == (265, 0)


def test_a_revision_keeps_each_rows_level_and_the_apps_die(start):
    game = start(GAME, "england gold +5", ONE_HEX, "attritions france-saguenay=5/", "goto 2")
    game.do("sheet by=france area=saguenay has=colonists:9", "attritions")
    before = there(game, "france", "saguenay")
    revision = game.do("revise 1 england gold +10")
    assert not any(version.carried for version in revision.revised)
    assert there(game, "france", "saguenay") == before


def test_a_roster_names_its_keys_from_the_first_screen(start):
    game = start(GAME, "sheet by=holland area=bahamas has=colonists:3", "goto 1 land.uprising")
    hands = Hands(game.campaign)
    hands.type("<enter>")
    assert "Key l changes the missionary's rating" in hands.screen


@pytest.mark.parametrize(
    ("has", "is_asked"), [("colonists:3", False), ("colonists:3+soldiers:1", True)]
)
def test_an_uprising_asks_who_dies_only_if_there_is_a_choice(start, has, is_asked):
    game = start(GAME, f"sheet by=holland area=bahamas has={has}")
    game.do("goto 1 land.uprising")
    hands = Hands(game.campaign)
    hands.type("<enter>1<enter>3<enter>1<enter>")  # they rise, and the made-up cell is 1
    hands.type("<enter>")
    assert ("Which units" in hands.screen) == is_asked
    assert game["holland", "colonist"] == (3 if is_asked else 2)


def test_enter_lands_the_expeditions_while_units_wait(start):
    game = start(GAME, "buy by=england units=carrack:1+colonist:2", "goto 1 naval.hemispheric")
    hands = Hands(game.campaign)
    hands.type("<enter>baha<enter>")
    assert game["england", "area-colonists:bahamas"] == 2
    hands.type("<enter>")
    assert "Naval battle" in hands.screen


@pytest.mark.parametrize(
    ("step", "rolls"),
    [
        ("land.uprising", "uprisings england-bahamas=6"),
        ("land.attrition", "attritions england-bahamas=1/1"),
    ],
)
def test_passing_a_roll_warns_only_of_stacks_on_the_sheets(start, step, rolls):
    assert not start("conquistador", f"goto 1 {step}").do("next").warnings
    game = start("conquistador", "sheet by=england area=bahamas has=c2", f"goto 1 {step}")
    (warning,) = game.do("next").warnings
    assert "England in Bahamas" in warning
    assert not game.do("undo", rolls, "next").warnings
