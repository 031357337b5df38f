"""The loser finds that he has no retreat, after the result is shown (RB 11.2)."""

import pytest

from tests.support.driving import Hands

SHEETS = ("army by=austria troops=766225", "next to france.combat")


@pytest.mark.parametrize(
    ("typed", "keys", "battle"),
    [
        ("bmo8<enter>ka<enter>y<enter>", "Rc", "attacker=moritz:8 defender=karl retreat=no"),
        (
            "bmo3to4<enter>ka<enter>23<enter>",
            "Rp",
            "attacker=moritz:3+torring:4 defender=karl cards=2,3 retreat=partner",
        ),
        ("bfr6<enter>ka<enter>y<enter>", "Rc", "attacker=friedrich:6 defender=karl retreat=no"),
    ],
)
def test_two_keys_give_the_battle_as_if_entered_so(start, typed, keys, battle):
    game = start("maria", *SHEETS)
    hands = Hands(game.campaign)
    hands.type(typed)
    assert "R no retreat" in hands.screen
    assert hands.type(keys) == 2
    assert "is removed" in hands.screen
    entered_so = start("maria", *SHEETS, f"battle {battle}")
    assert game.campaign.ledger.state == entered_so.campaign.ledger.state


def test_the_result_says_which_markers_to_move(start):
    hands = Hands(start("maria", *SHEETS, "austria battle +1").campaign)
    hands.type("bmo8<enter>ka<enter>y<enter>Rc")  # 7 troops are 2 VP
    assert "Move 2 French markers to the battle boxes." in hands.screen
    assert "Move 1 Austrian marker from the battle boxes back to the pool." in hands.screen
    assert "no retreat" not in hands.screen


def test_the_words_that_were_stored_still_work(start):
    for old, new in (("open", "yes"), ("b", "no"), ("blocked", "no"), ("parted", "partner")):
        entry = start("maria").do(f"battle attacker=karl:8 defender=moritz:7 retreat={old}")
        assert entry.inputs["retreat"] == new


def test_a_seat_can_say_so_too(start, seat):
    start("maria", "next to france.combat")
    france, austria = seat("france"), seat("austria")
    france.type("bmo8<enter>ka7<enter>")
    austria.poll()
    austria.type("b<enter><enter>" if austria.is_home else "<enter><enter>")
    france.poll()
    france.type("Rc")
    austria.poll()
    austria.app.play.campaign.do("agree")  # it changes her troops
    france.poll()
    assert france.app.play.campaign.view.count("austria", "troops") == 28 - 7
