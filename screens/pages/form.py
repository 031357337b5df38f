"""A procedure's form, with the result as it would be if it were applied now."""

from typing import TYPE_CHECKING

from screens import ink
from screens.background import Background
from screens.ink import BOLD, DIM, KEY, PLAIN, WARNING, Line, span
from screens.odds_text import odds_lines
from screens.page import Key
from screens.pages.fields import FieldsPage
from screens.pages.grids import marked_grid
from screens.pages.playing import perform, title_bar
from screens.prompts import Ask
from tracker.campaigns.campaign import Campaign
from tracker.commands.forecast import odds_of
from tracker.errors import Question, Sealed, Unrolled, explain
from tracker.forms.procedure_form import Preview, ProcedureForm
from tracker.rules import printed_tables
from tracker.rules.odds import Odds
from tracker.state import paths

if TYPE_CHECKING:
    from screens.desk import Desk


class ProcedurePage(FieldsPage):
    form: ProcedureForm

    def __init__(self, desk: "Desk", form: ProcedureForm, resumed: bool = False) -> None:
        super().__init__(desk, form)
        self.odds = Background[Odds | str](lambda: desk.wake())
        self.resumed = dict(form.texts) if resumed else None
        if resumed:
            desk.warn("This is what you had typed. Escape now clears it.")

    def heading(self, width: int) -> Line:
        source = self.form.source
        if isinstance(source, Campaign):
            return title_bar(self.desk, source, width)
        return [span(f" {source.setup.game.name}", BOLD), span(" · no campaign: nothing is saved")]

    def bindings(self) -> list[Key]:
        others = [key for key in super().bindings() if key.key != "escape"]
        return [Key("escape", "Back, keeping what is typed", self.leave, "back"), *others]

    def leave(self) -> None:
        """A stray Escape loses nothing: the form opens as it was left, until play moves on."""
        form = self.form
        if isinstance(form.source, Campaign) and any(form.texts.values()):
            if form.texts != self.resumed:
                self.desk.drafts[form.procedure.id] = paths.position(form.view.state), form
            else:
                self.form, self.resumed = ProcedureForm(form.procedure, form.source), None
                self.arrive()
                return
        self.desk.back()

    def take(self, key: str) -> bool:
        taken = super().take(key)
        self.ask_for_cell()
        return taken

    def ask_for_cell(self) -> None:
        place, self.form.wanted = self.form.wanted, None

        def then(text: str) -> None:
            if place:
                self.form.give_cell(place, text)
            if text.strip() and self.form.want_cell():
                self.ask_for_cell()

        if place:
            self.ask(Ask(f"{printed_tables.describe(self.form.view, place)}:", then))

    def apply(self) -> None:
        source = self.form.source
        if isinstance(source, Campaign):
            perform(self.desk, source, self.form.call(), then_back=True)
        else:
            self.desk.tell("That is the result. Change any field, or go back with Escape.")

    def body(self, width: int, height: int) -> list[Line]:
        preview, has_odds = self.form.preview(), self.form.procedure.odds is not None
        roomy = has_odds or preview.narration.marked
        lines = self.fields(width, max(3, min(12, height - (17 if roomy else 13))))
        room = height - len(lines)
        right = min(44, width * 2 // 5) if has_odds else 0
        result = ink.inset(self.result(preview, width - right - 4, room - 2))
        panel = ink.box("If you apply it now", result, width - right, room)
        return lines + (ink.beside(panel, self.odds_panel(right, room)) if has_odds else panel)

    def odds_panel(self, width: int, height: int) -> list[Line]:
        call, table, seen = self.form.odds_question(), self.form.view, self.form.roll_limit

        def work() -> Odds | str:
            try:
                return odds_of(table, call, seen)
            except Exception as problem:
                if isinstance(problem, Sealed) or getattr(problem, "field", None):
                    return "They follow the form as you type."
                return explain(problem)

        found, fresh = self.odds.get((table, seen, *call.texts.items()), work)
        texts = odds_lines(found, width - 4) if isinstance(found, Odds) else [found or ""]
        style = PLAIN if fresh and isinstance(found, Odds) else DIM
        lines = [line for text in texts for line in ink.wrap(text, width - 3, style, 1)]
        return ink.box("Odds" if fresh else "Odds…", ink.inset(lines), width, height)

    def result(self, preview: Preview, width: int, height: int) -> list[Line]:
        narration, stop = preview.narration, preview.stop
        working = [line for text in narration.working for line in ink.wrap(text, width, indent=2)]
        ending = [line for text in narration.hints for line in ink.wrap(text, width, KEY)]
        if offer := narration.offers.get(self.form.key):
            ending = ink.wrap(offer[0], width, KEY)
        if stop is None:
            ending += ink.wrap(narration.text, width, BOLD)
            ending += ink.flow(([span(change)] for change in preview.changes), width, " · ")[:2]
        elif isinstance(stop, Unrolled):
            ending += ink.wrap(
                "Type the table's dice, or leave them for the app to roll.", width, KEY
            )
        elif isinstance(stop, Sealed):
            ending += ink.wrap("This uses a secret. Enter goes on.", width, KEY)
        elif isinstance(stop, Question) and narration.procedure is None:
            ending = ink.wrap(self.form.about, width, DIM)
        elif str(stop) != self.form.alarm:
            ending += ink.wrap(str(stop), width, KEY if isinstance(stop, Question) else DIM)
        for text in narration.warnings:
            ending += ink.wrap(f"! {text}", width, WARNING, 2)
        spare = max(0, height - len(ending))
        if narration.marked:
            working = (
                marked_grid(preview.table, narration.marked, width, spare - len(working)) + working
            )
        if len(working) > spare:
            working = [[span("…", DIM)], *working[len(working) - spare + 1 :]][:spare]
        return working + ending
