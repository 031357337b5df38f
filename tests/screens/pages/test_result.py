import pytest

from tests.support.driving import Hands
from tracker.campaigns.collection import Campaigns
from tracker.catalog import opening
from tracker.views import summary


def front(hands):
    return hands.app.screen.name_in_words


def test_it_comes_up_at_the_end_and_goes_with_an_undo(start, snapshot):
    game = start("conquest", "red vp +15", "blue vp +40", "red vp +10")
    hands = Hands(game.campaign)
    hands.type(":end<enter>")
    assert game.shown["winner"] == ["blue"]
    assert "★ Winner  Blue" in hands.screen
    assert "VP, as each season ended" in hands.screen
    hands.type("<up>")
    snapshot(hands, "result")
    hands.type("u")
    assert (front(hands), game.shown["finished"]) == ("Home", False)


@pytest.mark.parametrize(("keys", "closing"), [("", ""), ("?", "?"), ("nso", "<escape>")])
def test_it_goes_when_another_terminal_undoes_the_ending(start, seat, keys, closing):
    game = start("maria", "end winner=austria")
    hands = seat()
    assert front(hands) == "Result"
    hands.type(keys)
    game.do("undo")
    hands.poll()
    assert "fault" not in hands.screen
    hands.type(closing)
    assert front(hands) == "Home"


@pytest.mark.parametrize("game", opening.game_ids())
def test_every_game_names_its_winner_and_all_its_factions(game):
    campaign = Campaigns.demo(game)
    campaign.do("end")
    screen = Hands(campaign, (140, 40)).screen
    assert summary.verdict(campaign.view)[:60] in screen
    assert all(campaign.view.name(faction) in screen for faction in campaign.view.factions)


def test_it_gives_the_score_as_each_turn_ended(start):
    game = start("conquest", "red vp +5", "goto 2", "red vp +7", "blue vp +1", "goto 3", "end")
    lines = Hands(game.campaign, (140, 40)).screen.splitlines()
    at = next(n for n, line in enumerate(lines) if "VP, season by season" in line)
    rows = [line.split()[1:4] for line in lines[at + 1 : at + 4]]
    assert rows == [["Season", "Red", "Blue"], ["1", "5", "0"], ["2", "12", "1"]]


@pytest.mark.parametrize("keys", ["", "S"])
@pytest.mark.parametrize(
    ("game", "kept", "left_out"),
    [
        ("conquest", "Talents", ["Tax", "Province VP", "penalty"]),
        ("conquistador", "Treasury", ["Upkeep"]),
    ],
)
def test_a_finished_game_shows_nothing_of_the_turn_to_come(game, kept, left_out, keys):
    campaign = Campaigns.demo(game)
    campaign.do("end")
    hands = Hands(campaign, (80, 24))
    hands.type(keys)
    standings = "\n".join(hands.screen.splitlines()[:12])
    assert kept in standings
    assert not [name for name in left_out if name in standings]
