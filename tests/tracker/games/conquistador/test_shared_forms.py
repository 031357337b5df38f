"""Forms that answer to several names, and to-dos that must stay. Chart values are made up."""

import pytest

from tests.support.driving import Hands
from tracker.commands.forecast import odds_of
from tracker.errors import Refusal

GAME = "conquistador"
SETTLED = ("goto 11", "sheet by=england area=bahamas has=colonists:5")


def test_d_books_a_sum_and_m_pays_a_nation(start):
    game = start(GAME, players=2)
    hands = Hands(game.campaign)
    hands.type("de<enter>fur<enter>7<enter>")
    hands.type("me<enter>f<enter>20<enter><enter>")
    assert hands.is_home
    assert (game["england", "treasury"], game["france", "treasury"]) == (290 + 7 - 20, 240 + 20)


@pytest.mark.parametrize("command", ["pay by=england ducats=5", "pay by=england to=fr ducats=-5"])
def test_a_payment_needs_a_nation_and_a_sum(start, command):
    with pytest.raises(Refusal):
        start(GAME).do(command)


def test_peace_is_free_and_needs_a_war(start):
    game = start(GAME, "war by=england", "peace by=england")
    assert game["england", "treasury"] == 290 - 50
    with pytest.raises(Refusal, match="at peace with Spain already"):
        game.do("peace by=england")


def test_one_nation_pays_its_upkeep_and_the_rest_pay_as_play_moves_on(start):
    game = start(GAME, "england carrack =3", "france carrack =1", "next to maintenance", players=2)
    game.do("upkeep by=england disband=carrack:1", "next")
    assert (game["england", "carrack"], game["england", "treasury"]) == (2, 290 - 2 * 2)
    assert game["france", "treasury"] == 240 - 2


def test_a_nation_builds_one_fort_and_rolls_nothing_for_it(start):
    game = start(GAME, options={"slave-trade": "on"})
    assert not game.do("fort by=england").rolls
    assert (game["england", "fort"], game["england", "treasury"]) == (1, 290 - 10)
    with pytest.raises(Refusal, match="already"):
        game.do("fort by=england")


def test_a_town_is_captured_once(start):
    game = start(GAME, "capture by=england town=caracas holds=soldier:2")
    with pytest.raises(Refusal, match="England holds Caracas already"):
        game.do("capture by=england town=caracas")
    with pytest.raises(Refusal):
        game.do("hold town=lima holds=soldier:2")


def test_enter_rolls_for_the_portuguese_at_their_step(start):
    game = start(GAME, *SETTLED, "sheet by=france area=brazil has=c3s2", "next to land.brazil")
    Hands(game.campaign).type("<enter><enter>3<enter>")  # 3 less 2 soldiers is 1, so it rises
    assert game.table.owed_keys("uprising-") == ["uprising-france-brazil"]


def test_a_number_alone_loses_colonists_to_an_uprising(start):
    game = start(GAME, *SETTLED, "england caravel =2")
    game.do("uprising-losses by=england area=bahamas die=1 loses=2")
    assert (game["england", "colonist"], game["england", "caravel"]) == (3, 2)


def test_other_losses_leave_an_uprisings_losses_to_do(start):
    game = start(GAME, *SETTLED, "next to uprising", "uprising by=england area=bahamas die=1")
    game.do("losses by=england area=bahamas loses=1")
    assert game.table.owed_keys("uprising-") == ["uprising-england-bahamas"]


def test_an_earlier_loss_can_be_shared_between_areas(start):
    game = start(GAME, *SETTLED, "sheet by=england area=maritime has=c4")
    game.do("losses by=england loses=3", "fallen by=england area=bahamas loses=1")
    game.do("fallen by=england area=maritime")
    assert game.table.by_row("england", "area-colonists") == {"bahamas": 4, "maritime": 2}
    assert game["england", "colonist"] == 6


def test_an_uprisings_odds_count_asterisks_and_all(start):
    game = start(GAME, "sheet by=france area=maritime has=c4", "missionary rating=1")
    column = game.table.printed("uprising").columns[0]
    for die, value in enumerate(["1", "1", "1", "2*", "2*", "All"], 1):
        game.do(f"cells table=uprising row={die} column={column} values={value}")
    call = game.campaign.parse("uprising-losses by=france area=maritime soldiers=0")
    expected = {"1": 3 / 6, "2*": 2 / 6, "All": 1 / 6}
    assert odds_of(game.table, call).outcomes == pytest.approx(expected)


def test_space_at_spains_retaliation_leaves_a_to_do(start):
    game = start(GAME, "war by=england", "next to land.retaliation")
    Hands(game.campaign).type(" ")
    assert game.table.owed_keys("spain-roll-") == ["spain-roll-england-1"]  # 27.5.1
    game.do("next turn", "retaliation by=england die=2")
    assert not game.table.owed_keys("spain-roll-")
    assert len(game.table.owed_keys("retaliation-england-")) == 1  # a 2 is one target


def test_each_dead_pathfinder_is_asked_about(start):
    failure = "attrition by=france level=5 die=6 pathfinder=yes area=amazon loses=0"
    game = start(GAME, "goto 3", failure, failure)
    assert len(game.table.owed_keys("killed-france")) == 2
    game.do("leader name=champlain fate=dead")
    assert len(game.table.owed_keys("killed-france")) == 1
