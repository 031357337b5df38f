import re

import pytest

from screens.shell.keys import letters_for
from tests.support.driving import Hands
from tracker.campaigns.collection import Campaigns
from tracker.catalog import opening


def row(hands, name):
    return next(line for line in hands.screen.splitlines() if f"│ {name}" in line)


def test_a_total_shows_its_breakdown_and_its_latest_changes(start, snapshot):
    game = start("maria", "france pool -2")
    hands = Hands(game.campaign)
    hands.type("tgfp-")
    assert game["france", "pool"] == 11 - 2 - 1
    assert "8 = 11 markers - 3 on fortresses" in hands.screen
    snapshot(hands, "tracks")
    hands.type("<enter>")
    assert re.findall(r"(\d+) → (\d+)", hands.screen) == [("9", "8"), ("11", "9")]
    hands.type("<escape>u<enter>")
    assert re.findall(r"(\d+) → (\d+)", hands.screen) == [("11", "9")]


def test_the_books_are_three_keys_away(snapshot):
    hands = Hands(Campaigns.demo("conquistador"))
    assert hands.type("ttb") == 3
    assert "[Books]" in hands.screen
    snapshot(hands, "tracks-report")


@pytest.mark.parametrize("game", opening.game_ids())
def test_every_sheet_is_reached_by_its_letter_and_by_tab(game):
    hands = Hands(Campaigns.demo(game), (46, 19))
    hands.type("t")
    sheets = hands.app.screen.sheets()
    for name in [*sheets[1:], sheets[0]]:
        hands.type("<tab>")
        assert f"[{name}]" in hands.screen
    letters = letters_for({name: name for name in sheets})
    assert list(letters.values()) == sheets
    for letter, name in letters.items():
        hands.type(f"<escape>tt{letter}")
        assert f"[{name}]" in hands.screen


@pytest.mark.parametrize("game", opening.game_ids())
def test_names_are_whole_and_the_cursor_in_view_on_a_phone(game):
    campaign = Campaigns.demo(game)
    hands = Hands(campaign, (40, 12))
    hands.type("t")
    for key in ["<right>"] * 5 + ["<down>"] * 15 + ["<left>"] * 5 + ["<tab>", "<down>"]:
        hands.type(key)
        faction, track = hands.app.screen.cell
        lines = hands.screen.splitlines()
        assert campaign.view.name(faction) in lines[2]
        assert hands.cursor.startswith("[")
        assert dict(hands.app.screen.rows())[track] in lines[hands.app.cursor_position.y]


def test_peeking_shows_one_players_secrets_until_home(start):
    game = start("maria", "prussia friedrich =7", "austria karl =6", "goto 1 prussia")
    hands = Hands(game.campaign)
    hands.type("t<tab>")
    assert "••" in row(hands, "Friedrich")
    hands.type("vy")
    assert "7" in row(hands, "Friedrich")
    hands.type("<down>" * 9)
    assert "••" in row(hands, "Karl")
    hands.type("<escape>t<tab>")
    assert "••" in row(hands, "Friedrich")


def test_a_secrets_changes_and_chart_are_for_its_own_seat(start, seat):
    start("maria", "austria karl =6", "austria karl =7")
    for faction, may_see in (("austria", True), ("prussia", False), (None, False)):
        hands = seat(faction)
        hands.resize(140, 40)
        hands.type("tgak")
        assert hands.app.screen.cell == ("austria", "karl")
        assert ("6 → 7" in hands.screen) == may_see
        assert ("This track is a secret" in hands.screen) != may_see


def test_a_report_takes_no_change_and_may_go_while_it_is_shown(start):
    game = start("maria", "private by=france text=Attack")
    hands = Hands(game.campaign)
    hands.type("tgfpvy<shift+tab>5+-=")
    assert "Attack" in hands.screen
    assert game.campaign.ledger.done == [1]
    hands.type("v")
    assert "[Tracks]" in hands.screen


def test_go_to_tells_tracks_of_one_name_apart():
    hands = Hands(Campaigns.demo("conquistador"))
    hands.type("ge")
    for name in ("Soldiers", "Colonists", "Buccaneers"):
        assert f"{name} (Units)" in hands.screen
        assert f"{name} (areas)" in hands.screen
