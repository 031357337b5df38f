from math import comb

import pytest

from tests.support.asking import odds
from tests.support.driving import Hands


@pytest.mark.parametrize(
    ("cards", "need", "chance"),
    [
        (1, 8, 20 / 152),  # an 8, 9 or 10 from each deck, or one of 8 Reserves
        (2, 20, comb(4, 2) / comb(152, 2)),
        (5, 1, 1 - comb(108, 5) / comb(152, 5)),
        (2, 21, 0),
        (0, 0, 1),
    ],
)
def test_the_chance_of_a_hand(cards, need, chance):
    found = odds("maria", f"hand cards={cards} need={need}").outcomes
    assert found == pytest.approx({"enough": chance, "short": 1 - chance}, abs=1e-12)


def test_the_battle_form_shows_it_for_the_side_to_play(start):
    hands = Hands(start("maria", "austria hand =1").campaign)
    hands.type("bne1<enter>fr8sc1<enter>")
    assert "catch up" not in hands.screen
    hands.type("o")
    assert "Austria can catch up 13%" in hands.screen
