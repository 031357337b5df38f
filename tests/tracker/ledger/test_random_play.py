"""Whatever is played, undo restores the state exactly and a reload equals the live campaign."""

import random

import pytest

from data import loader
from tests.support.driving import Hands
from tests.support.randomplay import random_command
from tracker.catalog import opening
from tracker.errors import Refusal

SETUPS = [
    (game, scenario.id, players)
    for game in opening.game_ids()
    for scenario in loader.built_in(game).scenarios
    for players in sorted({min(scenario.players), max(scenario.players)})
]
SETUPS += [("ember-crown", None, 3), ("seven-rivers", None, 3), ("frost-ridge", None, 2)]
SETUPS += [("two-crowns", "long", 2), ("two-crowns", "long", 3), ("two-crowns", "late", 3)]
SETUPS += [("generals", None, 3)]
SETUPS += [("cold-war", None, 2)]


@pytest.mark.parametrize(("game", "scenario", "players"), SETUPS)
def test_undo_redo_and_reload(start, campaigns, templates, with_generals, game, scenario, players):
    campaign = start(game, scenario=scenario, players=players).campaign
    rng = random.Random(f"{game} {scenario} {players}")
    hands = Hands(campaign)
    states = [dict(campaign.ledger.state)]
    for _ in range(250):
        command = random_command(campaign.view, rng)
        try:
            campaign.do(command)
        except Refusal as refusal:
            assert str(refusal)
            assert campaign.ledger.state == states[-1], command
            continue
        states.append(dict(campaign.ledger.state))
        hands.call(hands.app.redraw)
        assert len(hands.strips) == 24
        if campaign.view.finished or rng.random() < 0.1:
            back = rng.randint(1, min(3, len(states) - 1))
            campaign.do(f"undo {back}")
            assert campaign.ledger.state == states[-1 - back], command
            if rng.random() < 0.5:
                campaign.do(f"redo {back}")
                assert campaign.ledger.state == states[-1], command
            else:
                del states[-back:]
    assert len(states) > 30
    reloaded = campaigns.open(campaign.name)
    assert reloaded.ledger.state == campaign.ledger.state
    assert len(reloaded.ledger.in_force()) == len(states) - 1
    reloaded.do(f"undo {len(states) - 1}")
    assert reloaded.ledger.state == states[0]
