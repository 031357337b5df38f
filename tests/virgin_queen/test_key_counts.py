"""The keys that routine entries take, from the home screen until they are saved.

The field battle is the scenario book's. The other expected values are model-labelled.
"""

from tests.driving import Hands

QUEEN = "virgin-queen"
FIELD_BATTLE = "bf4l1<enter>2<enter>13152<enter>642<enter>"
GALLEYS = "bng6<enter>g8<enter>m<enter>h4<enter>h5<enter>"


def outcomes(game, procedure):
    document = game.campaign.ledger.document
    entries = (document.entry(number) for number in range(1, game.campaign.length + 1))
    return [entry.outcome for entry in entries if entry.command.startswith(f"{procedure} ")]


def test_a_field_battle_takes_18_keys(start):
    game = start(QUEEN, "next to action")
    assert Hands(game.campaign).type(FIELD_BATTLE) == 18
    [outcome] = outcomes(game, "field")
    assert outcome["winner"] == "defender"
    assert (outcome["attacker_loses"], outcome["defender_loses"]) == (1, 1)


def test_6_galleys_against_8_take_16_keys_by_hits(start):
    game = start(QUEEN, "next to action")
    assert Hands(game.campaign).type(GALLEYS) == 16
    [outcome] = outcomes(game, "naval")
    assert (outcome["attacker_left"], outcome["defender_left"]) == ({"galley": 3}, {"galley": 6})
