"""What Conquest's reminders, forecasts and forms tell a new player."""

import pytest

from tests.support.driving import Hands
from tracker.views import now, summary

GAME = "conquest"


def notes(game):
    return " ".join(summary.notes(game.table))


def test_a_province_that_scores_nothing_is_named_until_it_is_given_0(start):
    game = start(GAME, "place by=red province=numidia,syria", players=2)
    assert "VP of Numidia and Syria from the board, or 0 for none" in notes(game)
    hands = Hands(game.campaign)
    hands.type("Y")
    assert "Type 0 if it scores nothing" in hands.screen
    hands.type("0<enter><enter>")
    assert "VP of Syria from" in notes(game)
    game.do("next turn")
    assert not game.table.is_owed("province-numidia")
    assert game.table.owed()["province-syria"].text == "Enter the VP of Syria"
    game.do("province name=syria vp=0", "blue tokens syria +2", "next turn")
    assert "Copy" not in notes(game)
    assert not game.table.owed_keys("province-")
    assert game["red", "vp"] == 0


def test_enter_does_not_save_a_won_vote_without_its_senators(start):
    game = start(GAME, "goto 1 round-1", players=2)
    before = game.campaign.length
    hands = Hands(game.campaign)
    hands.type("wblue<enter><enter><enter>")
    assert game.campaign.length == before
    for shown in ("Called by", "needs an answer: Senators played", "Subject (optional)"):
        assert shown in hands.screen
    hands.type("0<enter>")
    assert game.campaign.length == before + 1


def test_a_card_says_what_is_optional(start):
    hands = Hands(start(GAME, "goto 1 round-1").campaign)
    hands.type("p")
    assert "Kind (optional)" in hands.screen
    assert "Name (optional)" in hands.screen


def test_the_chaos_forecast_says_that_it_counts_cities(start):
    game = start(GAME, "red vp =20", "blue vp =20", "red chaos =6", "blue chaos =4", players=2)
    game.do("city by=red province=italia cost=0")
    assert "After cities, Blue loses 10 VP. Red loses 5 VP" in notes(game)


def test_a_correction_lists_no_forecast(start):
    game = start(GAME, "red vp =20", "blue vp =20", "blue chaos =4", "goto 1 round-1", players=2)
    number = game.do("special-tax talents=25").id
    plan = game.campaign.plan(game.campaign.parse(f"revise {number} special-tax talents=15"))
    said = " ".join(plan.entry.working)
    assert "Red loses 2 chaos" in said
    assert "As it stands" not in said


def test_a_forms_preview_lists_no_forecast(start):
    hands = Hands(start(GAME, "goto 1 round-1").campaign)
    hands.type("x10")
    assert "Red chaos 0 → 2" in hands.screen
    assert "penalty" not in hands.screen


def test_the_auction_is_ticked_only_when_everyone_is_placed(start):
    game = start(GAME, "goto 1 auction", "auction by=red bid=0 first=red second=blue", players=4)
    assert "winning bid" in Hands(game.campaign).screen
    assert "winning bid ✓" not in Hands(game.campaign).screen
    assert "Record this season's play order" in now.next_move(game.table).does
    game.do("auction by=red bid=0 first=green second=yellow")
    assert "play order ✓" in Hands(game.campaign).screen


def test_the_help_tells_one_province_from_all(start):
    hands = Hands(start(GAME).campaign, (140, 60))
    hands.type("?")
    assert hands.screen.count("Provinces' VP: just one") == 1


@pytest.mark.parametrize(
    ("commands", "said"),
    [
        ([], "Red, with 20 VP"),
        (["red tokens asia +1"], "Red, 35 VP if season 1 ended now"),
        (["red chaos =1"], "Red, 10 VP if season 1 ended now"),
        (["blue vp =5", "blue tokens asia +1"], "Red and Blue, 20 VP if season 1 ended now"),
    ],
)
def test_the_leaders_figure_says_what_it_is(start, commands, said):
    game = start(GAME, "province name=asia vp=15", "red vp =20", *commands, players=2)
    assert game.table.rules.leader(game.table) == said
