"""A lesson in the app: it reads the screen in front, and shows a direction at the top of each."""

from typing import TYPE_CHECKING

from textual.content import Content

from screens.app.routes import ROUTES
from screens.pages.log.screen import LogScreen
from screens.pages.procedures import ProceduresScreen
from screens.pages.to_dos import OwedScreen
from screens.shell import keymap
from screens.shell.base import TrackerScreen
from screens.shell.forms.procedure import ProcedureScreen
from screens.shell.keys import character_of
from screens.shell.prompts import Pick
from screens.text import styled
from screens.text.styled import BOLD, KEY, span
from screens.widgets.line_input import LineInput
from screens.widgets.pane import Drawn
from tracker.lessons import directions
from tracker.lessons.directions import Place
from tracker.lessons.practice import Practice

if TYPE_CHECKING:
    from screens.app.main import TrackerApp

PAGES = {f"screens.{route.path}": name for name, route in ROUTES.items()}
TO_TYPE = '(?<=Type ")[^"]+'
LEAST_LINES = 2  # so that the screen under a direction seldom moves


class Coach:
    def __init__(self, app: "TrackerApp", game: str) -> None:
        self.app = app
        self.practice = Practice(game)
        self.is_from_list = bool(app.open_screens)
        self.users_campaigns = app.campaigns

    def attach_to(self, screen: TrackerScreen) -> None:
        """Give a new screen its direction. A prompt leaves in view that of the screen under it."""
        if not screen.is_modal:
            screen.compose_add_child(Drawn(self.lines, id="lesson"))

    def follow(self) -> None:
        self.practice.progress.follow(self.app.require_play().campaign, self.page())

    # Reading the screen

    def page(self) -> str:
        kind = type(self.app.front)
        name = PAGES.get(f"{kind.__module__}:{kind.__name__}", "")
        if name == "aftermath" and len(self.app.open_screens) == 2:
            return "home"  # it hands every key on to the home screen
        if name == "home" and self.app.require_play().earlier:
            return "home-in-the-past"
        return name

    def place(self) -> Place:
        front = self.app.front
        place = Place(self.page())
        for screen in self.app.open_screens:
            if isinstance(screen, ProcedureScreen):
                place.form = screen.form
        if isinstance(field := front.focus_place(), LineInput):
            place.typed = field.value
            place.is_selected = field.selected_text == field.value
        if isinstance(front, Pick):
            place.letters = {answer: letter for letter, answer in front.letters.items()}
        elif isinstance(front, LogScreen):
            place.listed = front.entries.numbers
            place.chosen = front.entries.chosen
        elif isinstance(front, OwedScreen):
            place.listed = [item.value for item in front.menu.items]
            place.chosen = front.menu.chosen
        elif isinstance(front, ProceduresScreen) and front.menu.chosen:
            place.listed = [item.value.command for item in front.menu.items if item.value]
            place.chosen = front.menu.chosen.command
        return place

    # Drawing

    def lines(self, width: int, height: int) -> list[Content]:
        progress = self.practice.progress
        campaign = self.app.require_play().campaign
        said = directions.direction(progress, campaign, self.place(), self.is_from_list)
        count = f"{progress.move.number} of {progress.step_count}" if progress.move else "Done"
        parts = [span(f"{count}: ", BOLD)]
        for at, part in enumerate(directions.KEY.split(said.strip())):
            parts.append(span(self.key_name(part), KEY) if at % 2 else span(part))
        lines = styled.wrap(styled.line(*parts).highlight_regex(TO_TYPE, style=KEY), width)
        return lines + [styled.BLANK] * (LEAST_LINES - len(lines))

    def key_name(self, name: str) -> str:
        """Name the key that the user has for a binding's id. Any other name is itself a key."""
        action = keymap.actions().get(name)
        key = action.keys(self.app.user_settings.keys)[0] if action else name
        character = character_of(key).strip()
        if character.isupper():
            return f"Shift+{character}"
        return character or key.title()
