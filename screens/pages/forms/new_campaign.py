"""The form for a new campaign, with the options that can wait explained beside it."""

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content

from screens.shell.base import key_in_prose
from screens.shell.forms.base import FormScreen
from screens.text import styled
from screens.text.styled import BOLD, DIM, span
from screens.widgets.fields import FieldRows, FieldTable
from screens.widgets.pane import Drawing
from tracker import words
from tracker.forms.new_campaign import NewCampaignForm
from tracker.rules.procedure import FormField


def setting(field: FormField) -> Content:
    return styled.line(span(f"{field.field.label}: ", BOLD), field.value or field.default)


class LaterOptions(Drawing[NewCampaignForm]):
    """Lists the options that can be set later, with their help if there is room."""

    def draw(self, width: int, height: int) -> list[Content]:
        form = self.data
        options = form.can_wait()
        if not options:
            return styled.wrap(
                f"{key_in_prose('form.enter', 'Enter')} accepts what is shown.", width, DIM
            )
        said = f"{words.count(len(options), 'more option')} can wait: "
        said += "in play, use Change an option."
        if form.is_folded():
            said += " To set any now, go down past the last field."
        lines = styled.wrap(said, width)
        explained = []
        for field in options:
            whole = styled.line(setting(field), span(f" · {field.field.help}", DIM))
            explained += [styled.BLANK, *styled.wrap(whole, width, indent=2)]
        if len(lines) + len(explained) > height:
            explained = [each for each in explained if each]
        if len(lines) + len(explained) > height:
            explained = styled.flow(map(setting, options), width, " · ") if form.is_folded() else []
        return styled.at_most(lines + explained, height, width)


class NewCampaignScreen(FormScreen[NewCampaignForm]):
    def __init__(self) -> None:
        super().__init__()
        self.fields = FieldTable(FieldRows(self.get_form, self.input, room_below=3))

    def start(self) -> None:
        self.set_form(NewCampaignForm(self.tracker.campaigns))

    def body(self) -> ComposeResult:
        yield Container(self.fields, LaterOptions(self.get_form), id="new-campaign")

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
