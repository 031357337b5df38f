"""What is on offer at a step, what moving on would do, and the steps that it passes over."""

import pytest

from tracker import words
from tracker.views import now, summary


def offered(game):
    return [offer.procedure.id for offer in summary.offers(game.table)]


def impulse_of(start, power, turn=1):
    return start("virgin-queen", f"goto {turn} action", f"impulse to={power}")


def test_england_is_offered_its_own_actions(start):
    game = impulse_of(start, "england")
    battles = ["field", "assault", "naval", "piracy"]
    others = ["conversion", "influence", "sponsor", "response"]
    assert offered(game) == ["play", "home-card", *battles, *others]
    assert summary.offers(game.table)[6].label == "Suppress heresy"  # RB 18.3
    costs = game.table.rules.reminder(game.table)
    assert "galleon" in costs
    assert not any(word in costs for word in ("corsair", "cavalry", "galley"))  # RB 17


@pytest.mark.parametrize(
    ("procedure", "powers"),
    [
        ("conversion", ["spain", "england", "france", "protestant"]),  # RB 18.2 and 18.3
        ("rebellion", ["protestant"]),  # RB 18.4
        ("catholic-rebellion", ["spain"]),  # RB 19.4
    ],
)
def test_an_action_is_offered_only_to_the_powers_that_have_it(start, procedure, powers):
    game = start("virgin-queen", "goto 3 action")
    found = []
    for power in game.table.factions:
        game.do(f"impulse to={power}")
        if procedure in offered(game):
            found.append(power)
    assert found == powers


def test_what_a_power_has_used_up_is_no_longer_offered(start):
    game = impulse_of(start, "spain", turn=3)
    before = set(offered(game))
    game.do("spain home =0", "spain assassinations =1")
    assert before - set(offered(game)) == {"home-card", "assassination", "catholic-rebellion"}


def test_a_spare_key_keeps_its_meaning_from_power_to_power(start):
    keys = {}
    for power in ("protestant", "spain", "england"):
        for key, one in now.spare_keys(impulse_of(start, power, turn=3).table, "A").items():
            assert keys.setdefault(key, one.id) == one.id
    assert len(keys) == 4
    assert "A" not in keys


def test_hussars_are_mentioned_only_to_austrias_enemies(start):
    for stage, is_hindered in (("france", True), ("austria", False)):
        game = start("maria", f"goto 1 {stage}.supply")
        told = [game.table.step.remind, *now.advice(game.table), *offered(game)]
        assert ("hussar" in " ".join(told)) == is_hindered


def test_moving_on_says_what_it_leaves_to_do(start):
    move = now.next_move(start("conquistador").table)
    assert move.does == "Go on to Initiative, and put this on the to-do list: Turn 1's taxes"
    assert move.command == "next"


def test_steps_with_nothing_to_do_share_one_entry(start):
    game = start("virgin-queen", "goto 2 marriage.ageing")
    move = now.next_move(game.table)
    assert "Go on to Victory: Turn's awards (nothing to do in Artists and Scientists)" in move.does
    assert game.do(move.command).text.endswith("Nothing to do in Artists and Scientists")
    assert game.table.step.id == "victory.awards"
    game.do("undo", "next")
    assert game.table.step.id == "patronage.artists"


@pytest.mark.parametrize(
    ("happening", "reached"),
    [
        ("note nothing", "prussia.draw"),
        ("france pool =0", "france.victory"),
        ("france pool -1", "france.victory"),  # it may reduce its objectives: RB 19.2
    ],
)
def test_maria_stops_where_something_may_happen(start, happening, reached):
    game = start("maria", "goto 1 france.combat", happening, "next onward")
    assert game.table.step.id == reached


def test_a_marked_fortress_stops_play_once_and_is_then_a_to_do(start):
    game = start("maria", "goto 1 prussia.movement", "fortress land=silesia pending=yes")
    game.do("next", "next onward")
    assert game.table.step.id == "prussia.retro"
    game.do("next to austria.combat", "next onward")
    assert game.table.step.id == "politics"


def test_conquistador_passes_over_land_steps_only_at_a_table_that_counts_units(start):
    for units, reached in (([], "gold"), (["england caravel +1"], "movement")):
        game = start("conquistador", *units, "goto 1 naval.attrition", "next onward")
        assert game.table.step.id == f"land.{reached}"


def test_a_correction_keeps_where_play_went_and_leaves_a_to_do_for_the_step(start):
    game = start("virgin-queen", "goto 2 marriage.ageing", "next onward", "note later")
    game.do("insert 2 sponsor by=france kind=scientist rating=2 cp=2")
    assert game.table.step.id == "victory.awards"
    assert "patronage" in [item.procedure for item in summary.owed(game.table)]


def test_a_correction_does_not_take_play_further_than_it_went(start):
    sponsoring = "sponsor by=france kind=scientist rating=2 cp=2"
    game = start("virgin-queen", "goto 2 marriage.ageing", sponsoring, "next onward")
    game.do("void 2")
    assert game.table.step.id == "patronage.scientists"


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Rebels", "win"),
        ("The Dutch", "win"),
        ("Norsemen (Ann)", "win"),
        ("US", "wins"),
        ("Rus", "wins"),
    ],
)
def test_the_verb_agrees_with_a_factions_name(name, said):
    assert words.winning([name]) == f"{name} {said}"


def test_a_go_that_is_not_the_last_names_its_round(start, config):
    (config / "games").mkdir(parents=True)
    (config / "games" / "cold.toml").write_text(COLD_WAR)
    game = start("cold", "next", "next")
    assert game.do("next").text == "Action rounds: US is done with round 2 of 6"
    assert game.do("next").text == "Action rounds: Rebels are done with round 2 of 6"


COLD_WAR = """
id = "cold"
name = "Cold War"
turns = 3
factions = [{ id = "us", name = "US" }, { id = "rebels", name = "Rebels" }]
tracks = [{ id = "vp", name = "VP" }]
stages = [{ id = "action", name = "Action rounds", goes = "in-turn", rounds = 6 }]
"""
