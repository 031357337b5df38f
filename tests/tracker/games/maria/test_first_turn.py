"""A first turn, played by keys. The expected values are model-labelled, from the rules."""

from tests.support.driving import play_by_keys
from tracker.rules.armies.generals import AWAY

KEYS = [
    # A new campaign for three opens on its set-up checklist.
    "n<enter><enter><enter><enter><enter><enter><enter>",
    # France's army sheet, a digit a general. The last takes the rest.
    "m7654<enter>",
    # The other three sheets. Paper will do instead.
    "m844<enter>m65<enter>m76622<enter>",
    # Play begins, with politics.
    "<escape>",
    # Prussia bids a 4, France no card, the Pragmatic Army an 8 and Austria a 6. The two highest
    # take a Political Card.
    "<enter>4n8612<enter>",
    # Neither card gives troops.
    "<enter><enter>",
    # Politics ends, and Austria has placed its hussars.
    "<space><space>",
    # France and Bavaria draw, and finish their stage.
    "N",
    # Prussia and Saxony draw, and are in supply.
    "<space><space>",
    # A fortress in Austria, by mistake. It is undone.
    "fau<enter>u",
    # Prussia takes one in Silesia, and both pools move.
    "fsi<enter>",
    # Friedrich attacks Neipperg. The sheets give 8 troops against 2.
    "<space>bfr<enter>ne<enter>",
    # Austria plays a 9 and Prussia a 5. Austria stops: Neipperg is removed, for 1 VP.
    "95<enter>",
    # Both stages end, and turn 2 begins.
    "NN",
]


def test_a_first_turn_by_keys():
    table = play_by_keys(KEYS)
    assert (table.turn, table.step.id, table.owed()) == (2, "politics", {})
    # A fortress and a battle marker for Prussia, and Austria's marker comes back.
    assert [table.count(power, "pool") for power in ("prussia", "austria")] == [11 - 2, 3 + 1]
    assert AWAY.get(table, "neipperg") == "removed"
    assert table.count("austria", "troops") == 28 - 2
    assert table.count("prussia", "friedrich") == 8
    # The opening hand and the draw, less the bid and the battle. Prussia's bid was outbid.
    assert {power: table.count(power, "hand") for power in table.factions} == {
        "france": 2 + 4,
        "bavaria": 5 + 2,
        "prussia": 9 + 3 - 1,
        "saxony": 3 + 1,
        "pragmatic": 3 + 3 - 1,
        "austria": 5 + 5 - 2,
    }
