"""The two editions of the map. The expected events are model-labelled, from their printed grids."""

import shutil
from pathlib import Path

import pytest

from saves.settings import Settings
from tests.support.driving import Hands
from tracker.errors import Question, Refusal

GAME = "conquistador"
AVALON_HILL = {"map": "avalon-hill"}
FIXTURES = Path(__file__).parents[3] / "fixtures"
GRIDS = {
    "spi": "A 1 C 8 9 12  7 B 5 2 6 C  13 1 B 4 D 10  10 16 14 B 12 3  D 17 5 11 C 7  "
    "4 11 3 16 15 A",
    "avalon-hill": "1 2 6 7 A A  5 1 10 B B 13  8 4 1 B 11 14  9 11 C 1 4 15  12 C C 10 1 6  "
    "D D 7 6 3 1",
}


def events(game):
    dice = range(1, 7)
    return [game.table.cell("event-grid", first, second) for first in dice for second in dice]


@pytest.mark.parametrize("edition", GRIDS)
def test_the_grid_as_printed_changes_nothing_when_typed_in(start, edition):
    game = start(GAME, options={"map": edition})
    shipped = events(game)
    game.do(f"cells table=event-grid values={','.join(GRIDS[edition].split())}")
    assert events(game) == shipped
    assert "?" not in shipped


@pytest.mark.parametrize(
    ("options", "command"),
    [
        ({}, "event by=england name=9"),
        ({}, "event by=england name=#9"),
        ({}, "council by=england taxes=0 colonists=1 event=9"),
        ({}, "council by=england taxes=0 colonists=1 dice=15"),
        (AVALON_HILL, "event by=england name=6"),
        (AVALON_HILL, "council by=england taxes=0 colonists=1 dice=13"),
    ],
)
def test_the_middle_class_brings_20_ducats(start, options, command):
    game = start(GAME, options=options)
    assert "+20 ducats (middle class)" in game.do(command).text
    assert game["england", "treasury"] == 290 + 20


@pytest.mark.parametrize(("options", "number"), [({}, 0), ({}, 18), (AVALON_HILL, 17)])
def test_a_number_that_the_map_lacks_is_refused(start, options, number):
    with pytest.raises(Refusal, match=f"Your map has no event {number}"):
        start(GAME, options=options).do(f"event by=england name={number}")


def test_avalon_hills_event_1_asks_for_the_colonists_that_result(start):
    game = start(GAME, options=AVALON_HILL)
    council = "council by=france dice=11 taxes=10 colonists=3"
    with pytest.raises(Question, match="How many colonists"):
        game.do(council)
    game.do(f"{council} supply=6")
    assert game["france", "available"] == 6 - 1  # 6.3.2


def test_event_1_is_asked_for_after_the_dice_of_all_nations(start):
    cells = "cells table=taxes values=9,9,9,9", "cells table=colonists values=3"
    game = start(GAME, *cells, options=AVALON_HILL, players=2)
    Hands(game.campaign).type("<enter>1112<enter>5<enter>")
    assert (game["england", "available"], game["france", "available"]) == (5, 3 - 1)
    assert game.table.owed() == {}


def test_typed_values_are_remembered_by_edition(start):
    start(GAME, "cells table=taxes values=31", "cells table=event-grid values=graft")
    start(GAME, "cells table=taxes values=44", options=AVALON_HILL)
    spi = start(GAME).table
    avalon_hill = start(GAME, options=AVALON_HILL).table
    assert (spi.cell("taxes", 1, "A"), spi.cell("event-grid", 1, 1)) == (31, "graft")
    assert avalon_hill.cell("taxes", 1, "A") == 44
    assert avalon_hill.cell("event-grid", 1, 1) == "colonist-supply"


def test_a_forgotten_correction_gives_the_maps_value_again(start):
    game = start(GAME, "cells table=event-grid values=graft", "cells table=event-grid values=?")
    assert events(game)[0] == events(start(GAME))[0] == "monarch-a"


