"""Corrections of one entry alone, charts and endings."""

import random

import pytest

from tests.support.driving import Hands
from tests.support.randomplay import random_command
from tracker.catalog import opening
from tracker.errors import Refusal
from tracker.views import history


def test_voiding_keeps_later_entries_and_can_be_undone(start):
    game = start(
        "conquest", "goto 1 round-1", "recruit units=galley:1", "special-tax talents=25", "move"
    )
    Hands(game.campaign).type("l<up><up>xoy")
    assert (game["red", "talents"], game["red", "chaos"], game.table.go) == (105, 5, 3)
    assert game.shown["entries"] == 3
    game.do("undo")
    assert (game["red", "talents"], game.shown["entries"]) == (90, 4)


def test_amending_replays_on_the_table_as_it_stood(start):
    game = start(
        "conquistador",
        "buy units=carrack:2",
        "buy units=caravel:1",
        "england treasury +5",
        "goto 2",
    )
    Hands(game.campaign).type("l<home>e<backspace>3<enter>o<enter>")
    assert (game["england", "treasury"], game["england", "carrack"], game["england", "score"]) == (
        271,
        3,
        557,
    )
    assert game.table.state["books/england/1"] == {"purchases": -24, "by hand": 5}


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("void 9", "no entry 9"),
        ("void 3", "has been undone"),
        ("void 4", "itself"),
        ("amend 1 undo", "can replace an entry"),
    ],
)
def test_a_correction_that_cannot_be_is_refused(start, command, message):
    game = start("conquest", "red talents +5", "red talents -85", "note x", "undo")
    with pytest.raises(Refusal, match=message):
        game.do(command)


@pytest.mark.parametrize("game_id", opening.game_ids())
def test_any_void_leaves_a_campaign_that_draws_and_reloads(start, campaigns, game_id):
    campaign, rng = start(game_id).campaign, random.Random(game_id)
    hands, voided = Hands(campaign), 0
    for _ in range(90):
        void = rng.random() < 0.2
        try:
            campaign.do(
                f"void {rng.randint(1, campaign.ledger.length + 1)}"
                if void
                else random_command(campaign.view, rng)
            )
        except Refusal:
            continue
        voided += void
        assert "fault" not in hands.screen.replace("default", "")
    assert voided > 5
    assert campaigns.open("game 1").ledger.state == campaign.ledger.state


def test_a_chart_follows_the_entries_that_stand(start):
    game = start(
        "conquest", "red vp +10", "red vp +90", "undo", "next turn", "red vp -4", players=2
    )
    chart = history.chart(game.campaign, "vp")
    assert (chart.lines["red"], chart.turns) == ([(0, 0), (1, 10), (3, 6)], [(0, 1), (2, 2)])
    hands = Hands(game.campaign)
    hands.type("<right>c")
    assert all(text in hands.screen for text in ("10 ┤", "R Red 6", "Season"))


def test_a_chart_leaves_out_others_secrets(start):
    game = start("maria", "prussia friedrich =7")
    assert history.chart(game.campaign, "friedrich").lines == {}
    game.campaign.sit("prussia")
    assert history.chart(game.campaign, "friedrich").lines["prussia"][-1] == (1, 7)


def test_luck_is_dice_against_their_average(start):
    fight = "field by=spain against=france attacker=9 defender=2 attacker-hits=6 defender-rolls=123"
    game = start("virgin-queen", fight, fight, "undo")
    assert history.luck_rows(game.campaign) == [
        ("Spain", 9, "6 hits", "3.0", "+3.0", "very high"),  # the variance is 9 x 2/9
        ("France", 3, "0 hits", "1.0", "-1.0", "low"),
    ]


def test_resuming_gives_a_recap_that_costs_no_key(start):
    game = start("conquistador", "next to planning", "note lunch")
    hands = Hands(game.campaign)
    assert all(
        x in hands.screen for x in ("Council: Planning", "Note: lunch", "To do (o): Turn 1's taxes")
    )
    hands.type(" ")
    assert ("Welcome back" in hands.screen, game.table.step.stage) == (False, "naval")


def test_the_result_comes_up_and_wins_are_counted(start):
    for winner in ("austria", "austria", "france"):
        game = start("maria", people={"austria": "Host", "france": "Guest"})
        hands = Hands(game.campaign)
        hands.type(f":end winner={winner}<enter>")
    assert "France (Guest) wins" in hands.screen
    assert "by player · Host: 2 · Guest: 1" in Hands().screen
    hands.type("u")
    assert "t all tracks" in hands.screen
    assert "by faction · Austria in Maria: 2  " in Hands().screen
