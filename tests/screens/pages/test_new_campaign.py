"""A new player's first minutes: the form and the set-up checklist."""

import pytest

from data import loader
from tests.support.driving import Hands
from tests.support.games import WITH_PYTHON
from tracker.views import guide, summary

GAMES = loader.built_in_ids()


def started(game):
    hands = Hands()
    hands.type(f"n{game}")
    for _ in range(20):
        if hands.app.play is None:
            hands.type("<enter>")
    return hands


def front(hands):
    return type(hands.app.front).__name__


def test_enter_stops_at_the_options_that_matter(campaigns):
    hands = Hands()
    hands.type("nvir<enter>Sunday<enter><enter>2<enter>Ann<enter><enter>")
    assert campaigns.names() == []
    assert hands.app.front.form.key == "option cards"
    hands.type("<enter><enter>")
    assert summary.summary(campaigns.open("Sunday"))["players"]["spain"] == "Ann"


def test_house_rules_wait_behind_one_line(campaigns, snapshot):
    hands = Hands()
    hands.type("nconqui<enter>")
    assert "10 house rules" in hands.screen
    assert "A war lasts" not in hands.screen
    snapshot(hands, "new-campaign")
    hands.type("<enter>2<enter><enter><enter><down><down><right><enter><enter>u" + "<enter>" * 9)
    assert campaigns.open("Conquistador").view.option("war-length") == "until-peace"


def test_a_name_that_is_taken_is_refused_at_its_field(start):
    start("maria")
    hands = Hands()
    hands.type("n<enter>GAME 1<enter>")
    assert 'already a campaign called "game 1"' in hands.screen
    assert "▶ Name" in hands.screen


@pytest.mark.parametrize("game", WITH_PYTHON)
def test_a_new_campaign_opens_its_whole_checklist(game, snapshot):
    hands = started(game)
    for task in guide.checklist(hands.app.play.campaign.view):
        assert task.name in hands.screen
    assert "scroll" not in hands.screen
    snapshot(hands, f"set-up-{game}")
    hands.type("<escape>")
    assert "# how to set it up" in hands.screen
    hands.type("#")
    assert front(hands) == "SetUpScreen"
    assert hands.app.play.campaign.length == 0


def test_a_task_is_one_key_away_and_leads_back():
    hands = started("maria")
    hands.type("m<enter>7654<enter>")
    assert "still to do: Prussia, Pragmatic and Austria" in hands.screen
    assert "Write an army sheet ✓" not in hands.screen
    hands.type("m844<enter>m65<enter>m76622<enter>")
    assert "Write an army sheet ✓" in hands.screen
    hands = started("conquest")
    hands.type("A")
    assert hands.app.front.form.procedure.id == "place"
    hands.type("<escape>")
    assert front(hands) == "SetUpScreen"
    assert "✓" not in hands.screen


@pytest.mark.parametrize("game", WITH_PYTHON)
def test_space_closes_the_checklist_and_ends_no_step(game):
    hands = started(game)
    hands.type("<space>")
    assert front(hands) == "HomeScreen"
    assert hands.app.play.campaign.length == 0


@pytest.mark.parametrize("keys", ["N", "2-", "<down>+", ":next<enter>", "nhello<enter>", "e"])
def test_the_checklist_swallows_no_key_of_the_home_screen(start, keys):
    through_checklist = started("maria")
    direct = Hands(start("maria").campaign)
    through_checklist.type(keys)
    direct.type(keys)
    assert front(through_checklist) == front(direct)
    first, second = (each.app.play.campaign for each in (through_checklist, direct))
    assert first.length == second.length
    assert first.view.state == second.view.state


def test_on_a_phone_the_checklist_scrolls():
    hands = started("conquistador")
    hands.resize(40, 12)
    hands.type("<end>")
    assert "j Fill in or correct a chart" in hands.screen
