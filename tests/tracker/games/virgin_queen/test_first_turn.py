"""The manual's turn, by its own keys. The expected values are model-labelled, from the rules."""

from tests.support import first_turn
from tracker.games.virgin_queen.royals import roster


def test_the_turn_on_the_page():
    table = first_turn.play("virgin-queen")
    assert (table.turn, table.step.id, table.owed()) == (2, "draw.personages", {})
    assert table.count("protestant", "spaces") == 18 + 3
    assert table.value("holy-roman", "preference") == "balanced"
    assert {power: table.count(power, "vp") for power in table.factions} == {
        "ottoman": 11,
        "spain": 17 - 1 + 2,  # the Protestant track, and the wedding
        "england": 6 + 1 + 1 + 1,  # the track, piracy and the Virgin Queen
        "france": 9 + 2 + 1 + 1,  # the wedding, its Valois and Paris
        "holy-roman": 8,
        "protestant": 1 + 1,
    }
    # They were rated 2, 2, 2 and 1, and rolled 5, 2, 6 and 3.
    men = ("carlos", "charles-ii", "william", "arran")
    assert [roster.rating(table, man) for man in men] == [2, 1, 2, 0]
