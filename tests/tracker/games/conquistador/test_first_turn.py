"""A first turn, played by keys. The expected values are model-labelled, from the rules."""

from tests.support.driving import play_by_keys
from tracker.games.conquistador.expeditions import units

KEYS = [
    # A new campaign for England and France.
    "nconquistador<enter><enter>2<enter><enter><enter><enter><escape>",
    # The council: two dice for each nation.
    "<enter>1512<enter>",
    # Chart values: England's taxes, the colonists for a 1, and France's taxes.
    "15<enter>3<enter>25<enter><enter>",
    # France has the initiative.
    "<space><space>",
    # They buy carracks, bounds and a soldier, whose upkeep is a cell. Colonists fill the ships.
    "fk1b8<enter>k2s1b6<enter>2<enter><enter>",
    # France lands in Saguenay, and England on the East Coast.
    "<space><space><enter>sag<enter>ea<enter>",
    # Naval attrition: bounds and a die each. England loses a colonist.
    "<space><enter>3453<enter>-<enter><enter>",
    # Uprisings: a die for each area, and their native levels. Both keep the peace.
    "<space><space><space><enter>66<enter>2<enter>3<enter><enter>",
    # Land attrition: a level and a die for each stack. France loses a colonist.
    "<space><enter>2523<enter>",
    # Income is banked, at resource level 1. Neither area is doubled.
    "<space>i1<enter>n<enter>n<enter><enter>",
    # The ships stay in port, upkeep is paid, and turn 2 begins.
    "<space>N<space>",
]


def test_a_first_turn_by_keys():
    table = play_by_keys(KEYS)
    assert (table.turn, table.step.id, table.owed()) == (2, "council.events", {})
    assert table.order == ["france", "england"]  # 4 times 265, against 2 times 325
    # England's carracks hold 3 colonists beside the soldier. France rolled 3, and sends 1 fewer.
    assert units.at(table, "england", "east-coast") == {"colonist": 3 - 1, "soldier": 1}
    assert units.at(table, "france", "saguenay") == {"colonist": 2 - 1}
    # Taxes and any event, purchases, resources and the fisheries, and upkeep.
    assert table.count("england", "treasury") == 290 + 15 + 20 - 32 + (2 + 1) - (4 + 4 + 2)
    assert table.count("france", "treasury") == 240 + 25 - 24 + (1 + 1) - (2 + 2)
