"""The manual's season, by its own keys. The expected values are model-labelled, from the rules."""

from tests.support import first_turn


def test_the_turn_on_the_page():
    table = first_turn.play("conquest")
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
