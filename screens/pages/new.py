"""The form for a new campaign."""

from screens import ink
from screens.ink import DIM, Line
from screens.pages.fields import FieldsPage
from tracker.forms.new_campaign import NewCampaignForm


class NewCampaignPage(FieldsPage):
    form: NewCampaignForm

    def apply(self) -> None:
        self.desk.play(self.form.create())

    def body(self, width: int, height: int) -> list[Line]:
        about = ink.inset(ink.wrap(self.form.about, width - 2, DIM))
        return [*self.fields(width, height - 5 - len(about)), *about]
