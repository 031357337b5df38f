"""What one terminal was shown, after another has changed the campaign."""

import pytest

from tracker.errors import Refusal
from tracker.views.timeline import Timeline


def test_a_form_whose_result_has_changed_is_refused_once(start, campaigns):
    game = start("conquistador")
    purchase = game.campaign.parse("buy by=england units=carrack:1")
    campaigns.open("game 1").do("event by=england name=graft")
    with pytest.raises(Refusal, match="another terminal was first"):
        game.campaign.do(purchase, as_seen=True)
    assert game["england", "treasury"] == 290
    game.campaign.do(purchase, as_seen=True)
    assert game["england", "treasury"] == 290 - 2 * 8


def test_a_form_whose_result_is_the_same_goes_through(start, campaigns):
    game = start("conquistador")
    purchase = game.campaign.parse("buy by=england units=carrack:1")
    campaigns.open("game 1").do("event by=france name=graft")
    game.campaign.do(purchase, as_seen=True)
    assert game["england", "treasury"] == 290 - 8


def test_the_history_outlives_a_restore_and_knows_of_it(start, cli):
    campaign = start("conquest", "red talents +1", "red talents +2").campaign
    timeline = Timeline(campaign, 1)
    assert timeline.follows(campaign)
    assert cli("restore 'game 1' start").status == 0
    campaign.refresh()
    timeline.go_to(2)
    assert timeline.table.value("red", "talents") == 83
    assert not timeline.follows(campaign)
