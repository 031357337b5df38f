"""A first season, played by keys. The expected values are model-labelled, from the rules."""

from tests.support.driving import play_by_keys

KEYS = [
    # A new campaign opens on its set-up checklist.
    "nconquest<enter><enter>3<enter><enter><enter><enter><enter><enter>",
    # Red's starting influence, two letters a token: Italia twice, Achaia and Egyptus.
    "Aititaceg<enter>",
    # Blue's and Green's.
    "itnanaac<enter>acacegeg<enter>",
    # The VP of Italia, Achaia and Egyptus, by rank. The tracker knows that first place in
    # Narbonensis pays 10.
    "Y15 5<enter>10 5<enter>10 5<enter>",
    # Play begins. The province tokens and conquest cards are laid out.
    "<escape><space><space>",
    # Blue bids 10 to play first, against Red. Green is left, and sides with Blue.
    "<enter>b<enter>10<enter>b<enter>r<enter>",
    # The auction ends, and the armies are placed.
    "<space><space>",
    # Blue recruits 3 infantry and a cavalry, for 25 talents and 2 chaos.
    "e3c1<enter>",
    # Blue buys a token in Narbonensis, and play passes to Red.
    "ina<enter><enter>",
    # Red takes too large a special tax, undoes it, and takes 15.
    "x25<enter>ux15<enter>",
    # Red attacks 3 of Blue's infantry with 4, a cavalry and a leader. No ally joins.
    "blb<enter>4c1l1<enter>3<enter><enter>",
    # The dice, a key each. Blue is wiped out, and takes 2 chaos.
    "iicb<enter>ibb<enter>",
    # Green takes a conquest card for 10, and moves by land.
    "p10<enter><enter>m",
    # Everyone passes for three rounds.
    "NNN",
    # Taxes, province VP and chaos are applied, and season 2 begins.
    "<space><space><space><space>",
]


def test_a_first_turn_by_keys():
    table = play_by_keys(KEYS)
    assert (table.turn, table.step.id, table.owed()) == (2, "prepare.tokens", {})
    assert table.order == ["blue", "red", "green"]

    def each(track):
        return {player: table.count(player, track) for player in table.factions}

    assert each("talents") == {
        "red": 80 + 15 + 4 * 5,  # the special tax, and 5 a token
        "blue": 80 - 10 - 25 - 10 + 5 * 5,  # the bid, the recruits and a fifth token
        "green": 80 - 10 + 4 * 5,
    }
    assert each("chaos") == {"red": 3, "blue": 2 + 2, "green": 0}
    assert each("vp") == {
        "red": 15 + 5 + 5 - 5,  # first in Italia, second in Achaia and Egyptus, and in chaos
        "blue": 5 + 10 + 5 - 10,  # Italia, Narbonensis and Achaia, and the most chaos
        "green": 10 + 10,
    }
