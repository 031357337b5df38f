"""Strengths that the tracker knows, new troops, and payments. The values are model-labelled."""

import pytest

from tests.support.driving import Hands
from tracker.errors import Refusal
from tracker.views import log

PRUSSIA = "army by=prussia troops=8,4,4,6"
AUSTRIA = "army by=austria troops=766225"
PRUSSIANS = ("friedrich", "schwerin", "leopold", "dessauer")


def sheet(game):
    return [game["prussia", general] for general in PRUSSIANS]


def test_bare_numbers_go_by_rank(start):
    assert sheet(start("maria", PRUSSIA)) == [8, 4, 4, 6]
    with pytest.raises(Refusal, match="one number for each general in play: Friedrich, Schwerin"):
        start("maria", "army by=prussia troops=8,4")


def test_a_lone_general_has_the_total(start):
    game = start("maria", "france battle +1")
    assert game.do("battle attacker=torring defender=karl:6").outcome["attacker_loses"] == 1
    losses = [game.do("supply general=torring").outcome for _ in range(3)]
    assert [each["loses"] for each in losses] == [1, 2, 1]
    assert (losses[-1]["removed"], game["france", "battle"]) == (True, 0)
    assert "Törring returns" in game.do("recruit by=bavaria troops=2").text
    assert "so has 2, not 3" in game.do("battle attacker=torring:3 defender=karl:3").warnings[0]


@pytest.mark.parametrize(
    "command", ["battle attacker=leopold:5 defender=karl:5", "supply general=leopold troops=5"]
)
def test_only_its_owner_reads_that_a_sheet_was_contradicted(start, command):
    game = start("maria", PRUSSIA)
    entry = game.do(command)
    for viewer, is_told in ((None, False), ("austria", False), ("prussia", True)):
        game.campaign.sit(viewer)
        told = log.typist_warnings(game.campaign, entry)
        assert told == (["Your sheet gives Leopold 4 troops, not 5."] if is_told else [])


def test_a_stack_may_share_its_troops_anew(start):
    game = start("maria", PRUSSIA)
    game.campaign.sit("prussia")
    entry = game.do("battle attacker=friedrich:6+schwerin:6 defender=karl:8+traun:4")
    assert (log.typist_warnings(game.campaign, entry), sheet(game)) == ([], [6, 6, 4, 6])


def test_part_of_a_sheet_can_hold_too_many(start):
    entry = start("maria").do("army by=pragmatic troops=george:8+stair:8")
    assert "does not add up" in entry.typist_warnings()[0]


def test_a_general_who_retreated_is_out_of_that_phase_only(start):
    again = "battle attacker=broglie:5 defender=karl:5"
    game = start("maria", "next to france.combat", "battle attacker=moritz:7 defender=karl:6")
    assert "has retreated" in game.do(again).warnings[0]
    assert not game.do("next to austria.combat", again).warnings


def test_recruits_stay_owed_until_a_general_has_them(start):
    game = start("maria", PRUSSIA, "recruit by=prussia troops=2", "gain by=prussia troops=1")
    assert [item.text for item in game.table.owed().values()] == [
        "Prussia gives 3 new troops to its generals"
    ]
    assert "not on its army sheet" in game.do("battle attacker=leopold defender=karl:4").warnings[0]
    for shares, message in (("friedrich=3", "1 to 8"), ("schwerin=4", "add up to 3")):
        with pytest.raises(Refusal, match=message):
            game.do(f"assign by=prussia {shares}")
    game.do("assign schwerin=1 leopold=2")
    assert (sheet(game), game["prussia", "troops"], game.shown["owed"]) == ([8, 5, 6, 6], 25, {})


def test_a_whole_new_sheet_settles_the_recruits(start):
    game = start("maria", PRUSSIA, "recruit by=prussia troops=2", "army by=prussia troops=8646")
    assert game.shown["owed"] == {}


@pytest.mark.parametrize(
    ("payment", "hand", "warning"),
    [
        ("values=8", 8, ""),
        ("values=r", 8, ""),
        ("values=53", 7, ""),
        ("values=5,2", 7, "1 short"),
        ("cards=4", 5, ""),
        ("cards=8", 1, "values=8"),
    ],
)
def test_a_payment_by_values_or_by_count(start, payment, hand, warning):
    game = start("maria")
    warnings = " ".join(game.do(f"hussars by=prussia paths=4,4 {payment}").warnings)
    assert game["prussia", "hand"] == hand
    assert warning in warnings if warning else not warnings


def test_an_8_typed_in_the_form_is_one_card(start):
    game = start("maria", "next to prussia.draw", "goto 1 prussia.supply")
    assert Hands(game.campaign).type("h4,4<enter>8<enter>") == 7
    assert game["prussia", "hand"] == 8


def test_a_seat_writes_its_sheet_and_keeps_it_in_view(start):
    game = start("maria", AUSTRIA)
    game.campaign.sit("prussia")
    hands = Hands(game.campaign)
    assert hands.type("m8446<enter>") == 6
    assert "Friedrich 8, Schwerin 4, Leopold 4, Dessauer 6" in hands.screen
    assert "Karl" not in hands.screen
    hands.type(":prussia troops +1<enter>")
    assert "adds up to 22 of 23" in hands.screen


def test_a_peek_has_its_own_generals_first(start):
    hands = Hands(start("maria", AUSTRIA, "goto 1 hussars").campaign)
    assert "Karl" not in hands.screen
    hands.type("vy")
    assert "Karl" in hands.screen.splitlines()[3]


def test_recruiting_leads_to_the_generals_with_their_strengths(start):
    game = start("maria", AUSTRIA, "goto 3 winter")
    game.campaign.sit("austria")
    hands = Hands(game.campaign)
    keys = hands.type("<enter>3<enter>t2<enter>")
    assert "has 7" in hands.screen
    assert keys + hands.type("12<enter>") == 9
    assert [game["austria", track] for track in ("karl", "traun", "hand")] == [8, 8, 3]
    assert game.shown["owed"] == {}


def test_the_shared_screen_has_odds_from_the_sheets(start):
    hands = Hands(start("maria", PRUSSIA, AUSTRIA).campaign)
    hands.type("bfr<enter>ne<enter>o")
    assert "against a gap of 6" in hands.screen


@pytest.mark.parametrize("keys", ["1", "10", "100000"])
def test_noughts_after_the_last_new_troop_do_not_replace_it(start, keys):
    game = start("maria", AUSTRIA, "goto 3 winter")
    hands = Hands(game.campaign)
    hands.type(":recruit by=austria troops=1<enter>o<enter>")
    assert "must add up" not in hands.screen
    hands.type(f"{keys}<enter>")
    assert (game["austria", "karl"], game.shown["owed"]) == (8, {})
