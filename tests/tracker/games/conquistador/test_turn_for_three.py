"""An ordinary turn of three nations, by keys. The map's chart values here are made up."""

from tests.support.driving import Hands
from tests.tracker.games.conquistador.test_turn_keys import CELLS, play

NATIONS = ("england", "france", "holland")
PORTS = {"england": "east-coast", "france": "saguenay", "holland": "guiana"}
OTHER_STACKS = {"england": "northumbega", "france": "atlantic-coast", "holland": "great-lakes"}
STACKS = [*PORTS.items(), *OTHER_STACKS.items()]
VOYAGES = "expeditions " + " ".join(f"{nation}-die=3/1" for nation in NATIONS)
TURN_1 = (
    *(f"sheet by={nation} area={area} has=c3" for nation, area in STACKS),
    "next to planning",
    *(f'plan by={nation} expeditions="k1b6 {area}"' for nation, area in PORTS.items()),
    "next to naval.attrition",
    VOYAGES,
    "next to land.attrition",
    "attritions " + " ".join(f"{nation}-{area}=2/1" for nation, area in STACKS),
    "next to final.attrition",
    VOYAGES,
    "next turn",
    "dismiss item=all",
)
# Each line has the step at which it starts, and its keys. France plays first, then England.
TURN_2 = [
    ("council.events", "<enter>345136<enter>  "),
    ("council.planning", "<enter>b6 sa<enter>b6 ea<enter>b6 gu<enter>   "),
    ("naval.attrition", "<enter>111<enter>    "),
    ("land.uprising", "<enter>616661<enter>"),  # the three ports rise
    ("land.uprising", "1<enter>1<enter>1<enter> "),
    ("land.attrition", "<enter>111111<enter> "),
    ("land.smuggling", "<enter>3<enter> "),
    ("land.resource", "i  "),
    ("final.attrition", "<enter>111<enter>   "),
]


def test_a_turn_with_six_stacks_and_three_uprisings_takes_at_most_80_keys(start):
    game = start("conquistador", *CELLS, *TURN_1, players=3)
    before = {nation: game[nation, "treasury"] for nation in NATIONS}
    keys = play(game, Hands(game.campaign), TURN_2)

    for nation in NATIONS:
        # Its carrack brings two colonists, and the uprising kills one.
        in_port = 3 + 2 - 1
        expected = {PORTS[nation]: in_port, OTHER_STACKS[nation]: 3}
        assert game.table.by_row(nation, "area-colonists") == expected
        income = in_port + 3 + 1  # at resource level 1, with the fisheries
        upkeep = 2 * (in_port + 3) + 2
        assert game[nation, "treasury"] == before[nation] + 20 - 6 * 2 + income - upkeep
    assert keys <= 80
