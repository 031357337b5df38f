"""An army sheet as a roster: a row for each general."""

import pytest

from tests.support.driving import Hands
from tracker.errors import Refusal
from tracker.forms.roster_form import RosterForm
from tracker.rules.general import procedures

PRUSSIANS = ("friedrich", "schwerin", "leopold", "dessauer")
SHEET = "muster by=prussia friedrich=8 schwerin=4 leopold=4"


def sheet(game):
    return [game["prussia", general] for general in PRUSSIANS]


def form_for(campaign, power):
    form = RosterForm(procedures(campaign.view)["muster"], campaign)
    form.go_to("by")
    form.write(power)
    form.enter()
    return form


def test_the_last_general_takes_the_rest(start):
    game = start("maria", SHEET)
    assert sheet(game) == [8, 4, 4, 6]  # of 22
    assert not game.campaign.ledger.entry(1).typist_warnings()


def test_an_empty_row_keeps_its_number(start):
    game = start("maria", SHEET, "muster by=prussia friedrich=7 schwerin=5")
    assert sheet(game) == [7, 5, 4, 6]


def test_a_general_who_is_out_of_the_introductory_game_stays_empty(start):
    assert sheet(start("maria", SHEET, scenario="introductory")) == [8, 4, 4, None]


def test_a_wrong_sum_and_a_missed_minimum_warn(start):
    entry = start("maria").do("muster by=prussia friedrich=8 schwerin=8 leopold=1 dessauer=6")
    minimum, total = entry.typist_warnings()
    assert minimum == "A general is below his set-up minimum."
    assert "22 troops" in total


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("muster by=prussia friedrich=9", "Friedrich must be 1 to 8"),
        ("muster by=prussia karl=4", "no use for karl="),
        ("muster by=prussia", "at least one general"),
    ],
)
def test_refusals(start, command, message):
    with pytest.raises(Refusal, match=message):
        start("maria", command)


def test_a_sheet_is_secret_to_its_seat(start, campaigns):
    entry = start("maria").do(SHEET)
    assert "8" not in entry.model_dump_json(include={"text", "command", "inputs", "effects"})
    austria = campaigns.open("game 1")
    austria.sit("austria")
    for command in (SHEET, "muster by=prussia"):
        with pytest.raises(Refusal, match="secret"):
            austria.do(command)
    assert [row.default for row in form_for(austria, "prussia").rows()] == [""] * 4


def test_rows_take_one_key_and_count_what_is_left(start):
    campaign = start("maria").campaign
    campaign.peek("prussia")
    form = form_for(campaign, "prussia")
    last = "at least 6; if empty, the rest of the 22"
    assert [row.row.note for row in form.rows()] == ["", "", "at least 4", last]
    form.press("8")
    assert (form.key, form.tally()) == ("schwerin", "14 of 22 troops left to share")
    form.press("9")
    assert (form.key, form.alarm) == ("schwerin", "Schwerin must be 1 to 8, not 9.")
    form.press("5")
    form.erase()
    assert (form.key, form.texts["schwerin"]) == ("schwerin", "")
    for key in "448":
        form.press(key)
    assert form.tally() == "2 more than the 22 troops"
    form.press("6")
    assert (form.key, form.tally()) == ("dessauer", "All 22 troops are shared out")
    assert form.enter()


def test_an_empty_sheet_is_refused_only_when_it_is_applied(start):
    hands = Hands(start("maria").campaign)
    hands.type("m")
    assert "at least one general" not in hands.screen
    hands.type("<enter>" * 6)
    assert "at least one general" in hands.screen


def test_a_sheet_on_one_line_is_the_same_entry_as_one_in_rows(start):
    game = start("maria")
    entry = game.do("army by=prussia troops=8,4,4,6")
    assert (entry.procedure, sheet(game)) == ("muster", [8, 4, 4, 6])
    with pytest.raises(Refusal, match="no use for friedrich="):
        game.do("army by=prussia troops=8,4,4,6 friedrich=7")


def test_a_sheet_that_another_seat_left_behind_is_put_right_from_the_to_dos(start, seat):
    game = start("maria", SHEET)
    game.campaign.sit("austria")
    game.do("battle attacker=karl:6 defender=friedrich:8 margin=2")
    prussia = seat("prussia")
    prussia.type("o<enter><enter>")
    assert prussia.app.play.campaign.view.value("prussia", "friedrich") == 6  # 8, less 2 lost
