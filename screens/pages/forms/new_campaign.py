"""The form for a new campaign."""

from textual.app import ComposeResult
from textual.content import Content

from screens.shell.base import key_in_prose
from screens.shell.forms.base import FormScreen
from screens.text import styled
from screens.text.styled import DIM
from screens.widgets.fields import FieldRows, FieldTable
from screens.widgets.pane import Drawn
from tracker.forms.new_campaign import NewCampaignForm


def how_to_answer(width: int, height: int) -> list[Content]:
    enter = key_in_prose("form.enter", "Enter")
    return styled.wrap(
        f"{enter} accepts an answer in ‹marks›. Type over it to change it.", width, DIM
    )


class NewCampaignScreen(FormScreen[NewCampaignForm]):
    def __init__(self) -> None:
        super().__init__()
        self.fields = FieldTable(FieldRows(self.get_form, self.input, room_below=3))

    def start(self) -> None:
        self.set_form(NewCampaignForm(self.tracker.campaigns))

    def body(self) -> ComposeResult:
        yield self.fields
        yield Drawn(how_to_answer, id="how-to-answer")

    def update(self) -> None:
        self.fields.place_input()

    def apply(self) -> None:
        app = self.tracker
        campaign = self.form.create()
        app.start_play(campaign)
        for warning in self.form.catalog.warnings_of(campaign.setup.game.id):
            app.notices.warn(warning)
        if campaign.setup.game.checklist:
            app.open_page("set-up")
