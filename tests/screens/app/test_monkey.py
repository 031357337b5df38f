"""Random keys and resizes find no fault. TRACKER_LONG=1 plays more and longer."""

import os
import random

import pytest

from tests.support.looking import check_drawn, check_split_arrow
from tests.support.monkey import Monkey
from tracker.catalog import opening

IS_LONG = bool(os.environ.get("TRACKER_LONG"))
STEPS = 600 if IS_LONG else 120
SEEDS = range(int(os.environ.get("TRACKER_SEEDS", 5)) if IS_LONG else 1)


@pytest.fixture(autouse=True)
def nothing_by_the_clock(monkeypatch):
    """So that a seed plays the same game each time."""
    monkeypatch.setattr("tracker.campaigns.campaign.REACTION", 0)


def run(monkey, after_each=lambda: None):
    hands = monkey.hands
    try:
        for _ in range(STEPS):
            monkey.act()
            if not hands.is_running:  # it has given the quit key to a letter
                return
            check_drawn(hands)
            after_each()
            if monkey.rng.random() < 0.05:
                check_split_arrow(hands)
    except Exception as fault:
        fault.add_note(f"On {hands.app.screen} at {hands.app.size}, after {monkey.done[-12:]}")
        raise


def check_files(hands, campaigns):
    """Each campaign opens, and the one in play is on disk as it is in memory."""
    states = {name: campaigns.open(name).ledger.state for name in campaigns.names()}
    playing = hands.app.play.campaign if hands.app.play else None
    if playing and playing.path.is_relative_to(campaigns.store.root):
        playing.refresh()
        assert states[playing.name] == playing.ledger.state


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("is_seated", [False, True], ids=["host", "seat"])
@pytest.mark.parametrize(
    "game", [*opening.game_ids(), "ember-crown", "seven-rivers", "frost-ridge"]
)
def test_in_a_campaign(under_way, campaigns, templates, game, is_seated, seed):
    rng = random.Random(f"{game} {is_seated} {seed}")
    factions = campaigns.demo(game).view.factions
    hands = under_way(game, seat=rng.choice(factions) if is_seated else None)
    campaign = hands.app.play.campaign

    def stay():
        if hands.app.play is None:
            assert not is_seated
            hands.call(lambda: hands.app.start_play(campaigns.open(campaigns.names()[0])))

    run(Monkey(hands, rng, campaigns.open(campaign.name)), stay)
    check_files(hands, campaigns)


@pytest.mark.parametrize("seed", SEEDS)
def test_on_the_campaign_list(under_way, campaigns, seed):
    rng = random.Random(seed)
    hands = under_way(rng.choice(opening.game_ids()))
    hands.call(hands.app.leave_play)

    def come_back():
        if hands.app.play and rng.random() < 0.5:
            hands.call(hands.app.leave_play)

    run(Monkey(hands, rng), come_back)
    check_files(hands, campaigns)
