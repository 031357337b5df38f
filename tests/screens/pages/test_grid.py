"""Copying a printed table into the grid. Every cell here is made up."""

from itertools import cycle, islice

import pytest

from screens.pages.tables.grid import GridScreen
from screens.pages.tables.listing import TablesScreen
from screens.shell.forms import launch
from tests.support.driving import Hands
from tracker.rules.copy_guide import CellQuestion, CopyGuide
from tracker.rules.general import procedures

GAME = "conquistador"


def grid_of(game, key, **more):
    hands = Hands(game.campaign, **more)
    hands.type(f":cells table={key}<enter>")
    return hands


def row_of(game, key, row):
    return [game.table.cell(key, row, column) for column in game.table.printed(key).columns]


def die_rows(first, last):
    return [str(die) for die in range(first, last + 1)]


# By table: its rows, keys with the cells that they mean, and the most keys for each cell.
COPIES = {
    "taxes": (die_rows(1, 6), {"35": 35, "20": 20, "5 ": 5, "05": 5}, 2),
    "colonists": (die_rows(1, 6), {"2": 2, "0": 0}, 1),
    "event-grid": (
        die_rows(1, 6),
        {"a": "monarch-a", "9": "middle-class", "1 ": "more-interest", "16": "plague"},
        1.5,
    ),
    "resources": (die_rows(1, 21), {"1": 1, "4": 4}, 1),
    "land": (die_rows(1, 7), {"24": "A1/2 D1/4", "0e": "DE", "t0": "A3/4"}, 2),
    "naval": (die_rows(1, 7), {"10": "A1", "02*": "D2*", "-": "none", "1e": "A1 DE"}, 2),
    "naval-attrition": (die_rows(1, 6), {"-": "none", "c<enter>": "C", "cs<enter>": "CS"}, 2),
    "native-combat": (die_rows(1, 6), {"2": 2, "s": "S", "-": 0}, 1),
    "uprising": (die_rows(1, 6), {"1": 1, "3*": "3*", "a": "All"}, 4 / 3),
}


@pytest.mark.parametrize("key", COPIES)
def test_a_die_table_takes_a_key_or_two_a_cell_and_is_one_entry(start, key):
    rows, meanings, most = COPIES[key]
    game = start(GAME)
    count = len(rows) * len(game.table.printed(key).columns)
    typed = list(islice(cycle(meanings), count))
    hands = grid_of(game, key)
    assert hands.type("".join(typed)) <= most * count + 1
    hands.type("<enter>")
    assert [cell for row in rows for cell in row_of(game, key, row)] == [meanings[x] for x in typed]
    assert game.campaign.length == 1


def test_the_areas_take_a_key_a_cell_and_pass_over_what_is_known(start):
    game = start(GAME)
    typed = {"Natives": ("5", 5), "Attrition": ("2", 2), "Double": ("n", "no")}
    printed = game.table.printed("areas")
    keys = ""
    wanted = {}
    for row, cells in printed.rows.items():
        pairs = list(zip(printed.columns, cells, strict=True))
        keys += "".join(typed[column][0] for column, cell in pairs if cell == "?")
        wanted[row] = [typed[column][1] if cell == "?" else cell for column, cell in pairs]
    grid_of(game, "areas").type(f"{keys}<enter>")
    assert {row: row_of(game, "areas", row) for row in wanted} == wanted


def test_the_list_counts_what_is_lacking_and_leads_from_table_to_table(start, snapshot):
    game = start(GAME)
    hands = Hands(game.campaign)
    hands.type(":cells<enter>")
    assert "375 values missing" in hands.screen
    snapshot(hands, "tables")
    hands.type("<enter>3<enter><enter>")
    assert game.table.cell("units", "soldier", "Upkeep") == 3
    assert "374 values missing" in hands.screen
    hands.type("<enter>4030")
    assert "2 not saved yet" in hands.screen
    snapshot(hands, "grid")


def test_a_guide_leads_through_typed_and_listed_charts_in_its_order(start, monkeypatch):
    def question(table, place):
        return CellQuestion("How many?", {"Few": 2, "Many": 8}) if place[0] == "units" else None

    game = start(GAME)
    guide = CopyGuide("The map", lambda table: ["colonists", "units", "taxes"], question)
    monkeypatch.setattr(game.campaign.rules, "copy_guide", guide)
    hands = Hands(game.campaign)
    hands.type(":cells<enter>124567<enter>2<enter>40")
    assert "The map: 2 of 3 done" in hands.screen
    hands.type("#")
    assert isinstance(hands.app.front, TablesScreen)
    places = [("colonists", 6, "Colonists"), ("units", "soldier", "Upkeep"), ("taxes", 1, "A")]
    assert [game.table.cell(*place) for place in places] == [7, 8, 40]


def test_down_a_column_with_a_repeat_a_slip_and_a_long_cell(start):
    game = start(GAME)
    grid_of(game, "taxes").type("<tab>40.77<backspace>30=100<enter><enter>10" + "15<escape>")
    assert [game.table.cell("taxes", die, "A") for die in range(1, 7)] == [40, 40, 30, 100, "?", 10]
    assert game.table.cell("taxes", 1, "B") == 15


def test_a_mistake_is_refused_at_its_cell_and_half_a_cell_is_not_kept(start):
    game = start(GAME)
    hands = grid_of(game, "taxes")
    hands.type("40x<enter>")
    assert 'must be a whole number, not "x"' in hands.screen
    hands.type("<backspace>303<escape>")
    assert row_of(game, "taxes", 1) == [40, 30, "?", "?"]
    assert '"3" is left out' in hands.screen


