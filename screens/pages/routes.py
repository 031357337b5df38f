"""How each page of a campaign is reached. Each is imported on first use, for a quick start."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from screens.page import Page
from screens.pages.playing import perform
from screens.prompts import Pick
from tracker.campaigns.campaign import Campaign
from tracker.commands.language import Call
from tracker.errors import Question, Refusal
from tracker.rules.general import procedures
from tracker.rules.procedure import Procedure
from tracker.state import paths
from tracker.state.table import Table
from tracker.views import summary

if TYPE_CHECKING:
    from screens.desk import Desk


class Routes:
    def __init__(self, desk: "Desk") -> None:
        self.desk = desk

    @property
    def campaign(self) -> Campaign:
        if self.desk.campaign is None:
            raise Refusal("No campaign is open.")
        return self.desk.campaign

    def switch(self, page: Page) -> None:
        """Escape from any of these pages leads home."""
        del self.desk.pages[1:]
        self.desk.open(page)

    def sequence(self) -> None:
        from screens.pages.sequence import SequencePage

        self.switch(SequencePage(self.desk, self.campaign))

    def tracks(self, cell: tuple[str, str] | None = None) -> None:
        from screens.pages.tracks import TracksPage

        self.switch(TracksPage(self.desk, self.campaign, cell))

    def log(self) -> None:
        from screens.pages.log import LogPage

        self.switch(LogPage(self.desk, self.campaign))

    def history(self, number: int) -> None:
        from screens.pages.history import HistoryPage

        self.desk.open(HistoryPage(self.desk, self.campaign, number))

    def charts(self, track: str) -> None:
        from screens.pages.charts import ChartsPage

        self.switch(ChartsPage(self.desk, self.campaign, track))

    def result(self) -> None:
        from screens.pages.result import ResultPage

        self.switch(ResultPage(self.desk, self.campaign))

    def reference(self) -> None:
        from screens.pages.reference import ReferencePage

        self.switch(ReferencePage(self.desk, self.campaign))

    def procedures(self) -> None:
        from screens.pages.menus import ProceduresPage

        self.switch(ProceduresPage(self.desk, self.campaign))

    def owed(self) -> None:
        from screens.pages.menus import OwedPage

        if not summary.owed(self.campaign.view):
            raise Refusal("Nothing is owed.")
        self.switch(OwedPage(self.desk, self.campaign))

    def battle(self, table: Table | None = None) -> None:
        """In the open campaign, or on a bare table."""
        known = procedures(table or self.campaign.view)
        kinds = {key: one.name for key, one in known.items() if one.battle}
        start = partial(self.procedure, table=table)
        if not kinds:
            raise Refusal("This game has no battles.")
        if len(kinds) == 1:
            start(known[next(iter(kinds))])
        else:
            self.desk.page.ask(Pick("Battle:", kinds, lambda key: start(known[key])))

    def quick(self, one: Procedure) -> None:
        """By its own key. One that needs no answers is applied with no form."""
        from screens.pages.form import ProcedurePage

        with suppress(Question):
            if one.instant:
                perform(self.desk, self.campaign, Call(one, {}))
                return
        self.procedure(one)
        if one.instant and isinstance(page := self.desk.page, ProcedurePage):
            page.form.want_cell()
            page.ask_for_cell()

    def procedure(
        self, one: Procedure, texts: dict[str, str] | None = None, table: Table | None = None
    ) -> None:
        from screens.pages.form import ProcedurePage
        from tracker.forms.procedure_form import ProcedureForm

        if table is not None:
            self.desk.open(ProcedurePage(self.desk, ProcedureForm(one, table)))
            for text in table.narration.warnings:
                self.desk.warn(text)
            return
        form = ProcedureForm(one, self.campaign, texts)
        where, draft = self.desk.drafts.pop(one.id, (None, form))
        resumed = where == paths.position(self.campaign.view.state) and not texts
        show = self.desk.open if texts else self.switch  # what is owed leads back to its list
        show(ProcedurePage(self.desk, draft if resumed else form, resumed))
