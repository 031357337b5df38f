"""Points, impulses and the queues. Totals are the scenario book's, or worked from its tables."""

import pytest

from tracker.errors import Refusal
from tracker.views import summary

GAME = "virgin-queen"


def scores(game):
    return [game[power, "vp"] for power in game.table.factions]


@pytest.mark.parametrize(
    ("scenario", "expected"),
    [
        ("campaign", [11, 17, 6, 9, 8, 1]),
        ("tournament", [14, 15, 11, 10, 8, 10]),
        ("tutorial", [13, 0]),
    ],
)
def test_starting_totals(start, scenario, expected):
    assert scores(start(GAME, scenario=scenario)) == expected


def test_the_scenario_books_checkpoint(start):
    game = start(GAME, scenario="tournament")
    game.do(
        "spain unrest +2", "protestant spaces =41", "england bonus =4", "protestant dutch-keys +1"
    )
    assert scores(game) == [14, 11, 13, 10, 8, 15]
    assert game["spain", "keys"] == 10


def test_plays_break_the_run_of_passes(start):
    game = start(GAME, "goto 1 action", *["next"] * 5)
    assert game.shown["active"] == ["protestant"]
    game.do("play", *["next"] * 5)
    assert (game.table.step.id, game.shown["active"]) == ("action", ["protestant"])
    game.do("next")
    assert game.table.step.stage == "winter"


def test_a_barred_pass_warns_and_goes_through(start):
    game = start(GAME, "goto 1 action", "impulse to=france")
    assert "Home card" in game.do("next").warnings[0]
    game.do("impulse to=france", "home-card", "france hand =2", "impulse to=france")
    assert "holds 2 cards" in game.do("next").warnings[0]
    assert not game.do("impulse to=france", "play", "impulse to=france", "next").warnings


@pytest.mark.parametrize(
    ("players", "order"),
    [
        (5, "ottoman spain england france protestant"),
        (2, "ottoman spain england france protestant"),
    ],
)
def test_an_inactive_power_is_skipped(start, players, order):
    assert start(GAME, players=players).shown["order"] == order.split()


def test_an_activated_ally_pays_by_full_twos(start):
    game = start(GAME, "ottoman bonus +5", "next turn", players=4)
    assert game["england", "vp"] == 6 + 2
    game.do("ottoman bonus -4", "activate power=ottoman ally=none")  # 12, against a baseline of 15
    assert (game["england", "vp"], "ottoman" in game.shown["order"]) == (7, False)


def test_the_deal_uses_up_card_markers(start):
    game = start(
        GAME, "spain cards -1", "next stage", scenario="tournament", options={"hands": "yes"}
    )
    assert [game[p, "hand"] for p in ("ottoman", "spain", "england", "protestant")] == [5, 6, 4, 4]
    assert game["spain", "cards"] == 0


def test_a_missing_cell_is_asked_once_for_all_campaigns(start):
    game = start(GAME, "next stage", options={"hands": "yes"})
    assert "deal-france" in game.shown["owed"]
    game.do("key-cards by=france cards=5")
    assert (game["france", "hand"], "deal-france" in game.shown["owed"]) == (5, False)
    assert start(GAME, "next stage", options={"hands": "yes"})["france", "hand"] == 5


def test_wars_last_and_alliances_end(start):
    game = start(GAME, "alliance by=spain with=france", "next turn")
    assert summary.notes(game.table)[:2] == ["War: England – France", "War: Ottoman – Spain"]
    with pytest.raises(Refusal, match="already"):
        game.do("war by=spain against=ottoman")


@pytest.mark.parametrize(
    ("terms", "cost"), [("", 5), ("mary=captured", 3), ("excommunicated=yes mary=executed", 1)]
)
def test_the_cost_of_war_with_england(start, terms, cost):
    assert start(GAME).do(f"war by=spain against=england {terms}").outcome == {"cost": cost}


def test_a_betrothal_comes_up_and_is_owed_if_skipped(start):
    game = start(GAME, "betroth by=spain with=france ratings=3,2 festivities=yes", "next turn")
    assert {"preference", "wedding-1", "queen-1", "awards-1"} == set(game.shown["owed"])
    game.do("wedding rolls=34 valois=1", "virgin-queen", "awards central-europe=yes")  # 14
    assert scores(game) == [11, 18, 7, 12, 9, 1]
    assert (game["spain", "cards"], game["france", "cards"]) == (1, 1)
    assert set(game.shown["owed"]) == {"preference"}


