"""Nothing that a seat types changes or probes another's secret, or writes outside its campaign."""

import pytest

from tracker.commands.language import Act
from tracker.errors import Requested
from tracker.state.common import SHOWN
from tracker.views import log


def at_seat(game, faction):
    game.campaign.sit(faction)
    return game


def owed(game):
    return [item.text for item in game.table.owed().values()]


@pytest.mark.parametrize("karl", [1, 6])
@pytest.mark.parametrize(
    ("inputs", "correction"),
    [
        ("troops=3", "Austria writes Karl 2 on its army sheet"),
        ("troops=1", "Austria writes Karl 0 on its army sheet"),
        ("", "Austria puts Karl's troops right on its army sheet"),
    ],
)
def test_supply_leaves_anothers_sheet_to_its_owner(start, karl, inputs, correction):
    game = at_seat(start("maria", f"austria karl ={karl}"), "prussia")
    before = game["austria", "troops"]
    game.do(f"supply general=karl {inputs}")
    assert (game["austria", "karl"], game["austria", "troops"]) == (karl, before - 1)
    assert correction in owed(game)
    at_seat(game, "austria").do("army by=austria troops=karl:2")
    assert correction not in owed(game)


def test_the_owner_settles_a_correction_from_what_is_owed(start, seat):
    game = at_seat(start("maria", "austria karl =6"), "prussia")
    game.do("supply general=karl troops=6")
    seat("austria").type("o<enter><enter>")
    game.campaign.refresh()
    assert (game["austria", "karl"], owed(game)) == (5, [])


@pytest.mark.parametrize("traun", [1, 4])
def test_a_partners_strength_is_not_probed(start, traun):
    game = at_seat(start("maria", f"austria traun ={traun}"), "prussia")
    game.do("supply general=karl troops=1 partner=traun")
    assert game["austria", "traun"] == traun


def test_a_revision_gives_an_entry_no_more_rights_than_its_seat_had(start):
    game = start("maria", "austria karl =6", "austria troops +1")
    at_seat(game, "prussia").do("supply general=karl troops=3")
    at_seat(game, None).do("revise 2")
    assert game["austria", "karl"] == 6


@pytest.mark.parametrize("verb", ["void", "revise"])
@pytest.mark.parametrize("karl", [6, 3])
def test_a_correction_is_a_request_whether_or_not_the_secret_was_changed(start, verb, karl):
    battle = "battle attacker=karl:6 defender=friedrich:2"
    game = at_seat(start("maria", f"austria karl ={karl}", battle), "prussia")
    with pytest.raises(Requested, match="waits for Maria Theresa"):
        game.do(f"{verb} 2")


def test_only_its_owner_is_told_that_a_secret_entry_would_be_refused(start):
    game = start("maria", "austria karl =2", "austria karl +3", "revise 1 austria karl =7")
    for faction, is_told in ((None, False), ("prussia", False), ("austria", True)):
        campaign = at_seat(game, faction).campaign
        assert ("is no longer allowed" in str(log.line(campaign, 3).entry.warnings)) == is_told
        assert ("Kept as entered" in log.caption(campaign, log.line(campaign, 2).entry)) == is_told


def test_a_warning_about_a_sheet_is_for_its_writer_and_its_seat(start, cli):
    start("maria")
    assert "! A general is below" in cli("do 'game 1' 'army by=prussia troops=leopold:1'").out
    assert "below" in cli("log 'game 1' --seat prussia").out
    assert "below" not in cli("log 'game 1' --seat austria --json").out


def test_a_reveal_that_release_1_left_behind_shows_no_later_value(start, cli):
    game = start("maria", "austria karl =6")
    game.do(Act(lambda table: SHOWN.set(table, "secret/austria/track/karl", to=True)))
    game.do("austria karl =2")
    assert cli("show 'game 1' --json --seat prussia").json["tracks"]["austria"]["karl"] is None


def remembered(campaigns):
    return list(campaigns.store.settings.cells("conquistador", "spi").values())


def test_a_guests_cells_count_for_that_campaign_only(start, campaigns):
    game = at_seat(start("conquistador"), "england")
    game.do("cells table=taxes values=999")
    assert 999 in game.table.state.values()
    assert not campaigns.store.settings.path.exists()


@pytest.mark.parametrize(
    ("seat", "commands", "kept"),
    [
        (None, ["undo"], [20]),
        (None, ["undo", "redo"], [20]),
        (None, ["void 1"], [20]),
        (None, ["cells table=taxes values=30"], [30]),
        (None, ["cells table=taxes values=30", "undo"], []),
        ("england", ["undo"], [20]),
    ],
)
def test_no_correction_takes_a_guests_cell_to_the_settings(start, campaigns, seat, commands, kept):
    game = at_seat(start("conquistador"), "england")
    start("conquistador", "cells table=taxes values=20")
    game.do("cells table=taxes values=999")
    at_seat(game, seat).do(*commands)
    assert remembered(campaigns) == kept


def test_a_reveal_that_is_taken_back_does_not_tell_whom_it_touched(start, cli):
    start("virgin-queen", "preference choice=catholic", "reveal", "undo")
    assert [line["factions"] for line in cli("log 'game 1' --json").json[1:]] == [[], []]


@pytest.mark.parametrize("karl", [6, 3])
def test_a_revision_does_not_tell_whether_it_changed_a_secret(start, karl):
    game = start("maria", "austria karl =6", "private by=prussia text=north")
    assert not at_seat(game, "austria").do(f"revise 1 austria karl ={karl}").warnings