def test_no_key_lands_in_the_last_cell_once_it_is_done(start):
    game = start(GAME)
    hands = grid_of(game, "colonists")
    hands.type("1245679")
    assert "That was the last value" in hands.screen
    hands.type("<enter>")
    assert game.table.cell("colonists", 6, "Colonists") == 7


def test_a_dropped_line_and_a_long_silence_both_save(start, campaigns):
    game = start(GAME)
    hands = grid_of(game, "taxes")
    hands.type("40")
    hands.call(hands.app.front.save_new_cells)
    assert row_of(game, "taxes", 1) == [40, "?", "?", "?"]
    hands.type("30")
    hands.close()
    assert campaigns.open(game.campaign.name).view.cell("taxes", 1, "B") == 30


def test_a_correction_offers_to_play_earlier_entries_again(start):
    game = start(GAME, "council by=france dice=3,1 colonists=1 event=graft")  # B on a 3 is 20
    before = game.table.count("france", "treasury")
    hands = Hands(game.campaign)
    hands.type(":cells table=taxes row=3 column=B<enter>25")
    assert "That value was 20" in hands.screen
    hands.type("<escape>")
    assert "Work out earlier entries again" in hands.screen
    hands.type("y<enter>")
    assert game.table.count("france", "treasury") == before + 5


def test_delete_forgets_a_cell_for_later_campaigns_too(start):
    game = start(GAME, "cells table=taxes values=40")
    grid_of(game, "taxes").type("<delete><escape>")
    assert game.table.cell("taxes", 1, "A") == start(GAME).table.cell("taxes", 1, "A") == "?"


def test_a_form_that_asks_for_a_cell_opens_the_grid_and_goes_on_after_it(start):
    game = start(GAME, players=2)
    hands = Hands(game.campaign)
    hands.type("i")
    assert "whole chart" in hands.screen
    hands.type("#<escape>")
    assert "turn track show for turn 1?" in hands.screen
    hands.type("#223<escape><enter>")
    assert game.table.cell("resources", 3, "Level") == 3
    assert game.campaign.ledger.entry(2).procedure == "income"


def test_the_battle_board_comes_back_as_it_was(start):
    game = start(GAME)
    hands = Hands(game.campaign)
    hands.type("bn<enter><enter>k3<enter>v3<enter>4<enter>")
    assert "whole chart" in hands.screen
    hands.type("#0203<escape><enter>")
    assert row_of(game, "naval", 4) == ["?", "?", "D2", "D3", "?"]
    assert game.campaign.ledger.entry(2).outcome["defender_loses"] == {"caravel": 2}


def test_a_cell_typed_in_the_grid_takes_the_place_of_one_that_the_form_held(start):
    game = start(GAME)
    before = game["england", "treasury"]  # its monarch is C
    hands = Hands(game.campaign)
    council = procedures(game.table)["council"]
    texts = {"by": "england", "dice": "2,2"}
    hands.call(lambda: launch.open_form(hands.app, council, texts).ask_for_missing_cell())
    hands.type("11<enter>")
    game.do("cells table=taxes row=2 column=C values=12")
    hands.type("#<home>23<escape><enter><enter>")
    assert game["england", "treasury"] == before + 12
    assert game["england", "available"] == 3


def test_a_form_that_mends_an_old_entry_takes_its_cell_from_the_grid(start):
    game = start(GAME, "council by=france dice=3,1 colonists=1 event=graft")  # B on a 3 is 20
    before = game["france", "treasury"]
    hands = Hands(game.campaign)
    hands.type("le<ctrl+u>41<enter>")
    hands.type("#26<escape><enter><enter>")
    assert game["france", "treasury"] == before + 6, hands.screen


def test_the_set_up_checklist_leads_to_it_and_back(start):
    hands = Hands(start(GAME).campaign)
    hands.call(lambda: hands.app.open_page("set-up"))
    [key] = [key for key, one in hands.app.front.keyed.items() if one.id == "cells"]
    assert "0 of 12 done" in hands.screen
    hands.type(key)
    assert isinstance(hands.app.front, GridScreen)
    hands.type("<escape>")
    assert "Set up the table" in hands.screen


def test_the_reference_and_the_procedures_lead_to_it(start):
    hands = Hands(start(GAME).campaign)
    hands.type("r/colonists available<enter>#")
    assert isinstance(hands.app.front, GridScreen)
    hands.type("=37<enter><escape>")
    assert "37" in hands.screen
    hands.home()
    hands.type("acells<enter>")
    assert isinstance(hands.app.front, TablesScreen)


def test_a_seats_cells_are_for_that_campaign_and_it_writes_no_file(start, seat):
    game = start(GAME)
    hands = seat("france")
    hands.type(":cells<enter><enter>3<enter><enter>w")
    game.campaign.refresh()
    assert game.table.cell("units", "soldier", "Upkeep") == 3
    assert isinstance(hands.app.front, TablesScreen)
    assert start(GAME).table.cell("units", "soldier", "Upkeep") == "?"


def test_writing_out_asks_before_it_replaces_a_file(start, home):
    file = home / "ours.toml"
    file.write_text("mine")
    hands = Hands(start(GAME, "cells table=taxes values=40").campaign)
    hands.type(f":cells<enter>w<ctrl+u>{file}<enter>n")
    assert file.read_text() == "mine"
    hands.type(f"w<ctrl+u>{file}<enter>y")
    assert '1 = [40, "?", "?", "?"]' in file.read_text()
