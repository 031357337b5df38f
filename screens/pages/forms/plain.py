"""The layout of most procedures' forms: the fields above, and the result and odds below."""

from textual.app import ComposeResult
from textual.containers import Container

from screens.pages.forms.outcome import Afterwards, OddsPanel, Outcome
from screens.shell.forms.procedure import ProcedureScreen
from screens.widgets.fields import FieldRows, FieldTable
from tracker.forms.procedure_form import ProcedureForm


class PlainScreen(ProcedureScreen):
    def __init__(self) -> None:
        super().__init__()
        self.fields = FieldTable(FieldRows(self.get_form, self.input))
        self.outcome = Outcome(self.get_form)
        self.odds = OddsPanel(self.get_form)
        self.afterwards = Afterwards(self.get_form)

    def body(self) -> ComposeResult:
        with Container(id="form"):
            yield self.fields
            yield Container(self.outcome, self.odds, id="outcome")
        yield self.afterwards

    def set_form(self, form: ProcedureForm) -> None:
        super().set_form(form)
        self.odds.odds.forget()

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
