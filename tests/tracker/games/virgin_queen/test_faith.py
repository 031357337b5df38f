"""Conversions, rebellions, espionage and the League. Model-labelled, unless a page is named."""

from contextlib import closing

import pytest

from tests.support.driving import Hands
from tracker.commands import forecast
from tracker.errors import Refusal
from tracker.games.virgin_queen import state
from tracker.games.virgin_queen.diplomacy import wars
from tracker.games.virgin_queen.religion.rebellions import rebellion
from tracker.games.virgin_queen.royals import mary

GAME = "virgin-queen"


@pytest.fixture
def game(start):
    """In the Tournament's first Action Phase, with 30 Protestant spaces."""
    return start(GAME, "next to action", scenario="tournament", players=5)


def press(game, keys):
    with closing(Hands(game.campaign)) as hands:
        return hands.type(keys)


def warnings(entry):
    return " ".join(entry.warnings)


def owed(game):
    return [item.procedure for item in game.table.owed().values()]


@pytest.mark.parametrize(
    ("line", "major", "minor", "unrest"),
    [
        ("named=lent rolls=1123456", 2, 2, 1),  # RB p. 28
        ("named=lent rolls=61123456", 2, 2, 1),
        ("by=spain rolls=12233", 0, 0, 0),
        ("named=belgic tries=4 rolls=332", 1, 2, 0),
        ("named=fury tries=6 rolls=115542", 2, 1, 2),
        ("named=fury tries=6 rolls=115542 calm=yes", 1, 2, 1),
        ("named=fury tries=4 rolls=1114", 0, 1, 1),
        ("named=troubles tries=3 rolls=22", 1, 0, 0),
    ],
)
def test_conversions(game, line, major, minor, unrest):
    assert game.do(f"conversion {line}").outcome == {
        "major": major,
        "minor": minor,
        "unrest": unrest,
    }


@pytest.mark.parametrize(
    ("line", "spaces", "in_france"),
    [
        ("by=spain rolls=46651 flipped=4", 26, 14),  # SB p. 17
        ("by=france rolls=34442 flipped=3", 27, 11),
        ("by=protestant in=scotland rolls=44222 flipped=1", 31, 15),
        ("by=protestant in=netherlands rolls=44122 flipped=2", 31, 14),
        ("by=spain named=lent rolls=2222222 flipped=1", 31, 15),
    ],
)
def test_the_sign_and_the_french_count(game, line, spaces, in_france):
    game.do("protestant french-spaces =14", f"conversion {line}")
    assert (game["protestant", "spaces"], game["protestant", "french-spaces"]) == (
        spaces,
        in_france,
    )


def test_a_wrong_sign_or_area_warns(game):
    assert "-2 spaces" in warnings(game.do("conversion by=spain rolls=44222 spaces=2"))
    assert "only in England" in warnings(game.do("conversion by=england in=france rolls=22222"))


def test_calvinist_zeal_in_23_keys_with_the_question_about_its_unrest(game):
    """SB p. 19, but for Antwerp, which RB 25.2 does not count while it is in unrest."""
    game.do("impulse to=protestant")
    keys = "k<up>z416562<enter>y<enter><enter>165143<enter><enter><enter><enter>"
    assert press(game, keys) <= 23
    assert (game["protestant", "spaces"], owed(game)) == (30 + 5 + 3, [])


def test_a_suppression_in_8_keys(game):
    game.do("impulse to=spain")
    assert press(game, "k44523<enter><enter>") == 8
    assert game["protestant", "spaces"] == 27


def test_the_rebellion_at_lyon(start):
    game = start(GAME)  # RB p. 30
    entry = game.do("rebellion cp=3 in=france units=1 attacker-rolls=125 keys=1")
    assert entry.outcome == {"hits": 1, "result": "succeeds", "spaces": 3, "regulars": 1}
    assert wars.at_war(game.table, "france", "protestant")
    assert (game["france", "keys"], game["protestant", "keys"]) == (7, 1)


def test_a_rebellion_with_no_roll_and_one_that_fails(game):
    failed = game.do("rebellion cp=2 in=netherlands units=2 home=yes attacker-rolls=126")
    assert failed.outcome["result"] == "fails"
    assert not wars.at_war(game.table, "spain", "protestant")
    assert "already" in warnings(game.do("rebellion cp=2 in=netherlands dutch-keys=1"))
    assert wars.at_war(game.table, "spain", "protestant")
    assert (game["spain", "vp"], game["protestant", "vp"]) == (14, 13)  # SB p. 17
    with pytest.raises(Refusal, match="fails takes no key"):
        game.do("rebellion cp=2 in=france units=1 attacker-rolls=11 keys=1")


