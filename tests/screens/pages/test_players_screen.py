"""The players' results, from the campaign list."""

from pathlib import Path

import pytest

from tests.support.driving import Hands
from tracker.views.club.listing import Listings

GAMES = [
    ("maria", "Silesia", {"austria": "Anna", "prussia": "Ben", "france": "Cleo"}, "prussia"),
    ("conquest", "Rome", {"red": "anna", "blue": "Ben", "green": "Dmitri"}, "red,blue"),
    ("conquest", "Rome again", {"red": "Cleo", "blue": "Anna", "green": "ben"}, "blue"),
    ("virgin-queen", "Armada", {"spain": "Anna", "england": "Cleo"}, "spain"),
    ("conquistador", "Friday", {"holland": "Ben", "england": "Anna", "france": "Zoë"}, None),
]


def play_all(campaigns, wall):
    for number, (game, name, people, winner) in enumerate(GAMES):
        campaign = campaigns.create(game, name, seed=1, people=people)
        for _ in range(4 + number):
            campaign.do("next")
            wall.wait(minutes=35)
        campaign.do(f"end winner={winner}" if winner else "note to be continued")
        wall.wait(minutes=7 * 24 * 60)


@pytest.fixture
def club(campaigns, wall):
    play_all(campaigns, wall)


def test_one_key_shows_everyone_and_the_chosen_players_games(club, snapshot):
    hands = Hands()
    assert "Wins by player · Anna: 3 · Ben: 2" in hands.screen
    hands.type("P")
    assert hands.cursor.split()[:5] == ["▶", "Anna", "4", "3", "75%"]
    snapshot(hands, "players")
    hands.type("<down>")
    assert hands.cursor.split()[:5] == ["▶", "Ben", "3", "2", "67%"]
    assert "2 won of 3 plays · 1 win shared · 1 under way" in hands.screen
    hands.type("<enter>")
    snapshot(hands, "player")
    hands.type("<escape>")
    assert hands.cursor.startswith("▶ Ben")
    hands.type("?")
    assert "All this player's games" in hands.screen
    hands.type("<escape><escape>")
    assert hands.app.front.name_in_words == "Campaigns"


def test_it_is_read_anew_each_time(club, campaigns):
    hands = Hands()
    hands.type("P<escape>")
    campaigns.open("Friday").do("end winner=france")
    hands.type("P<down><down>")
    assert hands.cursor.split()[:5] == ["▶", "Zoë", "1", "1", "100%"]


def test_with_nobody_it_says_how_to_name_one(campaigns):
    campaigns.create("maria", "g")
    hands = Hands()
    hands.type("P<enter><down>")
    assert "No player has a name yet" in hands.screen


def test_a_damaged_campaign_is_named(club, campaigns):
    campaigns.store.path("Armada").write_bytes(b"")
    hands = Hands()
    hands.type("P")
    assert "Not counted, since its file does not open: Armada" in hands.screen


def test_many_players_scroll_and_a_long_name_leaves_the_figures(campaigns):
    for number in range(20):
        people = {"red": f"{number:02} {'x' * 100}"}
        campaigns.create("conquest", str(number), people=people).do("end winner=red")
    hands = Hands(size=(40, 12))
    hands.type("P<end>")
    assert hands.cursor.startswith("▶ 19 x")
    assert "100%" in hands.cursor


@pytest.mark.parametrize("sitting", [{"seat": "holland"}, {"watch": True}])
def test_a_guest_cannot_reach_it(club, campaigns, sitting):
    campaign = campaigns.open("Friday")
    campaign.sit(**sitting)
    hands = Hands(campaign)
    for keys in ("<escape>", "y", "<escape>", "P", "<escape>", ":players<enter>"):
        hands.type(keys)
        assert hands.app.play.campaign is campaign
        assert "Dmitri" not in hands.screen


def test_head_to_head_and_a_range_of_dates(club):
    hands = Hands()
    hands.type("Pvben<enter>")
    assert "In 3 games together, Anna finished ahead in 1 and Ben in 1." in hands.screen
    hands.type("<escape>d1/2/1999<enter>")
    assert "1999-01-02 or 1999-02-01" in hands.screen
    hands.type("<escape>d1999<enter>")
    assert "Players from 1999-01-01 until 1999-12-31" in hands.screen
    assert "Anna" not in hands.screen


def test_a_game_is_left_out_and_put_back(club):
    hands = Hands()
    hands.type("Pg<down>x")
    assert "Armada is a campaign" in hands.screen
    hands.type("o")
    assert "left out" in hands.cursor
    hands.type("<escape>")
    assert hands.cursor.split()[:4] == ["▶", "Anna", "3", "2"]
    hands.type("g<down>o<escape>")
    assert hands.cursor.split()[:4] == ["▶", "Anna", "4", "3"]


def test_a_result_is_entered_corrected_and_removed(campaigns):
    hands = Hands()
    hands.type("Pa[b]Go<enter>14 March 2020<enter>Anna<enter>Black<enter>6.5<enter>")
    hands.type("Ben<enter><enter><enter><enter>Zed<enter>")
    assert Listings(campaigns).plays() == []
    hands.type("<backspace><backspace><backspace>black<enter>")
    assert hands.cursor.split()[:4] == ["▶", "Anna", "1", "1"]
    hands.type("g")
    assert "R1 · [b]Go" in hands.cursor
    hands.type("e<up>, Ben<enter>")
    assert "Won by Anna and Ben · Anna (Black, 6.5), Ben" in hands.screen
    hands.type("xy")
    assert Listings(campaigns).plays() == []


def test_tracks_by_turn_are_exported_from_the_list(club):
    Hands().type("et<enter>")
    (written,) = Path.cwd().glob("*-tracks.csv")
    assert written.read_text(encoding="utf-8-sig").startswith('"Turn","When","Faction"')


def test_a_result_shows_the_names_that_first_letters_are_taken_for(campaigns, start):
    start("conquest", people={"red": "Dee"})
    hands = Hands()
    hands.type("Pafried<enter><enter>De<enter>rus<enter><enter>+De<enter>")
    for reading in ("→ Friedrich", "→ Dee", "→ Russia"):
        assert reading in hands.screen
    hands.type("<enter><enter><enter>De<enter>")
    play = Listings(campaigns).plays()[-1]
    assert (play.game, play.company, play.verdict) == ("Friedrich", "Dee (Russia), De", "Won by De")
