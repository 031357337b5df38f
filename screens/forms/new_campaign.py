"""The form for a new campaign, with a few words on what has been chosen so far."""

from typing import Self

from textual.app import ComposeResult
from textual.content import Content

from screens import text
from screens.forms.base import FormScreen
from screens.forms.fields import FieldTable
from screens.text import DIM
from screens.widgets.lines import Lines
from tracker.forms.new_campaign import NewCampaignForm


class Explanation(Lines):
    def __init__(self, owner: "NewCampaignScreen") -> None:
        super().__init__()
        self.owner = owner

    def draw(self, width: int, height: int) -> list[Content]:
        return text.at_most(text.wrap(self.owner.form.about, width, DIM), height, width)


class NewCampaignScreen(FormScreen[NewCampaignForm]):
    def __init__(self) -> None:
        super().__init__()
        self.fields = FieldTable(self, room_below=4)

    def start(self) -> Self:
        self.take_up(NewCampaignForm(self.tracker.campaigns))
        return self

    def body(self) -> ComposeResult:
        yield self.fields
        yield Explanation(self)

    def update(self) -> None:
        self.fields.follow()

    def apply(self) -> None:
        self.tracker.start_play(self.form.create())