def test_the_odds_of_a_rebellion(game):
    given = rebellion.inputs(game.table, {"cp": "2", "in": "france", "units": "2", "home": "yes"})
    odds = forecast.work_out(game.table, rebellion, given)
    assert odds.outcomes["succeeds"] == pytest.approx((3 * 2 + 1) / 27)


def test_an_informant_from_planting_to_winter(game):
    game.do("informant by=france on=protestant")
    game.do("intelligence by=france against=protestant attacker-rolls=11", "play")
    with pytest.raises(Refusal, match="4"):
        game.do("intelligence by=france against=protestant attacker-rolls=11")
    game.do("intelligence by=protestant against=france attacker-rolls=56 take=informant")
    game.do("intelligence by=france against=protestant attacker-rolls=11")
    game.do("informant by=france on=england")
    with pytest.raises(Refusal, match="Both"):
        game.do("informant by=france on=spain")
    game.do("next to marriage")
    assert state.INFORMANT.all(game.table) == {("france", "england"): "active"}


def test_spains_rebellion_uses_what_is_known(game):
    game.do("jesuit", "informant by=spain on=england", "play")
    nine = "555111111"  # 3 CP, 1 Jesuit, 3 for Mary and 2 for the informant
    game.do(f"catholic-rebellion cp=3 attacker-rolls={nine} defender-rolls=11111")
    assert owed(game) == ["conversion", "rebellion"]
    game.do("conversion by=spain named=english rolls=444222 flipped=3")
    game.do("rising units=2 attacker-rolls=56111 keys=1")
    assert (owed(game), game["protestant", "spaces"], game["england", "keys"]) == ([], 27, 3)
    assert wars.at_war(game.table, "spain", "england")


def test_marys_dice_are_left_out_only_by_saying_so(game):
    line = "catholic-rebellion cp=3 attacker-rolls=511 defender-rolls=11111"
    with pytest.raises(Refusal, match="6"):
        game.do(line)
    assert game.do(f"{line} mary=no").outcome["margin"] == 1


def test_marys_execution_costs_1_vp_once(game):
    game.do(
        "assassination by=spain cp=2 target=elizabeth attacker-hits=0 defender-hits=1 execute=y"
    )
    assert (mary.status(game.table), game["england", "vp"]) == ("executed", 10)
    game.do("mary is=captured")
    assert game["england", "vp"] == 11


def test_spains_card_fills_in_the_card_draw(game):
    game.do("jesuit", "fortress")
    assert "no Jesuit" in warnings(game.do("jesuit"))
    game.do("jesuits douai=yes", "next turn", "next to action")
    table = game.table
    assert (state.JESUITS_WAITING.get(table), state.FORTRESSES_WAITING.get(table)) == (2, 1)


@pytest.mark.parametrize(("players", "fights_france"), [(5, True), (2, False)])
def test_a_skipped_league_is_owed_and_brings_war(start, players, fights_france):
    game = start(GAME, "next to marriage", scenario="tournament", players=players)
    assert owed(game) == ["league"]
    game.do("league keys=3")
    assert wars.at_war(game.table, "spain", "protestant")
    assert wars.at_war(game.table, "spain", "france") == fights_france
    entry = game.do("league-forces regulars=7 mercenaries=4")
    assert "France removes 3 regulars and 2 mercenaries. Spain puts 4 regulars" in entry.text
    assert owed(game) == []
    game.do("next turn", "next to diplomacy")
    assert "Catholic League" in warnings(game.do("peace by=spain with=protestant"))


def test_a_skipped_preference_is_owed(start):
    game = start(GAME, "next to action")
    assert owed(game) == ["preference"]
    game.do("preference choice=balanced")
    assert owed(game) == []


def test_a_kill_has_its_sequel(game):
    hits = "cp=4 attacker-hits=3 defender-hits=0"
    game.do(f"assassination by=france against=protestant target=leader {hits} who=william")
    assert state.DEAD.get(game.table, "william")
    game.do(f"assassination by=spain target=elizabeth {hits}")
    assert (mary.status(game.table), game["england", "admin"]) == ("executed", 1)
    assert mary.aids_rebellion(game.table)  # until the turn ends: RB 23.3
