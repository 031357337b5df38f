"""A happening counts once, by any route, and a change by hand always counts."""

import pytest

from tracker.errors import Refusal
from tracker.games.virgin_queen import state

GAME = "virgin-queen"
ACTION = "next to action"
VOYAGE = "award by=england for=circumnavigation"


@pytest.mark.parametrize(
    ("before", "first", "repeat"),
    [
        ("next to virgin-queen", "virgin-queen", "virgin-queen"),  # RB 21.2
        ("next to virgin-queen", "virgin-queen", "award by=england for=virgin-queen"),
        ("next to victory", "award by=france for=paris", "awards paris=france"),  # RB 25.3
        ("next to victory", "awards paris=france", "awards paris=spain"),
        ("next to victory", "awards central-europe=yes", "award by=holy-roman for=central-europe"),
        (VOYAGE, VOYAGE, "award by=france for=circumnavigation"),  # RB 16.6
        (ACTION, "award by=ottoman for=cyprus", "award by=ottoman for=cyprus"),
        (ACTION, "suez rolls=6", "award by=ottoman for=suez"),
        (
            "foreign-war by=ottoman enemy=5",
            "foreign-victory by=ottoman",
            "award by=ottoman for=foreign-war",
        ),
        (ACTION, "colony by=england result=virginia-dare", "award by=england for=virginia-dare"),
        ("mary is=captured", "mary is=executed", "award by=england for=mary"),
        ("mary is=captured", "mary is=executed", "mary is=executed"),
        ("mary is=captured", "award by=england for=mary", "mary is=executed"),
        (ACTION, "award by=england for=virginia-dare", "colony by=england result=virginia-dare"),
        (ACTION, "rebellion cp=2 in=france", "war by=protestant against=france"),
        (ACTION, "peace by=england with=france", "peace by=france with=england"),
        (ACTION, "minor-war by=ottoman minor=venice", "minor-war by=ottoman minor=venice"),
        (ACTION, "league keys=3", "league keys=0"),
        (ACTION, "science bonus=ravelin by=spain", "science bonus=ravelin by=spain"),
        (ACTION, "ruler name=henry", "death who=charles"),
        ("next to marriage.ageing", "age", "age"),
        ("betroth groom=philip bride=valois", "festivities", "festivities"),
    ],
)
def test_a_repeat_is_refused_and_names_the_first_entry(start, before, first, repeat):
    game = start(GAME, before, first)
    with pytest.raises(Refusal, match=r"entry 2\b"):
        game.do(repeat)


def test_a_war_of_the_set_up_has_no_entry_to_name(start):
    with pytest.raises(Refusal, match=r"is already on record\.$"):
        start(GAME).do("war by=spain against=ottoman")


def test_the_awards_score_again_in_the_next_turn(start):
    turn = "next to virgin-queen", "virgin-queen", "next to victory", "awards paris=france"
    game = start(GAME, *turn, "next turn", *turn)
    assert (game["england", "vp"], game["france", "vp"]) == (6 + 2, 9 + 2)


def test_the_virgin_queen_is_not_owed_once_it_is_awarded(start):
    game = start(GAME, "next to virgin-queen", "award by=england for=virgin-queen", "next")
    assert "virgin-queen" not in [item.procedure for item in game.table.owed().values()]


def test_an_award_that_is_taken_off_can_be_made_again(start):
    game = start(GAME, "next to victory", "awards paris=france", "award by=france for=paris vp=-1")
    game.do("award by=spain for=paris")
    assert (game["france", "vp"], game["spain", "vp"]) == (9, 17 + 1)


def test_the_second_circumnavigation_is_worth_1(start):
    assert start(GAME, ACTION, VOYAGE, VOYAGE)["england", "vp"] == 6 + 2 + 1  # RB 16.6


@pytest.mark.parametrize(
    ("rule", "power", "track", "change", "expected"),
    [
        ("minor-status minor=venice ally=france", "france", "keys", "+1", 8 + 1 + 1),
        ("suez rolls=6", "ottoman", "cards", "+1", 1),
        ("foreign-war by=ottoman enemy=3", "ottoman", "cards", "-1", -1),
    ],
)
def test_a_change_by_hand_counts_after_a_rule_has_made_the_same(
    start, rule, power, track, change, expected
):
    assert start(GAME, ACTION, rule, f"{power} {track} {change}")[power, track] == expected


def test_an_award_for_mary_executes_her(start):
    game = start(GAME, "mary is=captured", "award by=england for=mary")
    assert (state.MARY.get(game.table), game["england", "vp"]) == ("executed", 6 - 1)


def test_an_award_for_suez_builds_the_canal(start):
    game = start(GAME, "award by=ottoman for=suez")
    assert (state.SUEZ_BUILT.get(game.table), game["ottoman", "vp"]) == (True, 11 + 2)


def test_an_award_for_a_foreign_war_ends_it_and_the_battle_pays_no_more(start):
    game = start(GAME, ACTION, "foreign-war by=ottoman enemy=5", "award by=ottoman for=foreign-war")
    game.do("field attacker=8 defender=5 foreign=yes attacker-hits=5 defender-hits=0")
    assert (state.FOREIGN_WAR.all(game.table), game["ottoman", "vp"]) == ({}, 11 + 1)


def test_two_colonies_can_each_roll_virginia_dare(start):
    roll = "colony by=england result=virginia-dare"
    assert start(GAME, ACTION, roll, roll)["england", "vp"] == 6 + 2


def test_only_england_scores_the_virgin_queen(start):
    with pytest.raises(Refusal, match="only to England"):
        start(GAME).do("award by=spain for=virgin-queen")


@pytest.mark.parametrize(
    ("scenario", "before", "command"),
    [
        ("campaign", ["colonies by=england", "next turn"], "colony by=england rolls=34"),
        ("tournament", [], "league keys=0"),
    ],
)
def test_each_turn_that_skips_a_roll_leaves_its_own_to_do(start, scenario, before, command):
    game = start(GAME, ACTION, *before, "next turn", "next turn", scenario=scenario)
    for left in (2, 1):
        assert to_dos(game).count(command.split()[0]) == left
        game.do(command)
    assert command.split()[0] not in to_dos(game)


def to_dos(game):
    return [item.procedure for item in game.table.owed().values()]
