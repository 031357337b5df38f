"""Names and words that players type in forms. The expected values are model-labelled."""

import pytest

from tests.support.driving import Hands
from tracker.errors import Refusal
from tracker.games.virgin_queen.keys.register import KEYS

QUEEN = "virgin-queen"


def test_a_key_typed_as_a_rebellion_s_area_is_taken(start):
    game = start(QUEEN, "goto 1 action")
    hands = Hands(game.campaign)
    hands.type("arebellion<enter>Rouen<enter>3<enter>0<enter>")
    hands.type("<enter>")
    assert KEYS.holder(game.table, "rouen") == "protestant"
    assert (game["protestant", "keys"], game["france", "keys"]) == (1, 7)


@pytest.mark.parametrize(("keys", "dutch"), [("", 1), ("key=2", 2), ("key=brussels", 2)])
def test_the_key_where_a_rebellion_begins_counts_once(start, keys, dutch):
    game = start(QUEEN, f"rebellion in=antwerp cp=5 units=0 {keys}")
    assert (game["protestant", "dutch-keys"], game["spain", "keys"]) == (dutch, 11 - dutch)


def test_a_rebellion_that_fails_leaves_its_key(start):
    game = start(QUEEN, "rebellion in=rouen cp=2 units=1 attacker-hits=0")
    assert KEYS.holder(game.table, "rouen") == "france"


@pytest.mark.parametrize(
    "command",
    [
        "rebellion in=france cp=3 units=0 key=Orleans",
        "assault by=spain against=france attacker=4 defender=0 attacker-hits=2 key=Orleans",
    ],
)
def test_a_new_key_s_refusal_says_how_to_add_it(start, command):
    with pytest.raises(Refusal, match="To add a new key"):
        start(QUEEN, command)


def test_piracy_awards_are_suggested_in_words(start):
    game = start(QUEEN, "goto 1 action")
    hands = Hands(game.campaign)
    hands.type("bp<enter>c2l1<enter>a1<enter>2<enter>sp<enter>1<enter>661<enter>")
    assert "1 VP and 1 card" in hands.screen
