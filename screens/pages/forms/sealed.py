"""The form for a sealed answer. On a shared keyboard it is typed unseen, a player at a time."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.content import Content

from screens.shell.forms.procedure import ProcedureScreen
from screens.text import styled
from screens.text.styled import BOLD, DIM, KEY, span
from screens.widgets.fields import FieldTable
from screens.widgets.pane import Pane
from tracker.campaigns.campaign import Campaign
from tracker.forms.procedure_form import ProcedureForm
from tracker.rules.game import rules_of
from tracker.rules.procedure import FormField
from tracker.rules.sealed import SealedChoice
from tracker.views import sealed

ROOM_BELOW = 6  # lines


class AnswerList(Pane["SealedScreen"]):
    """It stands where other forms have their result, which here would give the answer away."""

    def draw(self, width: int, height: int) -> list[Content]:
        owner = self.owner
        about = styled.wrap(owner.form.about, width, DIM)
        if owner.form.mends:
            self.caption("What it does")
            return styled.at_most(about, height, width)
        self.caption(f"The {owner.choice.plural}")
        table = owner.campaign.view
        answers = sealed.answers(owner.campaign, owner.choice)
        name_width = max((len(table.name(each)) for each in answers), default=0)
        lines = []
        for faction, answer in answers.items():
            is_answering = faction == owner.faction
            name = span(table.name(faction), styled.tint(table, faction, bold=is_answering))
            state = span(answer) if answer else span("to come", DIM)
            if is_answering and not answer:
                state = span("to answer now", KEY)
            mark = span("▶ " if is_answering else "  ", BOLD)
            lines.append(styled.line(mark, styled.fit(name, name_width), "  ", state))
        if len(lines) + len(about) < height:
            lines += [styled.BLANK, *about]
        return styled.at_most(lines, height, width)


class SealedScreen(ProcedureScreen):
    def __init__(self) -> None:
        super().__init__()
        self.fields = FieldTable(self, ROOM_BELOW)
        self._opened_at = 0  # the number of the latest entry then

    def body(self) -> ComposeResult:
        with Container(id="form"):
            yield self.fields
            yield Container(AnswerList(self), id="outcome")

    @property
    def campaign(self) -> Campaign:
        return self.tracker.require_play().campaign

    @property
    def choice(self) -> SealedChoice:
        choice = rules_of(self.form.view).sealed
        assert choice is not None
        return choice

    @property
    def faction(self) -> str | None:
        """Whose answer it is."""
        return next((field.value for field in self.form.read() if field.key == "by"), None)

    def take_up(self, form: ProcedureForm) -> None:
        self._opened_at = self.campaign.length
        super().take_up(form)

    def is_outdated(self) -> bool:
        """It also gives way to a turn-up that another terminal has brought about."""
        has_news = self.campaign.length > self._opened_at and not self.form.mends
        return super().is_outdated() or (has_news and bool(sealed.just_turned_up(self.campaign)))

    def is_unseen(self, field: FormField) -> bool:
        return field.field.unseen and self.faction not in self.campaign.visible

    def update(self) -> None:
        self.fields.follow()

    def typed(self, value: str) -> None:
        """An answer stays with its faction, whatever other terminals put down meanwhile."""
        current = self.form.current
        if current and current.field.unseen and self.faction:
            self.form.texts["by"] = self.form.view.name(self.faction)
        super().typed(value)

    def footer_word(self, binding: Binding) -> str:
        if binding.id == "form.enter" and not (self.form.next_stop() or self.form.mends):
            return "put it down"
        return super().footer_word(binding)

    def applied(self) -> None:
        """Goes on to the next player, if that answer is for this keyboard too."""
        self.campaign.peek(None)
        if sealed.next_own(self.campaign.view, self.choice):
            self.start(self.form.procedure, self.campaign)
        else:
            super().applied()
