"""The form for a sealed answer. On a shared keyboard it is typed unseen, a player at a time."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.content import Content

from screens.shell.forms.procedure import ProcedureScreen
from screens.shell.peeking import ask_to_peek
from screens.text import styled
from screens.text.styled import BOLD, DIM, KEY, span
from screens.widgets.binding import bind
from screens.widgets.fields import FieldRows, FieldTable
from screens.widgets.pane import Pane
from tracker.campaigns.campaign import Campaign
from tracker.forms.procedure_form import ProcedureForm
from tracker.rules.fields import Text
from tracker.rules.game import rules_of
from tracker.rules.procedure import FormField
from tracker.rules.sealed import SealedChoice
from tracker.views import sealed

ROOM_BELOW = 6  # lines


def choice_of(form: ProcedureForm) -> SealedChoice:
    choice = rules_of(form.view).sealed
    assert choice is not None
    return choice


class AnswerList(Pane[ProcedureForm]):
    """Lists who has answered. The usual result panel would give the answer away."""

    def __init__(self, form: Callable[[], ProcedureForm], campaign: Campaign) -> None:
        super().__init__(form)
        self.campaign = campaign

    def draw(self, width: int, height: int) -> list[Content]:
        form = self.data
        about = styled.wrap(form.about, width, DIM)
        if form.correction:
            self.caption("What it does")
            return styled.at_most(about, height, width)
        self.caption(f"The {choice_of(form).plural}")
        table = self.campaign.view
        answers = sealed.answers(self.campaign, choice_of(form))
        name_width = max((len(table.name(each)) for each in answers), default=0)
        lines = []
        for faction, answer in answers.items():
            is_answering = faction == form.owner
            name = span(table.name(faction), styled.tint(table, faction, bold=is_answering))
            state = span(answer) if answer else span("not yet", DIM)
            if is_answering and not answer:
                state = span("answers now", KEY)
            mark = span("▶ " if is_answering else "  ", BOLD)
            lines.append(styled.line(mark, styled.fit(name, name_width), "  ", state))
        if briefing := self.briefing():
            lines += [line for text in briefing for line in styled.wrap(text, width)]
        elif len(lines) + len(about) < height:
            lines += [styled.BLANK, *about]
        return styled.at_most(lines, height, width)

    def briefing(self) -> list[str]:
        form = self.data
        faction = form.owner
        if faction is None:
            return []
        may_see = faction in self.campaign.visible
        typed = {field.key: field.value for field in form.read()} if may_see else {}
        return choice_of(form).briefing(self.campaign.view, faction, typed)


class SealedScreen(ProcedureScreen):
    BINDINGS = [bind("ctrl+t", "peek", "See what you type", "peek", id="sealed.peek")]
    FOOTER = ["form.enter", "sealed.peek", "form.up", "form.left", "back", "help"]

    def __init__(self) -> None:
        super().__init__()
        self.campaign = self.tracker.require_play().campaign
        self.fields = FieldTable(FieldRows(self.get_form, self.input, ROOM_BELOW, self.is_unseen))
        self._opened_at = 0  # the number of the latest entry then

    def body(self) -> ComposeResult:
        with Container(id="form"):
            yield self.fields
            yield Container(AnswerList(self.get_form, self.campaign), id="outcome")

    def set_form(self, form: ProcedureForm) -> None:
        self._opened_at = self.campaign.length
        super().set_form(form)

    def is_outdated(self) -> bool:
        """Also close when another terminal's answer has turned all the answers up."""
        has_new_entry = self.campaign.length > self._opened_at and not self.form.correction
        return super().is_outdated() or (
            has_new_entry and bool(sealed.just_turned_up(self.campaign))
        )

    def is_unseen(self, field: FormField) -> bool:
        return field.field.unseen and self.form.owner not in self.campaign.visible

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Offer a peek for a written answer, which is too long to type blind."""
        if action != "peek":
            return super().check_action(action, parameters)
        current = self.form.current
        is_written = current is not None and isinstance(current.field, Text)
        return bool(current and is_written and self.form.owner and self.is_unseen(current))

    def action_peek(self) -> None:
        if faction := self.form.owner:
            ask_to_peek(self, faction, self.load_field)

    def action_back(self) -> None:
        self.campaign.peek(None)
        super().action_back()

    def update(self) -> None:
        self.fields.place_input()

    def typed(self, value: str) -> None:
        """Pin the answer to its faction, so that other terminals' answers cannot move it."""
        current = self.form.current
        if current and current.field.unseen and (faction := self.form.owner):
            self.form.texts["by"] = self.form.view.name(faction)
        super().typed(value)

    def footer_word(self, binding: Binding) -> str:
        if binding.id == "form.enter" and not (self.form.next_stop() or self.form.correction):
            return "save, face down"
        return super().footer_word(binding)

    def applied(self) -> None:
        """Go on to the next player, if that answer is for this keyboard too."""
        self.campaign.peek(None)
        if sealed.next_own(self.campaign.view, choice_of(self.form)):
            self.start(self.form.procedure, self.campaign)
        else:
            super().applied()
