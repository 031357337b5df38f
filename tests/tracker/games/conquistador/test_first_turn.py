"""The manual's turn, by its own keys. The expected values are model-labelled, from the rules."""

from tests.support import first_turn
from tracker.games.conquistador.expeditions import units


def test_the_turn_on_the_page():
    table = first_turn.play("conquistador")
    assert (table.turn, table.step.id, table.owed()) == (2, "council.events", {})
    assert table.order == ["france", "england"]  # 4 times 265, against 2 times 325
    # England's carracks hold 3 colonists beside the soldier. France rolled 3, and sends 1 fewer.
    assert units.at(table, "england", "east-coast") == {"colonist": 3 - 1, "soldier": 1}
    assert units.at(table, "france", "saguenay") == {"colonist": 2 - 1}
    # Taxes and any event, purchases, resources and the fisheries, and upkeep.
    assert table.count("england", "treasury") == 290 + 15 + 20 - 32 + (2 + 1) - (4 + 4 + 2)
    assert table.count("france", "treasury") == 240 + 25 - 24 + (1 + 1) - (2 + 2)
