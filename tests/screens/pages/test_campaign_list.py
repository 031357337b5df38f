"""The campaign list, the bin and backups."""

import pytest

from tests.support.driving import Hands
from tracker.campaigns.collection import Campaigns


@pytest.fixture
def two(campaigns):
    """Sunday was played last, so it is first in the list."""
    campaigns.create("conquest", "Friday", seed=1, players=3)
    sunday = campaigns.create("maria", "Sunday", seed=1, people={"austria": "Host"})
    sunday.do("note Glatz has fallen")
    sunday.close()
    return campaigns


def test_a_new_user_is_welcomed_and_told_what_to_press(snapshot):
    hands = Hands()
    snapshot(hands, "welcome")
    hands.resize(40, 12)
    assert "n  Start a campaign" in hands.screen
    hands.type("r")
    assert "Press n to start one" in " ".join(hands.screen.split())
    hands.type("<enter>")
    assert "New campaign" in hands.screen


def test_enter_resumes_the_chosen_campaign(two, snapshot):
    hands = Hands()
    snapshot(hands, "campaigns")
    hands.type("<down><enter>")
    assert hands.app.play.campaign.name == "Friday"


@pytest.mark.parametrize(
    ("keys", "first", "second"),
    [("", "Sunday", "Friday"), ("B", "latest", "start"), ("dydyD", "Sunday", "Friday")],
)
def test_each_list_has_a_pointer_and_the_terminals_cursor(two, keys, first, second):
    hands = Hands()
    hands.type(keys)
    assert hands.cursor.startswith(f"▶ {first}")
    hands.type("<down>")
    assert hands.cursor.startswith(f"▶ {second}")
    assert hands.screen.count("▶") == 1


def test_a_wide_window_shows_the_chosen_campaign(two):
    hands = Hands(size=(140, 40))
    assert "Glatz has fallen" in hands.screen
    hands.type("<down>")
    assert "Glatz has fallen" not in hands.screen
    assert "Green" in hands.screen


def test_a_damaged_campaign_says_so_and_shows_no_others_tracks(two):
    two.store.path("Friday").write_bytes(b"{")
    hands = Hands(size=(140, 40))
    assert "does not open" in hands.cursor
    assert "Now: " not in hands.screen
    hands.type("<down>")
    assert "Now: " in hands.screen


def test_it_renames_copies_bins_exports_and_imports(campaigns, home):
    campaigns.create("maria", "One")
    hands = Hands()
    hands.type("r!<enter>c2<enter>ew<enter>dy")
    assert campaigns.names() == ["One!"]
    assert (home / "One!2.json").exists()
    hands.type("D<enter><enter>")
    assert hands.cursor.startswith("▶ One!2")
    hands.type("iOne!2.json<enter>")
    assert "already a campaign" in hands.screen
    hands.type("Three<enter>")
    assert sorted(campaigns.names()) == ["One!", "One!2", "Three"]


def test_a_name_that_is_taken_stays_to_be_mended(two):
    hands = Hands()
    hands.type("r<ctrl+u>friday<enter>")
    assert 'already a campaign called "Friday"' in hands.screen
    hands.type("s<enter>")
    assert sorted(two.names()) == ["Friday", "fridays"]


def test_an_export_asks_before_it_replaces_a_file(two, home):
    report = home / "Sunday.html"
    report.write_text("mine")
    hands = Hands()
    hands.type("er<enter>n")
    assert report.read_text() == "mine"
    hands.type("er<enter>y")
    assert "Glatz has fallen" in report.read_text(encoding="utf-8")


def test_the_bin_and_backups(two, snapshot):
    hands = Hands()
    hands.type("D<enter>")
    assert "The bin is empty" in hands.screen
    hands.type("<escape><down>dyD")
    snapshot(hands, "bin")
    hands.type("<escape>B")
    snapshot(hands, "backups")
    hands.type("<down><enter>y")
    assert two.open("Sunday").length == 0


def test_a_demo_and_a_battle_make_no_campaign(campaigns):
    hands = Hands()
    hands.type("bm")
    assert "nothing is saved" in hands.screen
    hands.type("<escape>pm")
    assert hands.app.play.campaign.name == "Demo"
    assert campaigns.names() == []


@pytest.mark.parametrize("keys", ["dy", "r!<enter>", "B<down><enter>y"])
def test_a_lock_held_elsewhere_is_told_at_once(two, keys):
    hands = Hands()
    assert hands.app.campaigns.store.patience < 1
    with two.store.lock("Sunday"):
        hands.type(keys)
    assert "another tracker is holding" in " ".join(hands.screen.split())
    assert two.open("Sunday").length == 1


def test_only_the_campaigns_in_view_are_read(campaigns, monkeypatch):
    for number in range(30):
        campaigns.create("maria", f"game {number}")
    read = []
    real = Campaigns.open_listed
    monkeypatch.setattr(Campaigns, "open_listed", lambda *both: read.append(both) or real(*both))
    hands = Hands()
    assert "1-10 of 30" in hands.screen
    assert len(read) == 10


def test_a_copy_that_is_given_no_new_name_is_numbered(two):
    hands = Hands()
    hands.type("c<enter>")
    assert "Saved as Sunday 2" in hands.screen
    hands.type("<down>c<enter>")
    assert sorted(two.names()) == ["Friday", "Sunday", "Sunday 2", "Sunday 3"]