def test_values_of_no_known_edition_serve_the_maps_that_they_may_belong_to(start):
    earlier = {"taxes/1/A": 31, "event-grid/1/3": "middle-class", "event-grid/2/2": "plague"}
    Settings().remember(GAME, earlier)
    for options, at_1_and_3 in (({}, "monarch-c"), (AVALON_HILL, "middle-class")):
        table = start(GAME, options=options).table
        assert table.cell("taxes", 1, "A") == 31
        assert table.cell("event-grid", 2, 2) == "plague"
        assert table.cell("event-grid", 1, 3) == at_1_and_3


@pytest.fixture(params=["format-1", "format-2"])
def older(request, campaigns):
    """An older campaign, at the start of a turn."""
    folder = campaigns.store.root / "campaigns"
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(FIXTURES / request.param / f"{GAME}.json", folder)
    campaign = campaigns.open(GAME)
    campaign.do("next turn")
    return campaign


def test_an_older_campaign_is_asked_for_its_map_once(older):
    council = "council taxes=0 colonists=1 dice=56 by="
    with pytest.raises(Question, match="Which map"):
        older.do(f"{council}england")
    with pytest.raises(Refusal, match="first say which map"):
        older.do("event by=england name=9")
    assert "middle class" in older.do(f"{council}england cell=avalon-hill").text
    assert "middle class" in older.do(f"{council}france").text
    assert older.view.option("map") == "avalon-hill"
    assert older.view.cell("event-grid", 1, 1) == "colonist-supply"


def test_what_an_older_campaign_typed_wins(older):
    older.do("cells table=event-grid row=5 column=6 values=graft")
    assert "graft" in older.do("council by=england taxes=0 colonists=1 dice=56").text
    older.do("cells table=map values=spi")
    assert older.view.cell("event-grid", 5, 6) == "graft"


def test_an_event_by_name_does_not_stand_for_skipped_taxes(start):
    game = start(GAME, "next to planning", "event by=england name=middle-class", players=2)
    assert game["england", "treasury"] == 290 + 20
    assert game.table.is_owed("taxes-1")


def test_a_file_carries_the_values_and_their_edition_to_a_friend(start, cli, tmp_path):
    typed = "cells table=taxes values=31,21", "cells table=event-grid values=7"
    start(GAME, *typed, options=AVALON_HILL)
    file = str(tmp_path / "charts.toml")
    assert cli("games", "share", file, "--game", GAME).status == 0
    assert cli("games", "share", file, "--game", GAME).status != 0
    Settings().path.unlink()
    start(GAME, "cells table=taxes values=30", options=AVALON_HILL)

    taken = cli("games", "take", file)
    assert "2 chart values taken in" in taken.out
    assert "Kept 1 value of your own" in taken.err
    table = start(GAME, options=AVALON_HILL).table
    assert [table.cell("taxes", 1, monarch) for monarch in "AB"] == [30, 21]
    assert table.cell("event-grid", 1, 1) == "graft"
    assert start(GAME).table.cell("taxes", 1, "B") == "?"

    cli("games", "take", file, "--replace")
    assert start(GAME, options=AVALON_HILL).table.cell("taxes", 1, "A") == 31


def test_a_file_is_taken_in_by_keys_unless_it_is_for_the_other_map(start, tmp_path):
    file = tmp_path / "charts.toml"
    file.write_text(
        'extends = "conquistador"\n[options]\nmap = "spi"\n[tables.colonists]\n1 = [7]\n'
    )
    for options, colonists in (({}, 7), (AVALON_HILL, "?")):
        game = start(GAME, options=options)
        hands = Hands(game.campaign)
        hands.type(":cells<enter>r")
        hands.type(f"{file}<enter>")
        assert game.table.cell("colonists", 1, "Colonists") == colonists, hands.screen
    assert "is for the spi edition" in hands.screen
