"""Checks of every lesson's file that need no screen."""

import pytest
from pydantic import ValidationError

from data.lesson import LessonStep, games_with_lessons, read_lesson
from screens.shell import keymap
from tracker.lessons.directions import KEY
from tracker.lessons.practice import Practice
from tracker.views import summary


@pytest.mark.parametrize("game", games_with_lessons())
def test_a_lesson_names_only_keys_and_fields_that_exist(game):
    practice = Practice(game)
    practice.close()
    table = practice.campaign.view
    known = {*keymap.actions(), *summary.shortcuts(table)}
    for step in read_lesson(game).steps:
        for text in (step.say, step.on_page, *step.fields.values()):
            assert set(KEY.findall(text)) <= known, text
    for move in practice.progress.moves:
        if move.call:
            fields = {*move.call.procedure.keys(table), *move.call.texts}  # rows come with play
            assert set(move.step.fields) <= fields, move.step.say
        assert move.step.page or move.before != move.after, move.step.say


@pytest.mark.parametrize(
    "task", [{}, {"page": "help"}, {"does": "next", "page": "log", "on_page": "Look."}]
)
def test_a_step_needs_exactly_one_task(task):
    with pytest.raises(ValidationError):
        LessonStep.model_validate({"say": "Go on.", **task})
