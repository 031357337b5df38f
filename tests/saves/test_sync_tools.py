"""When another copy is moved over a campaign's file, no play is lost and the user is told."""

import json
import re

import pytest

from saves import files
from saves.store import Store
from tests.support.driving import Hands
from tracker.campaigns.collection import Campaigns
from tracker.errors import NotWritten, SaveError

NOTES = ["Note: one", "Note: two"]


@pytest.fixture(params=["older", "diverged"])
def sync(request, cli, campaigns, home):
    """Make the campaign "g", and return a function that moves another machine's copy over it."""
    cli("new maria g")
    path = campaigns.store.path("g")
    other = Campaigns(Store(home / "other machine"))
    files.keep(other.store.path("g"), path.read_bytes())
    if request.param == "diverged":
        for _ in range(3):
            other.open("g").do("note elsewhere")
    return lambda: other.store.path("g").replace(path)


def restored_texts(cli, message):
    """Restore the one backup that a message names, and return the texts of its entries."""
    (label,) = set(re.findall(r"before-[0-9+-]+", message))
    assert cli("restore g", label).status == 0
    return [entry["text"] for entry in cli("log g --json").json]


def test_the_screen_says_so_and_the_notes_can_be_restored(cli, campaigns, sync):
    hands = Hands(campaigns.open("g"))
    hands.type(":note one<enter>:note two<enter>")
    sync()
    hands.app.poll()
    hands.type("")
    screen = hands.screen
    assert "lacks 2 entries" in " ".join(screen.split())
    hands.type(":note three<enter>")
    hands.close()
    assert restored_texts(cli, screen) == NOTES


def test_a_move_made_before_the_copy_is_noticed_loses_nothing(cli, campaigns, sync):
    one, other = campaigns.open("g"), campaigns.open("g")
    one.do("note one")
    other.do("note two")
    one.refresh()
    sync()
    one.do("note three")
    other.do("note four")
    assert restored_texts(cli, one.take_notice() + " " + other.take_notice()) == NOTES


def test_the_latest_backup_is_not_overwritten_and_do_says_so(cli, sync):
    cli("do g 'note one' 'note two'")
    sync()
    ran = cli("do g 'note three'")
    assert ran.status == 0
    assert cli("do g 'note four'").err == ""
    assert restored_texts(cli, ran.err) == NOTES


def test_the_screen_tells_of_that_backup_at_the_first_move(cli, campaigns, sync):
    cli("do g 'note one' 'note two'")
    sync()
    hands = Hands(campaigns.open("g"))
    hands.type(":note three<enter>")
    screen = hands.screen
    hands.close()
    assert restored_texts(cli, screen) == NOTES


def test_the_backup_of_a_turn_is_not_overwritten(cli, campaigns, sync):
    never_closed = campaigns.open("g")
    for command in ("note one", "note two", "next turn"):
        never_closed.do(command)
    sync()
    assert restored_texts(cli, cli("do g 'next turn'").err)[:2] == NOTES


def test_with_a_full_disk_the_copy_is_not_taken_until_the_notes_are_safe(
    cli, campaigns, sync, monkeypatch
):
    def refuse(*_):
        raise NotWritten("Not saved: no space left.")

    campaign = campaigns.open("g")
    campaign.do("note one")
    campaign.do("note two")
    sync()
    with monkeypatch.context() as patch:
        patch.setattr(files, "keep", refuse)
        with pytest.raises(NotWritten):
            campaign.do("note three")
    campaign.do("note three")
    assert restored_texts(cli, campaign.take_notice()) == NOTES


def test_a_copy_that_has_every_entry_needs_no_word(start):
    campaign = start("maria", "note one", "next").campaign
    campaign.path.write_text(json.dumps(json.loads(campaign.path.read_bytes()), sort_keys=True))
    campaign.do("note two")
    assert (campaign.length, campaign.take_notice()) == (3, "")


def test_a_campaign_that_another_overwrote_can_be_brought_back_from_the_bin(start, campaigns):
    campaign = start("maria", "note one").campaign
    start("conquest").campaign.path.replace(campaign.path)
    with pytest.raises(SaveError, match="from the bin"):
        campaign.do("note two")
    campaign.close()
    campaigns.undelete(campaigns.binned()[0], "back")
    assert campaigns.open("back").ledger.entry(1).text == "Note: one"
