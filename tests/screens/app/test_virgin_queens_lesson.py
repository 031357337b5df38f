"""Virgin Queen's lesson. The expected values are model-labelled, from the rules."""

import random

import pytest

from data.lesson import read_lesson
from tests.support.learner import Learner

GAME = "virgin-queen"
FIRST_CARD = 9  # the step at which it is played
WRONG_KEYS = ["  ", "uu", "N", "+", "t", "l", "?", "p<enter>", "Dfpp<enter>", "<escape>", "zz"]


@pytest.mark.parametrize("seed", [None, 0, 1])
def test_the_turn_ends_with_the_right_scores_whatever_wrong_keys_are_pressed(seed):
    chance = random.Random(seed)
    learner = Learner(keys="")
    learner.call(lambda: learner.app.start_lesson(GAME))
    for step in range(1, len(read_lesson(GAME).steps)):
        learner.obey_until(step)
        if seed is not None and learner.step:
            learner.type(chance.choice(WRONG_KEYS))
    learner.obey_until(None)
    table = learner.app.play.campaign.view
    assert (table.turn, table.owed()) == (2, {})
    assert table.count("spain", "influence:venice") == 3
    assert {power: table.count(power, "vp") for power in table.factions} == {
        "ottoman": 11 + 2,  # Tunis
        "spain": 17 - 1,  # 22 Protestant spaces
        "england": 6 + 1 + 1,  # those spaces, and the Virgin Queen
        "france": 9 + 1,  # Paris
        "holy-roman": 8,
        "protestant": 1 + 1,
    }


def test_another_card_than_the_storys_is_to_be_undone():
    learner = Learner(keys="")
    learner.call(lambda: learner.app.start_lesson(GAME))
    learner.obey_until(FIRST_CARD)
    learner.type("p17<enter>")
    assert "Press u to undo" in learner.direction
    learner.type("up21<enter>")
    assert learner.step == FIRST_CARD + 1
