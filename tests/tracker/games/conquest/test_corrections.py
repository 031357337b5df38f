"""What Conquest keeps, after a correction or in a replay."""

import pytest

from tests.support.asking import call_of, opening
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
    assert game.table.rules.leader(game.table) == "Blue, 5 VP if season 1 ended now"


@pytest.mark.parametrize(("values", "warns"), [("10,5", False), ("10", False), ("15,5", True)])
def test_completing_a_provinces_values_corrects_nothing(start, values, warns):
    game = start(GAME, "place by=red province=narbonensis")  # its first place is known to be 10
    assert bool(game.do(f"province name=narbonensis vp={values}").warnings) == warns


def preview(game, command):
    return " ".join(game.campaign.plan(game.campaign.parse(command)).entry.working)


def test_a_corrected_recruit_says_which_pieces_change(start):
    game = start(GAME, "next to round-1", "recruit units=infantry:2")
    said = preview(game, "revise 2 recruit units=cavalry:1")
    assert "Red adds 1 cavalry to the board" in said
    assert "Red takes 2 infantry off the board" in said


def test_a_corrected_battle_gives_an_ally_its_own_pieces_back(start):
    battle = (
        "land by=red against=blue attacker=infantry:1 defender=infantry:3 allies=green "
        "with-green=cavalry:2 attacker-hits=0 retreat=red"
    )
    game = start(GAME, "order players=red,blue,green", f"{battle} defender-hits=2", players=3)
    said = preview(game, f"revise 2 {battle} defender-hits=1")
    assert "Green puts 1 cavalry back on the board" in said
    assert "Red puts" not in said


def test_italias_senator_given_late_is_there_for_the_votes_in_between(start):
    game = start(GAME, "next to round-1", "blue senators =0", "vote winner=red senators=1")
    game.do("next turn", "vote by=blue winner=blue senators=1 italia=red", "senator to=blue")
    assert (game["blue", "senators"], game.shown["owed"].get("senator-1")) == (0, None)


def test_a_play_order_given_late_counts_from_then(start):
    game = start(GAME, "next to round-2", players=3)
    assert game.do("order players=green,blue,red").kind == "do"
