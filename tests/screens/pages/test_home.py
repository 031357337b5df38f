"""The home screen at every size, and the game's panels."""

import pytest

from tests.support.driving import Hands
from tests.support.games import WITH_PYTHON
from tracker.campaigns.collection import Campaigns
from tracker.catalog import opening

NO_KEY = "<f12>"  # it does nothing but put the greeting away


def demo(game, size=(80, 24)):
    hands = Hands(Campaigns.demo(game), size)
    hands.type(NO_KEY)
    return hands


@pytest.mark.parametrize("game", WITH_PYTHON)
def test_the_home_screen(game, snapshot):
    hands = demo(game)
    assert hands.cursor.startswith("[")
    snapshot(hands, f"home-{game}")


@pytest.mark.parametrize("game", opening.game_ids())
@pytest.mark.parametrize("size", [(40, 12), (46, 19), (72, 22)], ids=str)
def test_the_cursor_and_its_name_are_in_view_on_every_track(start, game, size):
    played = start(game)
    hands = Hands(played.campaign, size)
    for cell in (cell for row in hands.app.front.grid() for cell in row if cell):
        hands.call(lambda cell=cell: setattr(hands.app.front, "cell", cell))
        hands.type(NO_KEY)
        x, y = hands.call(lambda: hands.app.cursor_position)
        row = hands.screen.splitlines()[y]
        assert row[x] == "["
        assert "]" in row[x:]
        assert cell[0] == "table" or played.table.name(cell[0]) in row[:x]


def test_a_phone_never_cuts_the_seat_or_the_save_state(campaigns):
    campaign = campaigns.create("maria", "A long evening at the club, second table", seed=1)
    campaign.sit("austria")
    title = Hands(campaign, (40, 12)).screen.splitlines()[0]
    assert title.startswith(" [Maria Theresa] A long")
    assert title.endswith(" saved ")


@pytest.mark.parametrize("game", opening.game_ids())
def test_every_step_says_what_to_press_and_is_whole_at_80x24(start, game):
    played = start(game)
    hands = Hands(played.campaign)
    first = played.table.turn
    for _ in range(150):
        lines = hands.screen.splitlines()
        top = next(at for at, line in enumerate(lines) if "Now: " in line)
        bottom = next(at for at in range(top, 24) if lines[at].startswith("╰"))
        assert "…" not in "".join(lines[top : bottom + 1])
        shown = "".join(lines[top:bottom])
        assert "│ space " in shown or "must play a card" in shown
        hands.type(" ")
        if played.table.turn > first:
            return
    pytest.fail("the turn never ended")


def test_a_seat_sees_its_own_secrets_first_and_nobody_elses(start, seat):
    start("maria", "austria karl =7", "prussia friedrich =8")
    hands = seat("austria")
    hands.resize(140, 40)
    assert "Karl 7" in hands.screen
    assert "Friedrich 8" not in hands.screen


def test_a_phone_shows_its_own_army_sheet_on_top_and_names_its_winter_points(start, seat):
    start("maria", "austria karl =7", "prussia friedrich =8")
    hands = seat("austria")
    hands.resize(50, 35)
    assert "Karl 7" in "".join(hands.screen.splitlines()[:4])
    assert "Friedrich 8" not in hands.screen
    hands.resize(50, 60)
    assert "Winter points 0" in hands.screen


def test_the_last_entry_is_shown_whole(start):
    words = "the Danube was crossed at dawn " * 4 + "and so to bed"
    hands = Hands(start("maria", f"note {words}").campaign)
    hands.type(NO_KEY)
    assert "and so to bed" in hands.screen


def test_tab_turns_through_the_panels_and_comes_home(snapshot):
    hands = demo("conquistador", (46, 19))
    hands.type("<tab>")
    snapshot(hands, "overview")
    seen = ""
    for _ in range(12):
        seen += hands.screen
        hands.type("<tab>")
        if "At a glance" not in hands.screen:
            break
    for name in ("In force", "Statement", "Areas", "Leaders", "Treasury"):
        assert name in seen
    assert hands.is_home
