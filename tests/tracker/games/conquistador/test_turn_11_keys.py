"""Turn 11 of four nations by keys, with every fight against Spain. The map's cells are made up."""

from tests.support.driving import Hands
from tests.tracker.games.conquistador.test_turn_keys import CELLS, NATIONS, play

BATTLE_CELLS = (
    "cells table=naval row=4 column=2-1 values=D1",
    "cells table=land row=2 column=1-1 values=A1/4D1/2",
    "cells table=land row=4 column=3-1 values=D1/2",
)
OPENING = (
    "sheet by=england area=east-coast has=colonists:3",
    "sheet by=england area=bahamas has=colonists:2",
    "sheet by=france area=saguenay has=colonists:3",
    "sheet by=france area=maritime has=colonists:2",
    "sheet by=holland area=guiana has=colonists:2+soldiers:2",
    "sheet by=holland area=puerto-rico has=colonists:1",
    "sheet by=denmark area=lesser-antilles has=colonists:3",
    "england carrack =2",
    "england buccaneer-carrack =3",
    "sheet by=england area=bahamas has=buccaneers:6",
    "move by=england from=bahamas to=ships units=buccaneer:6",
    "goto 11",
)

# Each line is the step at which it starts, and its keys.
TURN_11 = [
    ("council.events", "<enter>34513662<enter>  "),
    ("council.charters", "<enter>3333<enter> "),
    ("council.planning", "fk1b6<enter>k1b8<enter>k1b6<enter>c3b8<enter>"),
    ("council.planning", "awar<enter>e<enter><enter>  "),
    # The treasure fleet: 40 strong and led by Flood, it fights the escort at 2-1.
    ("naval.hemispheric", "atre<enter>e<enter><enter><enter>5<enter><enter>"),
    ("naval.hemispheric", "3<enter>4<enter><enter><enter><enter>"),
    # Havana: its garrison, the invasion, who stays, and the loot.
    ("naval.hemispheric", "agar<enter>e<enter>hav<enter>4<enter>"),
    ("naval.hemispheric", "<enter>3<enter><enter><enter><enter>3<enter>"),
    ("naval.hemispheric", "hle<enter>sa<enter>gu<enter>ea<enter> "),
    ("naval.attrition", "<enter>31423242<enter>   "),
    ("land.retaliation", "<enter>1<enter>"),
    ("land.retaliation", "<enter><enter><enter>3<enter>4<enter><enter> "),
    ("land.uprising", "<enter>666666<enter>"),  # three areas rise
    ("land.uprising", "2<enter>" * 3 + " "),
    ("land.attrition", "<enter>1524331423425115+24<enter> "),
    ("land.smuggling", "<enter>3<enter> "),
    ("land.resource", "i  "),
    ("final.attrition", "<enter>31423242<enter>  "),
    ("final.gold", "<enter>50<enter>  "),
]


def test_turn_11(start):
    game = start("conquistador", *CELLS, *BATTLE_CELLS, *OPENING)
    keys = play(game, Hands(game.campaign), TURN_11)

    assert game.table.turn == 12
    entries = map(game.campaign.ledger.entry, range(1, game.campaign.length + 1))
    (attrition,) = (entry for entry in entries if entry.procedure == "attrition")
    assert list(attrition.outcome["results"].values()) == ["none"] * 9
    # The treasure is 30, less a quarter is 25, and doubled. Havana's loot of 20 has not landed.
    assert game["england", "gold"] == 20
    assert game["england", "carrack"] == 2 - 1 + 2  # the escort sinks one, and two are prizes
    # A quarter of 6 fall at Havana, and half of the rest to Spain's attack.
    assert game["england", "buccaneer"] == game.table.count("england", "area-buccaneers:cuba") == 2
    # Each had 5, 5, 3 and 3, sent 3 or 2, and all but Holland lost one to the natives.
    assert [game[nation, "colonist"] for nation in NATIONS] == [7, 6, 5, 4]
    # Taxes; bounds and the war; resources and fisheries; tribute; gold; and upkeep.
    resources = 3 * 5 + 2 * 3 * 2 + 3
    upkeep = 2 * 7 + 2 * 6 + 2
    assert game["england", "treasury"] == 290 + 20 - 16 - 50 + resources - 6 + 50 - upkeep
    assert keys <= 260
