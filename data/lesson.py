"""The shape of a game's lesson, which is the file `lesson.toml` in that game's folder.

In any of its texts, `{undo}` names the key of the binding or the procedure with that id.
"""

import tomllib
from typing import Annotated, Self

from pydantic import Field, model_validator

from data.loader import FOLDER, LESSON_FILE
from data.part import Id, Part, Prose


class LessonStep(Part):
    """One thing to do. It is done when the table stands as `does` would leave it."""

    say: Prose  # on the home screen
    does: Prose = ""  # a command
    times: Annotated[int, Field(ge=1)] = 1  # how often it is given
    corrects: bool = False  # the command replaces the latest entry of the same procedure
    fields: dict[Id, Prose] = {}  # what to say in a form's field, before what to type there
    search: Prose = ""  # a word that finds the procedure in the list of everything
    page: Id | None = None  # in place of a command: a page to open, and to close again
    on_page: Prose = ""  # what to say there

    @model_validator(mode="after")
    def check_task(self) -> Self:
        if bool(self.does) == bool(self.page):
            raise ValueError("a step has either `does` or `page`")
        if bool(self.page) != bool(self.on_page):
            raise ValueError("`page` and `on_page` go together")
        return self


class Lesson(Part):
    scenario: Id | None = None
    players: int | None = None
    options: dict[Id, Id] = {}
    set_up: list[Prose] = []  # commands that are played before it starts, and cannot be undone
    steps: Annotated[list[LessonStep], Field(min_length=1)]


def games_with_lessons() -> list[str]:
    return sorted(path.parent.name for path in FOLDER.glob(f"*/{LESSON_FILE}"))


def read_lesson(game: str) -> Lesson:
    text = (FOLDER / game / LESSON_FILE).read_text(encoding="utf-8")
    return Lesson.model_validate(tomllib.loads(text))
