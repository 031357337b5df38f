"""The keys that the flows against Spain take, from the home screen. Printed cells are made up."""

from tests.support.driving import Hands
from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.spain import holding

GAME = "conquistador"
TURN_11 = ("goto 11", "war by=england", "england caribbean =yes")


def is_done(game, hands):
    follow_ups = [item for item in game.table.owed().values() if item.follows]
    return not follow_ups and not hasattr(hands.app.front, "form")


def test_the_treasure_fleet_with_its_escort(start):
    game = start(
        GAME,
        *TURN_11,
        "england carrack =2",
        "england buccaneer-carrack =1",
        "cells table=naval row=4 column=2-1 values=D1",
        "next to naval.hemispheric",
    )
    hands = Hands(game.campaign)
    keys = hands.type("atre<enter>e<enter><enter><enter>5<enter><enter>")  # 24 strong, and led
    keys += hands.type("3<enter>4<enter><enter>")  # with the leader's +1 Spain attacks at 2-1
    keys += hands.type("<enter><enter>")
    # 25 on a 6, less a quarter is 20, doubled by regulars.
    assert game["england", "gold"] == 40
    assert (game["england", "carrack"], game["england", "caravel"]) == (2 - 1 + 2, 0)  # two hold 40
    assert is_done(game, hands)
    assert keys <= 30


def test_taking_and_looting_a_town(start):
    game = start(
        GAME,
        *TURN_11,
        "england buccaneer =6",
        "sheet by=england area=bahamas has=colonists:1",
        "cells table=land row=2 column=1-1 values=A1/4D1/2",
        "next to naval.hemispheric",
    )
    hands = Hands(game.campaign)
    keys = hands.type("agar<enter>e<enter>hav<enter>4<enter>")  # 2 soldiers and 2 colonists
    keys += hands.type("b6l<enter>3<enter><enter>")  # 24 against twice 10, and -1 for Flood
    keys += hands.type("<enter><enter>3<enter>")
    assert game["england", "gold"] == 20  # a town of 2, on a 4
    assert holding.force_in(game.table, "havana") == {"buccaneer": 4}
    assert game.table.count("england", "area-buccaneers:cuba") == game["england", "buccaneer"] == 4
    assert not areas.has_free_town(game.table, "cuba")
    assert is_done(game, hands)
    assert keys <= 35


def test_a_spanish_land_attack_with_the_sheet_put_right(start):
    game = start(
        GAME,
        *TURN_11,
        "england carrack =1",
        "sheet by=england area=venezuela has=soldiers:6+colonists:2",
        "cells table=land row=4 column=3-1 values=D1/2",
        "next to land.retaliation",
    )
    hands = Hands(game.campaign)
    keys = hands.type("<enter>1<enter>")  # +1 for Venezuela: one stack
    keys += hands.type("<enter><enter>3<enter>4<enter><enter>")
    assert game.table.count("england", "area-soldiers:venezuela") == game["england", "soldier"] == 3
    assert is_done(game, hands)
    assert keys <= 20
