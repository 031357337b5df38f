"""The books, the turn's upkeep, and income from the sheets."""

import pytest

from tests.support.driving import Hands
from tracker.errors import Refusal
from tracker.games.conquistador.economy import books

GAME = "conquistador"


def lines(game, nation):
    return {x.turn: x.lines for x in books.statements(game.table, nation)}[game.table.turn]


@pytest.mark.parametrize(
    ("nation", "event", "ducats", "colonists"),
    [
        ("england", "middle-class", 330, 4),
        ("france", "many-colonists", 260, 7),
        ("holland", "no-colonists", 210, 0),
        ("denmark", "costly-war war-die=4", 170, 3),
    ],
)
def test_events_move_money_and_colonists(start, nation, event, ducats, colonists):
    game = start(GAME, f"council by={nation} taxes=20 colonists=4 event={event}")
    assert (game[nation, "treasury"], game[nation, "available"]) == (ducats, colonists)


def test_the_council_asks_only_for_cells_that_it_lacks(start):
    game = start(GAME, "council by=england taxes=0 colonists=0 dice=11")
    assert game["england", "monarch"] == "A"
    hands = Hands(game.campaign)
    hands.type("acouncil<enter><up>f<enter>36<enter>")
    assert (game["france", "treasury"], game["france", "available"]) == (260, 3)
    assert game.do("buy by=france units=carrack:1+bound:2").outcome == {"cost": 24}
    assert (lines(game, "france"), game["france", "due"]) == (
        {"taxes": 20, "purchases": -16, "bounds": -8},
        4,
    )


def test_initiative_ties_go_to_the_monarch_and_then_the_die(start):
    game = start(GAME, "england treasury =360", "holland treasury =240", "next", "next")
    assert (game.shown["order"], "initiative" in game.shown["owed"]) == (
        ["denmark", "france", "holland", "england"],
        True,
    )
    game.do("initiative france=2 holland=5")
    assert game.shown["order"][1:3] == ["holland", "france"]


def test_late_taxes_redo_initiative(start):
    game = start(GAME, "next to planning", players=2)
    assert game.shown["order"] == ["france", "england"]
    Hands(game.campaign).type("o<enter>80<enter>0<enter><enter>")
    assert (game.shown["order"], game.shown["owed"]) == (["england", "france"], {})


def test_a_purchase_beyond_the_treasury_is_refused_with_the_shortfall(start):
    game = start(GAME)
    with pytest.raises(Refusal, match="200 ducats, and Holland has 190: 10 short"):
        game.do("buy by=holland units=carrack:20+bound:20")
    assert game.shown["entries"] == 0


def test_the_rulebooks_resource_figures(start):
    game = start(GAME, "goto 11", "sheet by=england area=lesser-antilles has=colonists:13")
    Hands(game.campaign).type("i<enter>")  # Enter accepts that no hex has more than five
    assert lines(game, "england") == {"resources": 78, "fisheries": 3, "transfers": -6}
    game.do("undo", "sheet by=england area=lesser-antilles has=colonists:14+mines:1", "income")
    assert lines(game, "england")["resources"] == 26


def test_the_limit_of_20_spans_the_islands_and_spanish_towns_stop_resources(start):
    game = start(
        GAME,
        "goto 11",
        *(f"france area-colonists {x} =15" for x in ("bahamas", "puerto-rico", "panama")),
    )
    game.do("income")
    assert (lines(game, "france")["resources"], game["france", "colonist"]) == (120, 45)
    game.do("undo", "capture by=france town=panama frees=panama", "income cell=no")
    assert lines(game, "france")["resources"] == 165


FURRED = (
    "goto 11",
    "cells table=areas row=great-lakes column=Natives values=4,,no",
    "france area-allies great-lakes =1",
    "england area-allies great-lakes =2",
    "sheet by=france area=great-lakes has=posts:1",
    "sheet by=england area=great-lakes has=posts:1+colonists:1",
    "france colonist =1",  # its port, which is on no sheet
)


@pytest.mark.parametrize(
    ("rule", "change", "shares"),
    [
        ("in-turn", "note nothing", (5, 4)),  # (4 - 1 colonist) x 3
        ("in-turn", "natives area=great-lakes level=3", (4, 3)),  # three quarters of 9
        ("in-turn", "england fur-port =no", (0, 9)),
        ("by-loyalty", "note nothing", (5, 2)),
    ],
)
def test_furs_are_shared(start, rule, change, shares):
    game = start(GAME, *FURRED, change, "income", options={"fur-shares": rule})
    assert tuple(lines(game, nation).get("furs", 0) for nation in ("england", "france")) == shares


def test_a_wholly_allied_fur_area_scores_at_the_end(start):
    game = start(
        GAME,
        *FURRED,
        "england area-allies great-lakes =0",
        "france area-allies great-lakes =4",
        "end",
    )
    assert (game["france", "areas"], game.shown["winner"]) == (1, ["france"])


def test_closed_fisheries_open_when_a_rival_lands(start):
    game = start(
        GAME,
        "goto 11",
        "france area-soldiers newfoundland =1",
        "fisheries closed=france",
        players=2,
    )
    assert game.do("income").outcome["income"] == {"england": 0, "france": 9}
    game.do("undo", "england area-soldiers newfoundland =1")
    assert game.do("income").outcome["income"] == {"england": 3, "france": 3}


@pytest.mark.parametrize("place", ["maritime", "ships"])
def test_closed_fisheries_open_when_their_nation_leaves(start, place):
    game = start(
        GAME,
        "goto 11",  # the resource level is 3
        "france area-soldiers newfoundland =1",
        "fisheries closed=france",
        f"move by=france from=newfoundland to={place} units=soldier:1",
        players=2,
    )
    assert game.do("income").outcome["income"] == {"england": 3, "france": 3}  # 25.3


