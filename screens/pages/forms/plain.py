"""The layout of most procedures' forms: the fields above, and the result and odds below."""

import re
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.content import Content

from screens.pages.forms.outcome import Afterwards, OddsPanel, Outcome, whole_outcome
from screens.shell.forms.procedure import ProcedureScreen
from screens.shell.peeking import ask_to_peek
from screens.text import styled
from screens.widgets.binding import bind
from screens.widgets.fields import FieldRows, FieldTable
from tracker import words
from tracker.forms.procedure_form import ProcedureForm
from tracker.rules.procedure import FormField


class PlainScreen(ProcedureScreen):
    BINDINGS = [bind("v", "peek", "See your secrets, and what you type", "peek", id="form.peek")]
    FOOTER = ["form.enter", "form.peek", "form.up", "form.left", "back", "help"]

    def __init__(self) -> None:
        super().__init__()
        self._has_peeked = False  # from this form, so leaving it hides the secrets again
        self.fields = FieldTable(FieldRows(self.get_form, self.input, is_unseen=self.is_unseen))
        self.outcome = Outcome(self.get_form, self.key_for)
        self.odds = OddsPanel(self.get_form, self.key_for)
        self.afterwards = Afterwards(self.get_form)

    def body(self) -> ComposeResult:
        with Container(id="form"):
            yield self.fields
            yield Container(self.outcome, self.odds, id="outcome")
        yield self.afterwards

    def set_form(self, form: ProcedureForm) -> None:
        super().set_form(form)
        self.odds.odds.forget()

    # Secrets on the shared screen

    def is_unseen(self, field: FormField) -> bool:
        return self.form.is_hidden(field)

    def may_peek(self) -> bool:
        """Whether anything is hidden here, and the key would not be part of a name."""
        current = self.form.current
        if current is None or not (self.hides_anything() or self._has_peeked):
            return False
        last_word = re.split(r"[\W\d]", current.text)[-1]
        return not words.matches(f"{last_word}v", current.options)

    def hides_anything(self) -> bool:
        return any(map(self.form.is_hidden, self.form.read()))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.may_peek() if action == "peek" else super().check_action(action, parameters)

    def action_peek(self) -> None:
        owner = self.form.owner
        if not self.hides_anything():
            self.end_peek()
        elif owner:
            self.peek_at(owner)
        else:
            self.pick("Whose?", self.form.view.names_by_id(), self.peek_at)

    def peek_at(self, faction: str) -> None:
        ask_to_peek(self, faction, partial(setattr, self, "_has_peeked", True))

    def end_peek(self) -> None:
        if self._has_peeked:
            self._has_peeked = False
            self.tracker.require_play().campaign.peek(None)

    def action_back(self) -> None:
        self.end_peek()
        super().action_back()

    def applied(self) -> None:
        self.end_peek()
        super().applied()

    def footer_word(self, binding: Binding) -> str:
        if binding.id == "form.peek" and not self.hides_anything():
            return "hide again"
        return super().footer_word(binding)

    # Drawing

    def in_full(self, width: int) -> list[Content]:
        odds = self.odds.items(width) if self.odds.display else []
        return styled.paragraphs([whole_outcome(self.form, width), styled.stack(odds, width)])

    def room_for_result(self) -> int:
        return 13 if self.odds.display else 9

    def update(self) -> None:
        """Leave room under the fields for the result, unless a wide window has it beside them."""
        procedure = self.form.procedure
        is_one_roll = not procedure.takes_all_rows(self.form.texts)
        self.odds.display = procedure.odds is not None and is_one_roll
        for_result = self.room_for_result()
        for_tracks = len(self.form.view.factions) + 3 if self.has_class("-tall") else 0
        self.fields.rows.room_below = for_tracks + (3 if self.has_class("-wide") else for_result)
        self.fields.place_input()
        self.input.passes = self.input.passes.replace("v", "")
        if self.may_peek():
            self.input.passes += "v"
