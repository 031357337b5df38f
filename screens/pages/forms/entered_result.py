"""The form for the result of a game that was played without the tracker."""

from collections.abc import Callable

from textual.app import ComposeResult

from screens.shell.forms.base import FormScreen
from screens.widgets.fields import FieldRows, FieldTable
from tracker.errors import Refusal
from tracker.forms.result_form import ResultForm
from tracker.views.club import changes
from tracker.views.club.listing import Listings


class EnteredResultScreen(FormScreen[ResultForm]):
    def __init__(self) -> None:
        super().__init__()
        self.fields = FieldTable(FieldRows(self.get_form, self.input, room_below=3))

    def start(self, then: Callable[[str], object], key: str = "") -> None:
        """Enter a result, or correct the one with that id. `then` takes the id once it is saved."""
        campaigns = self.tracker.campaigns
        listings = Listings(campaigns)
        if listings.club_problem:
            raise Refusal(listings.club_problem)
        old = changes.stored_result(campaigns, key)[1] if key else None
        self.then = then
        self.result_id = key
        self.set_form(ResultForm(listings.plays(), old))

    def body(self) -> ComposeResult:
        yield self.fields

    def update(self) -> None:
        self.fields.place_input()

    def apply(self) -> None:
        app = self.tracker
        key, said = changes.save(app.campaigns, self.form.result(), self.result_id)
        app.back()
        self.then(key)
        app.notices.unsaved = ""
        app.notices.tell(said)
