"""The manual's turn, by its own keys. The expected values are model-labelled, from the rules."""

from tests.support import first_turn
from tracker.games.maria.state import AWAY


def test_the_turn_on_the_page():
    table = first_turn.play("maria")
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
