"""The keys that routine entries take, from the home screen until they are saved.

The field battle is the scenario book's. The other expected values are model-labelled.
"""

from tests.support.driving import Hands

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


WHOLE_TURN = [
    "N",  # the card draw
    "mph<enter>v<enter>",  # Philip and Elisabeth de Valois
    "mcar<enter>sa<enter>",  # Don Carlos and Anna of Saxony
    "mw<enter>e<enter>",  # William of Orange and Elizabeth
    "NN",  # on to the Ottoman's impulse
    FIELD_BATTLE,
    GALLEYS,
    "h",
    FIELD_BATTLE,  # Spain's
    "h",
    "bw2<enter><enter>2<enter>1451<enter>v<enter>",  # England's piracy, for 1 VP
    "hhhh",
    "ba6l1<enter>1<enter>5121<enter>12<enter>k<enter>",  # the Ottoman takes a Spanish key
    "bpc2l1<enter>f2<enter>2<enter>s<enter>13<enter>661<enter>",  # and wins 1 VP and a card
    "hp",
    "<space>" * 6,
    "N",  # winter
    "<enter>33<enter>",
    "<enter>44<enter>4<enter>",
    "<enter>22<enter>",  # each wedding totals 11, which gives nothing
    "NN",  # on to the turn's awards
    "<enter><enter><enter>",  # France holds Paris
    "N",
]


def test_a_turn_of_8_cards_6_battles_and_3_weddings_takes_at_most_240_keys(start):
    game = start(QUEEN)
    hands = Hands(game.campaign)
    keys = sum(hands.type(part) for part in WHOLE_TURN)
    assert keys <= 240
    assert (game.table.turn, game.table.step.id) == (2, "draw.personages")
    battles = ("field", "naval", "assault", "piracy", "world-piracy")
    assert [len(outcomes(game, kind)) for kind in battles] == [2, 1, 1, 1, 1]
    assert len(outcomes(game, "wedding")) == 3
    assert (game["ottoman", "keys"], game["spain", "keys"]) == (7, 10)
    assert [game[power, "vp"] for power in ("ottoman", "england", "france")] == [14, 7, 11]
