"""The first three turns of four nations, by keys. The map's cells here are made up."""

from tests.support.driving import Hands
from tracker.games.conquistador.spain import war

NATIONS = ("england", "france", "holland", "denmark")


def filled(table, cell, count):
    return f"cells table={table} values={','.join([cell] * count)}"


CELLS = (
    filled("taxes", "20", 24),
    filled("colonists", "3", 6),  # and 1 fewer for all but England
    filled("event-grid", "cibola", 36),  # which the variant ignores
    "cells table=event-grid row=2 column=2 values=middle-class",
    filled("naval-attrition", "-", 54),
    filled("uprising", "1", 66),
    "cells table=resources values=1,1,2",
    "cells table=units row=soldier column=Upkeep values=1",
    *(
        f"cells table=areas row={area} column=Natives values=2,2,no"
        for area in ("east-coast", "northumbega", "atlantic-coast", "saguenay", "great-lakes")
    ),
    "cells table=areas row=guiana column=Natives values=2,2,no",
    "cells table=areas row=maritime column=Natives values=0,2,no",
)

# Each line has the step at which it starts, and its keys. A space moves on.
TURN_1 = [  # Denmark, France, Holland, England
    ("council.events", "<enter>34513662<enter>  "),
    ("council.planning", "fk1b6<enter>k1b8<enter>k2s2b6<enter>k2s1b8<enter>  "),
    ("naval.hemispheric", "hle<enter>mar<enter>gu<enter>ea<enter> "),
    ("naval.attrition", "<enter>31423242<enter>   "),
    ("land.uprising", "<enter>645<enter> "),
    ("land.attrition", "<enter>13242215<enter> "),
    ("land.smuggling", "<enter>3<enter> "),
    ("land.resource", "i  "),
    ("final.attrition", "<enter>31423242<enter>   "),
]
TURN_2 = [  # Denmark, France, England, Holland
    ("council.events", "<enter>34513662<enter>  "),
    ("council.planning", "fb6<enter>b8<enter>b8<enter>b6<enter>  "),
    ("naval.hemispheric", "hpu<enter>mar<enter>northu<enter>gu<enter> "),
    ("naval.attrition", "<enter>31424232<enter> "),
    ("land.gold", "<enter>h<enter>gu<enter>2<enter>"),  # Holland finds a mine
    ("land.gold", "<enter>34<enter>  "),
    ("land.natives", "<enter>sa<enter>1<enter><enter><enter><enter>1<enter> "),
    ("land.uprising", "<enter>56454<enter> "),
    ("land.attrition", "<enter>31425234<enter> "),
    ("land.smuggling", "<enter>3<enter> "),
    ("land.resource", "i  "),
    ("final.attrition", "<enter>31424232<enter>  "),
    ("final.gold", "<enter>25<enter>  "),
]
TURN_3 = [  # Denmark, France, Holland, England
    ("council.events", "<enter>34512262<enter>  "),
    ("council.planning", "fb6<enter>k1s1b8<enter>s1b6<enter>s1b8<enter>  "),
    ("naval.hemispheric", "hle<enter>mar<enter>gu<enter>at<enter> "),
    ("naval.attrition", "<enter>31423242<enter> "),
    ("land.gold", "<enter>34<enter>  "),
    ("land.natives", "<enter>gr<enter>1<enter><enter><enter><enter>1<enter> "),
    ("land.uprising", "<enter>365465<enter>2<enter> "),
    ("land.attrition", "<enter>34251353<enter> "),
    ("land.smuggling", "<enter>4<enter> "),
    ("land.resource", "i  "),
    ("final.attrition", "<enter>31423242<enter>  "),
    ("final.gold", "<enter>25<enter>  "),
]


def play(game, hands, turn):
    keys = 0
    for step, pressed in turn:
        assert game.table.step.id == step, hands.screen
        keys += hands.type(pressed)
    assert game.table.step.id == "council.events"
    assert game.table.owed() == {}
    return keys


def each(game, track):
    return [game[nation, track] for nation in NATIONS]


def test_a_four_nation_turn_3_takes_at_most_150_keys(start):
    """Turn 3 holds the council; purchases, a voyage out and home and a landing for each nation;
    a mine; an alliance; six uprising checks, one with a loss; attrition in seven hexes, one with
    a loss; smuggling; income with furs and tribute; gold landed; and maintenance.
    Every die is the table's.
    """
    game = start("conquistador", *CELLS)
    hands = Hands(game.campaign)
    first = play(game, hands, TURN_1)
    assert each(game, "treasury") == [267, 233, 169, 197]
    second = play(game, hands, TURN_2)
    # Holland's only hex is a mine, so it draws no resources there (SPI 13.16).
    assert each(game, "treasury") == [261, 236, 191, 202]
    third = play(game, hands, TURN_3)
    assert each(game, "treasury") == [
        261 + 20 + 20 - 20 + (18 + 2) - 24,  # taxes, the middle class, purchases, income, upkeep
        236 + 20 - 28 + (10 + 8 + 2) - 17,  # five in its one hex, and furs from the Great Lakes
        191 + 20 - 16 + 10 + 2 + 4 + 25 - 17,  # with smuggling, tribute and gold
        202 + 20 - 12 + (20 + 2) - 4 - 12,
    ]
    assert each(game, "colonist") == [9, 6, 6 - 1, 6 - 1]
    assert third <= 150
    assert (first, second, third) == (104, 127, 126)


def test_a_costly_war_asks_for_the_tables_die(start):
    game = start("conquistador", *CELLS, "cells table=event-grid values=costly-war", players=2)
    Hands(game.campaign).type("<enter>1134<enter>3<enter>")
    assert game["england", "treasury"] == 290 + 20 - 50
    assert war.at_war(game.table) == ["england"]  # on 1 to 3, 27.4 A


def test_a_cell_that_is_asked_for_says_what_to_type(start):
    game = start("conquistador", "sheet by=england area=saguenay has=c2", "goto 11")
    hands = Hands(game.campaign)
    hands.type("i")
    assert "R2? Type yes or no." in hands.screen