def test_a_match_within_one_power_uses_the_higher_rating(start):
    entry = start(GAME).do("wedding by=spain with=spain ratings=4,3 rolls=22")
    assert entry.outcome["result"] == "-1 card"


def test_patronage_goes_by_rating_and_takes_the_best_marker_left(start):
    game = start(GAME, "sponsor by=spain kind=painter rating=2 cp=4")
    game.do("sponsor by=england kind=scientist rating=3 cp=2 observatory=yes")
    game.do("sponsor by=france kind=writer rating=3 cp=3", "next to patronage.artists")
    assert game.do("patronage rolls=66").text == "France's writer earns 3 VP"
    assert game.do("patronage rolls=66").outcome["vp"] == 2  # painters have no 3 VP marker
    outcome = game.do("next", "patronage rolls=44 take=bonus").outcome
    assert (outcome["vp"], outcome["bonus"]) == (1, True)


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("assassination cp=4 target=leader rating=1 attacker-hits=3 defender-hits=1", "kill"),
        ("assassination cp=4 target=elizabeth attacker-hits=2 defender-hits=0", "discard"),
        ("assassination cp=2 target=leader attacker-hits=0 defender-hits=1", "backfires"),
        ("catholic-rebellion cp=3 attacker-hits=3 defender-hits=0", "rebellion"),
        ("catholic-rebellion cp=3 attacker-hits=0 defender-hits=2", "card-lost"),
        ("interception rating=2 rolls=34", "succeeds"),
        ("league keys=2 spaces=7 die=5", "forms"),
        ("league keys=2 spaces=5", "no league"),
    ],
)
def test_other_rolls(start, line, result):
    assert start(GAME).do(line).outcome["result"] == result


def test_conversion_and_minor_powers(start):
    game = start(
        GAME, "influence by=spain minor=venice points=2", "influence by=france minor=venice"
    )
    outcome = game.do("conversion rolls=14566 calm=yes spaces=2").outcome
    assert (outcome, game["spain", "vp"]) == ({"major": 1, "minor": 3, "unrest": 0}, 16)
    with pytest.raises(Refusal, match="4"):  # every power with a marker rolls: RB 24.6
        game.do("minor-status minor=venice rolls=34")
    entry = game.do("minor-status minor=venice among=spain,france rolls=34")
    assert entry.outcome == {"ally": "spain"}


def test_the_preference_is_in_no_total_until_revealed(start, cli):
    game = start(GAME, "preference choice=catholic", "next turn")
    assert game["holy-roman", "vp"] == 8
    for command in ("show", "log"):
        assert "catholic" not in cli(f"{command} 'game 1' --json").out
    game.do("reveal")
    assert (game["holy-roman", "vp"], game.shown["tracks"]["holy-roman"]["preference"]) == (
        13,
        "catholic",
    )
    game.do("undo")
    assert game.shown["tracks"]["holy-roman"]["preference"] is None


def test_a_near_win_is_flagged(start):
    game = start(GAME, "england keys +2", "protestant spaces =46")
    notes = " ".join(summary.notes(game.table))
    assert "England is 1 key short" in notes
    assert "50 ends the game" in notes


def test_late_awards_count_in_their_own_turn(start):
    game = start(GAME, "goto 5 victory", "ottoman bonus +1", "next turn", scenario="tournament")
    game.do(
        "awards paris=spain", "ottoman bonus +1", "next turn"
    )  # 16 each; before that, 15 and 16
    assert game.shown["winner"] == ["spain"]
    game.do("ottoman bonus +1")
    assert game.shown["winner"] == ["ottoman"]


def test_an_impulses_advice_counts_the_passes(start):
    game = start(GAME, "goto 1 action", "next", "next")
    assert summary.advice(game.table) == ["2 passes in a row. The phase ends at 6."]


def test_only_a_power_that_can_win_leads(start):
    table = start(GAME, "ottoman vp =20", "france vp =17", players=4).table
    assert table.rules.leaders(table) == ["spain", "france"]
    assert table.rules.leader(table) == "Spain and France, with 17 of 25 VP"


def test_ten_or_more_in_a_queue_keep_their_order(start):
    game = start(GAME, *(f"betroth by=spain with=france ratings=1,1 names={n}" for n in range(10)))
    assert game.do("wedding rolls=55", "wedding rolls=55").text.startswith("1 wed: +1 card")


def test_the_tutorials_winter_opens_with_the_moriscos(start):
    game = start(GAME, "next to winter", scenario="tutorial", players=2)
    assert "Morisco" in " ".join(summary.advice(game.table))
