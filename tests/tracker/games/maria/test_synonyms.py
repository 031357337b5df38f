"""Commands that have two names, and whose one form takes the inputs of either."""

from tests.support.driving import Hands


def test_one_key_makes_a_deal_and_cancels_it(start):
    game = start("maria")
    hands = Hands(game.campaign)
    hands.type("dTruce<enter><enter>")
    assert "make a deal through turn 1: Truce" in hands.screen
    hands.type("d<enter>1<enter>")
    assert "cancel a deal: Truce" in hands.screen


def test_the_italy_box_is_asked_for_while_no_track_is_copied(start):
    game = start("maria")
    Hands(game.campaign).type("aitaly<enter>a<enter>")
    assert game["austria", "italy"] == 1