def test_hollands_free_carracks_stop_at_seven_and_feed_smuggling(start):
    game = start(
        GAME, "seas by=holland build=carrack:5", "seas by=holland build=carrack:4", "goto 7"
    )
    assert (
        game["holland", "seas-carrack"],
        game["holland", "treasury"],
        game["holland", "due"],
    ) == (19, 118, 0)
    assert game.do("smuggling die=1").outcome["result"] == 15
    game.do("undo", "england seas-carrack =10", "france seas-carrack =2", "denmark seas-carrack =8")
    assert game.do("smuggling die=1").outcome["result"] == 10  # beats the two richest only


def test_mines_yield_deplete_and_land(start):
    game = start(GAME, "england area-mines sonora =2", "england potosi =1", "mining dice=653411")
    assert (
        game["england", "gold"],
        game["england", "area-mines:sonora"],
        game["england", "potosi"],
    ) == (100, 1, 0)
    assert game["england", "score"] == 595
    game.do("loot by=england town=quito die=2", "bank england=55")
    assert (lines(game, "england"), game["england", "gold"]) == ({"gold": 50, "loot": 5}, 50)


def test_upkeep_that_cannot_be_paid_is_the_players_choice(start):
    game = start(
        GAME, "france treasury =6", "france colonist =3", "france missionary =1", "next turn"
    )
    assert game["france", "treasury"] == 5
    with pytest.raises(Refusal, match="1 short"):
        game.do("arrears by=france")
    game.do("arrears by=france disband=colonist:1")
    assert (game["france", "treasury"], game["france", "colonist"]) == (1, 2)


def test_an_unknown_soldier_rate_is_owed_and_never_guessed(start):
    game = start(GAME, "england soldier =2", "england caravel =1", "next turn")
    assert (game["england", "treasury"], "upkeep-england-1" in game.shown["owed"]) == (289, True)
    game.do("arrears by=england cell=3", "next turn")
    assert game["england", "treasury"] == 289 - 6 - 7


def test_upkeep_takes_a_changed_row_or_a_total(start):
    game = start(GAME, "england carrack =3", "england colonist =2", "goto 1 maintenance", players=2)
    Hands(game.campaign).type("<enter>k1<enter>17<enter> ")
    assert [game[n, "treasury"] for n in ("england", "france")] == [284, 223]


def test_a_loan_comes_due(start):
    game = start(GAME, "pay by=england to=france ducats=20 due=2 repay=25", "next turn")
    game.do("dismiss item=taxes-1", "dismiss item=income-1")
    Hands(game.campaign).type("o<enter><enter><enter>")
    assert [game[n, "treasury"] for n in ("england", "france")] == [295, 235]
    assert "loan-1" not in game.shown["owed"]


def test_charters_know_last_turns_profit(start):
    game = start(GAME, "goto 4", "england treasury +1", "next turn")
    assert [game.do(f"charter by={n} die=2").outcome["result"] for n in ("england", "france")] == [
        1,
        0,
    ]


def test_the_slave_trade_is_an_option(start):
    game = start(GAME, "fort by=denmark", options={"slave-trade": "on"})
    assert game.do("slave-purchase by=denmark rivals=1 die=3 count=3").outcome == {
        "result": 4,
        "cost": 4,
    }
    game.do("slave-sale by=denmark count=2 die=5")
    assert (game["denmark", "treasury"], game["denmark", "slave"], game["denmark", "due"]) == (
        194,
        1,
        2,
    )
    assert "slave" not in start(GAME).shown["tracks"]["denmark"]


def test_late_money_goes_to_its_own_turn_nation_by_nation(start):
    game = start(
        GAME, "goto 4", "england carrack =1", "next turn", "taxes england=20 turn=4", players=2
    )
    assert game.shown["owed"]["taxes-4"] == "Turn 4's taxes of France"
    assert game.do("charter by=england die=2").outcome["result"] == 1


def test_late_money_pays_the_last_upkeep_and_can_change_the_winner(start):
    game = start(
        GAME, "goto 21", "france treasury =0", "france colonist =10", "next turn", players=2
    )
    assert game.shown["winner"] == ["england"]
    game.do("taxes france=320")
    assert (game["france", "treasury"], game.shown["winner"]) == (300, ["france"])


def test_reopening_a_turn_charges_no_second_upkeep(start):
    game = start(GAME, "england carrack =5", *["goto 21 maintenance", "next"] * 2)
    assert game["england", "treasury"] == 280


def test_a_town_given_up_stops_its_areas_resources(start):
    game = start(
        GAME, "goto 10", "capture by=france town=caracas", "france area-colonists venezuela =5"
    )
    game.do(
        "capture by=france town=maracaibo frees=venezuela", "abandon town=caracas area=venezuela"
    )
    game.do("next turn", "next to resource", "income")
    assert "resources" not in lines(game, "france")


def test_potosi_is_a_mine_of_its_area(start):
    game = start(GAME, "goto 11", "capture by=france town=potosi frees=incan", "france potosi =1")
    game.do("france area-colonists incan =5", "income cell=incan;no")
    assert lines(game, "france")["resources"] == 4


def test_a_guide_who_has_left_play_is_noticed(start):
    game = start(GAME, *FURRED, "sheet by=england area=great-lakes has=posts:0+guides:1")
    assert "its guide there has left" in game.do("income").warnings[0]
    assert "furs" not in lines(game, "england")  # 24.3 B
