"""What Conquest keeps, after a correction or in a replay."""

import random

import pytest

from tests.support.asking import call_of, opening
from tests.support.randomplay import random_command
from tracker.errors import Refusal
from tracker.games.conquest.state import UNSCORED
from tracker.rules.general import procedures
from tracker.state.replay import Replay

GAME = "conquest"


def test_a_replay_drops_the_rounds_after_the_battle_ends():
    table = opening(GAME).scratch()
    table.replay = Replay()
    line = "land attacker=3 defender=1 attacker-rolls=ibbb/iii defender-rolls=bbb/iii"
    call_of(GAME, line).run(table)
    outcome = table.narration.outcome
    assert (outcome["winner"], outcome["rounds"]) == ("attacker", 1)
    assert outcome["attacker_left"] == {"infantry": 3}


def test_a_card_that_a_void_brings_back_is_cleaned_up_with_the_rest(start):
    game = start(
        GAME,
        "card by=red cost=0 kind=diplomacy",
        "use card=1 fate=discarded",
        "card by=blue cost=0 kind=multi-use",
        "use card=1",
        "void 2",
    )
    game.do("next turn")
    rows = game.table.rules.reports(game.table)[1].rows
    assert rows == [("1", "Blue", "", "multi-use", "")]


def test_tokens_below_zero_score_nothing_late(start):
    table = start(GAME, "place by=red province=asia", "next turn", "next turn", players=2).table
    UNSCORED.set(table, "asia", 1, to={"blue": -1})
    procedures(table)["province"].run(table, {"name": "asia", "vp": "10"})
    assert (table.count("red", "vp"), table.count("blue", "vp")) == (10, 0)


def test_the_leader_is_whoever_the_seasons_end_would_put_first(start):
    game = start(
        GAME, "red vp =12", "red chaos =1", "province name=asia vp=5", "blue tokens asia +1"
    )
    assert game.table.rules.leaders(game.table) == ["blue"]
    assert game.table.rules.leader(game.table) == "Blue, heading for 5"


@pytest.mark.parametrize("players", [2, 5])
def test_everything_can_be_read_after_random_corrections(start, players):
    campaign = start(GAME, players=players).campaign
    rng = random.Random(players)
    corrections = 0
    for _ in range(200):
        command = random_command(campaign.view, rng)
        is_correction = campaign.ledger.length > 0 and rng.random() < 0.3
        if is_correction:
            number = rng.randint(1, campaign.ledger.length)
            command = rng.choice([f"void {number}", f"amend {number} {command}"])
        try:
            campaign.do(command)
        except Refusal:
            continue
        if is_correction:
            corrections += 1
        table = campaign.view
        table.rules.notes(table)
        table.rules.advice(table)
        table.rules.reports(table)
        assert table.rules.leader(table).startswith(table.few_names(table.rules.leaders(table)))
        for procedure in procedures(table).values():
            procedure.read(table, {})
    assert corrections > 10


@pytest.mark.parametrize(("values", "warns"), [("10,5", False), ("10", False), ("15,5", True)])
def test_completing_a_provinces_values_corrects_nothing(start, values, warns):
    game = start(GAME, "place by=red province=narbonensis")  # its first place is known to be 10
    assert bool(game.do(f"province name=narbonensis vp={values}").warnings) == warns
