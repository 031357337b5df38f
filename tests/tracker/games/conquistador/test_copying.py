"""The guided copying of the map's charts, by keys. The values typed here are made up."""

from tests.support.driving import Hands
from tracker.commands import language
from tracker.games.conquistador.map_cells import FOR_EVERY_TURN, GUIDE
from tracker.rules import printed_tables

GAME = "conquistador"
ENOUGH = "Turn 1 has all that it needs"
TYPED = {
    "taxes": "20",
    "colonists": "3",
    "units": "1<enter>",
    "resources": "1",
    "naval-attrition": "-",
    "uprising": "1",
    "discoveries": "20<enter>",
}
TYPED_FOR_AREAS = {"Natives": "2", "Attrition": "2", "Double": "n"}


def copy_until_turn_1_is_covered(hands):
    """Type what the screen asks for, keeping each value that is known. Count the keys."""
    keys = hands.type("j")
    while ENOUGH not in hands.screen:
        grid = hands.app.play.grid
        if grid.is_at_end or grid.cell(grid.at) != "?":
            keys += hands.type("<enter>")
        else:
            keys += hands.type(TYPED.get(grid.key) or TYPED_FOR_AREAS[grid.at[2]])
        assert "✗" not in hands.screen, hands.screen
    return keys + hands.type("<escape>")


def test_turn_1_asks_for_no_chart_value_after_the_first_charts(start):
    game = start(GAME, players=2)
    values = sum(printed_tables.lacking(game.table, key) for key in FOR_EVERY_TURN)
    hands = Hands(game.campaign)
    keys = copy_until_turn_1_is_covered(hands)
    assert (values, keys) == (239, 282)
    assert "Copy the map's charts (8 of 12 done)" in hands.screen

    for command in (
        "councils england=15 france=12",
        "next to planning",
        "buy england=k2s1b8 france=k1b8",
        "next to hemispheric",
        "landing england=east-coast france=saguenay",
        "next",
        "naval-attrition by=england bounds=4 die=3",
        "next to uprising",
        "uprising by=england area=east-coast die=1",
        "uprising-losses by=england area=east-coast die=4",
        "next",
        "attrition england-east-coast=2/3 france-saguenay=2/1",
        "next to resource",
        "income",
        "next to discovery",
        "discover by=england what=hudsons-bay",
        "next turn",
    ):
        trial = game.table
        language.parse(command, trial).run(trial)
        assert trial.narration.wanted is None, command
        game.do(command)
    assert game.table.turn == 2
    assert game["england", "vp"] == 15 + 20


def test_the_copying_resumes_where_it_was_left(start):
    game = start(GAME)
    hands = Hands(game.campaign)
    hands.type("j" + "20" * 24 + "<enter>33<escape>")
    assert GUIDE.progress(game.table) == "1 of 12 done"
    hands.type("j")
    assert "Colonists available" in hands.screen
    assert "Die 4:" in hands.screen
