"""What leads a player through a game: each step's procedures, the groups, the set-up and hints."""

import pytest

from data import loader
from tracker.catalog.opening import rules_for
from tracker.views import summary

GAMES = loader.built_in_ids()


def procedure_ids(game):
    return [one.id for one in rules_for(game).procedures]


@pytest.mark.parametrize("game", GAMES)
def test_steps_name_only_procedures_that_exist(game):
    game = loader.built_in(game)
    steps = [step for stage in game.stages for step in (stage, *stage.steps)]
    named = {key for step in steps for key in (step.procedure, *step.also) if key}
    assert named <= set(procedure_ids(game))


def test_a_step_gives_its_own_procedure_first(start):
    game = start("maria", "next to france.supply")
    assert [one.id for one in summary.step_procedures(game.table)] == ["supply", "hussars"]


def test_a_step_leaves_out_what_is_not_on_offer(start):
    without = start("conquistador", "next to naval.hemispheric")
    with_it = start("conquistador", "next to naval.hemispheric", options={"slave-trade": "on"})
    assert "slave-sale" not in [one.id for one in summary.step_procedures(without.table)]
    assert "slave-sale" in [one.id for one in summary.step_procedures(with_it.table)]
