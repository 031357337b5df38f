"""Rosters by their keys: Maria's army sheets and Conquistador's council."""

from dataclasses import replace
from typing import Annotated

import pytest

from screens.shell.forms import launch
from tests.support.driving import Hands
from tests.tracker.games.conquistador.test_follow_ups import COUNCIL_CELLS
from tracker.rules.fields import Number, Roster, Row
from tracker.rules.general import procedures
from tracker.rules.procedure import Inputs

PRUSSIANS = ("friedrich", "schwerin", "leopold", "dessauer")
PRUSSIA = "mpru<enter>"


def sheet(game):
    return [game["prussia", general] for general in PRUSSIANS]


def test_four_army_sheets_take_at_most_40_keys(start):
    game = start("maria")
    hands = Hands(game.campaign)
    keys = hands.type("m7654<enter>m844<enter>m65<enter>m76622<enter>")
    assert keys == 22
    assert sheet(game) == [8, 4, 4, 6]
    assert game["france", "noailles"] == 26 - 22
    entries = [game.campaign.ledger.entry(number) for number in range(1, 5)]
    assert [entry.warnings for entry in entries if entry.warnings] == []
    assert game.campaign.length == 4


def test_the_rows_show_what_is_left_and_the_minimums(start, snapshot):
    hands = Hands(start("maria").campaign)
    hands.type(f"{PRUSSIA}vy84")
    assert "10 of 22 troops left to share" in hands.screen
    snapshot(hands, "roster-troops")


@pytest.mark.parametrize(
    "keys",
    [
        "8,4,4,6",
        "8 4 4",
        "9844",
        "8x44",
        "85<backspace>44",
        "854<up><up>4",
        "8<down><up>44",
        "8<enter>4<enter>4",
    ],
)
def test_slips_and_habits(start, keys):
    game = start("maria")
    hands = Hands(game.campaign)
    hands.type(PRUSSIA + keys)
    while game.campaign.length == 0 and not hands.app.front.form.alarm:
        hands.type("<enter>")
    assert sheet(game) == [8, 4, 4, 6]


def test_a_paste_fills_the_rows(start):
    game = start("maria")
    hands = Hands(game.campaign)
    hands.type(PRUSSIA)
    hands.paste("8, 4, 4, 6")
    hands.type("<enter>")
    assert sheet(game) == [8, 4, 4, 6]


def test_a_council_is_one_entry_and_its_event_follows(start):
    game = start("conquistador", *COUNCIL_CELLS, players=3)
    hands = Hands(game.campaign)
    assert hands.type("k111312<enter>") == 8
    assert [game[nation, "treasury"] for nation in ("england", "france")] == [321, 261]
    assert game.campaign.length == len(COUNCIL_CELLS) + 1
    assert "Next: Holland's event" in hands.screen


def test_one_key_has_the_app_roll_the_rest(start, snapshot):
    cells = [
        f"cells table={table} row={die} values={values}"
        for die in range(1, 7)
        for table, values in (("taxes", "9,9,9,9"), ("colonists", "2"))
    ]
    game = start("conquistador", *cells, f"cells table=event-grid values={'graft,' * 36}")
    hands = Hands(game.campaign)
    hands.type("k66r")
    snapshot(hands, "roster-dice")
    shown = hands.screen
    hands.type("<enter>")
    rolled = {key: dice for key, dice in game.campaign.ledger.entry(14).dice if dice}
    assert list(rolled) == ["france", "holland", "denmark"]
    for first, second in rolled.values():
        assert f"{first}{second} rolled" in shown


def test_half_a_roll_stops_on_its_row(start):
    hands = Hands(start("conquistador").campaign)
    hands.type("k123<down>r")
    assert "France needs 2 dice, or none." in hands.screen
    assert "▶ France" in hands.screen


class Ducats(Inputs):
    ducats: Annotated[
        dict,
        Roster(
            Number("Ducats", 0, 99),
            lambda table, given: [Row("england", "England"), Row("france", "France")],
            lambda table: {"england": "England", "france": "France"},
        ),
    ]


def test_a_number_of_several_digits_begins_with_the_equals_sign(start):
    def pay(table, given):
        for nation, ducats in given.ducats.items():
            table.add(nation, "treasury", ducats)

    game = start("conquistador")
    hands = Hands(game.campaign)
    paying = replace(procedures(game.table)["council"], model=Ducats, rows=None, rule=pay)
    hands.call(lambda: launch.open_procedure(hands.app, paying))
    hands.type("=25<enter>3<enter>")
    assert [game[nation, "treasury"] for nation in ("england", "france")] == [315, 243]
