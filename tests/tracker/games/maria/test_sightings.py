"""What battles have shown. The values are model-labelled, from the example of RB 11.1."""

import pytest

from tests.support.driving import Hands
from tracker.campaigns.collection import Campaigns
from tracker.rules.armies.listing import from_battles

FORCES = "battle attacker=neipperg:2 defender=friedrich:3+schwerin:1"
EXAMPLE = f"{FORCES} cards=10,5,3,7,4"


def told(game, power):
    return [text for name, text in from_battles(game.campaign.view, [power]).lines if name]


def test_a_strength_is_remembered_less_its_losses(start):
    game = start("maria", EXAMPLE)
    assert game.shown["last_seen"] == {"friedrich": 1, "neipperg": 2}
    assert told(game, "austria") == ["Neipperg 2 (turn 1), 26 left for 5 others"]
    assert told(game, "prussia") == [  # 22, less 3 lost and 1 seen
        "Friedrich 1 (turn 1), 18 left for 2 others, Schwerin removed, Dessauer off-map"
    ]
    game.do("undo")
    assert game.shown["last_seen"] == {}


@pytest.mark.parametrize("gain", ["recruit by=austria troops=3", "austria troops +3"])
def test_new_troops_may_have_gone_to_anyone(start, gain):
    game = start("maria", EXAMPLE, gain)
    assert told(game, "austria") == ["Neipperg 2+ (turn 1), up to 29 left for 5 others"]
    assert "+" not in told(game, "prussia")[0]
    game.do("next turn", "battle attacker=neipperg:4 defender=moritz:4")
    assert told(game, "austria") == ["Neipperg 4 (turn 2), 27 left for 5 others"]


def test_supply_losses_come_off_and_a_removed_general_is_forgotten(start):
    game = start("maria", EXAMPLE, "supply general=neipperg")
    assert game.shown["last_seen"]["neipperg"] == 1
    game.do("supply general=neipperg troops=1")
    assert "neipperg" not in game.shown["last_seen"]
    game.do("recruit by=austria troops=2 back=neipperg")
    assert told(game, "austria") == []


def test_a_general_who_outlives_his_sighting_is_unseen_again(start):
    game = start("maria", EXAMPLE, "supply general=friedrich")
    assert game.shown["last_seen"] == {"neipperg": 2}


def test_sightings_that_cannot_all_hold_leave_no_figure_for_the_rest(start):
    game = start("maria", "battle attacker=george:8 defender=moritz:8")
    game.do("battle attacker=stair:8 defender=moritz:8")  # 16 of the Pragmatic Army's 14
    assert told(game, "pragmatic")[0].endswith("but troops have moved since")


def test_a_suit_on_one_card_counts_for_all_of_that_side_but_its_reserves(start):
    game = start("maria", f"{FORCES} cards=dt,5,s3,7,4")
    assert told(game, "austria")[1] == "has spent 17 in diamonds (turn 1)"
    assert told(game, "prussia")[1] == "has spent 12 in spades (turn 1)"
    game.do("next turn", "battle attacker=karl:1 defender=moritz:8 cards=dR2,6,9")
    assert told(game, "austria")[1] == "has spent 23 in diamonds (6 in turn 2)"
    assert len(told(game, "france")) == 1


def test_a_suit_changes_no_result(start):
    plain = start("maria").do(EXAMPLE)
    mixed = start("maria").do(f"{FORCES} cards=d10,5,3,h7,4")
    assert mixed.outcome == plain.outcome
    assert "only one suit" in mixed.warnings[0]


def test_a_table_that_bans_notes_sees_none(start):
    game = start("maria", "option name=battle-notes to=no", f"{FORCES} cards=dt,5,3,7,4")
    assert game.shown["last_seen"] == {}
    assert "seen" not in Hands(game.campaign, size=(140, 40)).screen


def test_it_is_on_the_home_screen_and_the_battle_board(start):
    hands = Hands(start("maria", "next to austria.combat").campaign)
    hands.type("bne2<enter>fr8<enter>dts5<enter><enter>")
    hands.home()
    assert "Friedrich 8 (turn 1), 14 left for 3 others" in hands.screen
    hands.type("bka5<enter>fr")
    assert "Friedrich 8 (turn 1)" in hands.screen
    assert "has spent 5 in spades" in hands.screen


def test_no_home_screen_graphs_the_pools_until_the_end(start):
    game = start("maria", "next turn", "next turn")
    assert "╭─ Pool ─" not in Hands(game.campaign, size=(200, 60)).screen
    game.do("end")
    hands = Hands(game.campaign, size=(200, 60))
    hands.home()
    assert "╭─ Pool ─" in hands.screen


def test_a_full_home_screen_of_24_lines_makes_room_for_it_and_cuts_nothing_in_force():
    screen = Hands(Campaigns.demo("maria")).screen
    assert "Neipperg 4+ (turn 2)" in screen
    assert "Moravia" in screen
    assert "won the last" in screen
