"""A battle's form: the board, and one question at a time on the last line."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal
from textual.content import Content

from screens import text
from screens.base import Hint
from screens.battle.answers import Answers, Lead, Remarks
from screens.battle.board import BoardView
from screens.battle.showing import Showing
from screens.forms.fields import gloss
from screens.forms.procedure import ProcedureScreen
from screens.forms.slow import Slow
from screens.keys import bind
from screens.text import BOLD, span
from screens.widgets.bars import TitleBar
from tracker.campaigns.campaign import Campaign
from tracker.errors import explain
from tracker.forms.battle_form import BattleForm, OddsTask
from tracker.forms.procedure_form import ProcedureForm
from tracker.rules.boards import name_of
from tracker.views.prospects import Prospects

SHORTEST_INPUT = 12
ON_THE_LAST_LINE = ["battle.switch", "form.left", "form.enter"]  # the first gives way first


class BattleScreen(ProcedureScreen):
    BINDINGS = [
        bind(
            "h", "switch", "Give this side's hits in place of its dice, or back", id="battle.switch"
        )
    ]
    FOOTER = ["form.up", "back", "help"]
    FORM: ClassVar[type[ProcedureForm]] = BattleForm
    form: BattleForm

    def __init__(self) -> None:
        super().__init__()
        self.board = BoardView()
        self.answers = Answers(self)
        self.remarks = Remarks(self)
        self.lead_words = Lead(self)
        self.odds = Slow[Prospects](self)

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield Container(self.board, self.answers, id="battle")
        yield self.remarks
        yield Horizontal(self.lead_words, self.input, id="question")

    # The questions

    def take_up(self, form: ProcedureForm) -> None:
        self.odds.forget()
        super().take_up(form)

    def arrive(self) -> None:
        super().arrive()
        asking = self.form.question()
        if self.form.wanted:
            self.input.start(self.form.cell_text)
        elif asking and asking.other_way:
            self.input.passes += "h"

    def ask_for_cell(self) -> None:
        """Here a printed cell is one more question, with no prompt of its own."""
        if self.form.wanted:
            self.arrive()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "switch":
            return self.form.other_way() is not None
        if self.form.wanted and action in ("cycle", "step_back"):
            return False
        return super().check_action(action, parameters)

    def action_switch(self) -> None:
        self.form.switch()
        self.arrive()

    def action_back(self) -> None:
        if self.form.wanted:
            self.form.leave_cell()
            self.arrive()
        else:
            super().action_back()

    def applied(self) -> None:
        from screens.battle.aftermath import show_aftermath

        source = self.form.source
        super().applied()
        if isinstance(source, Campaign) and source.board:
            show_aftermath(self.tracker, source.board)

    # Drawing

    def redraw(self, anew: bool = False) -> None:
        """The board is worked out here, once for all the keys that were typed ahead."""
        self.board.show(self.showing())
        super().redraw(anew)
        self.place_question()

    def on_resize(self) -> None:
        self.place_question()

    def showing(self) -> Showing:
        form = self.form
        scene = form.scene()
        showing = Showing(form.view, scene.board, is_partial=scene.is_partial)
        showing.asked = form.asked_role()
        showing.changes = list(map(str, scene.preview.changes))
        if scene.preview.narration.board is None:
            showing.about = form.about
        if task := form.odds_task():
            showing.prospects, is_fresh = self.odds.get(task.key, partial(reckon, task))
            showing.is_reckoning = not is_fresh
        return showing

    def lead(self) -> Content:
        """The question, after the name of whoever owes the answer if it does not have that."""
        asking = self.form.question()
        if asking is None:
            return text.BLANK
        table = self.form.view
        if asking.owed_by is None:
            return span(f"{asking.label}:", BOLD)
        style = text.tint(table, asking.owed_by, bold=True)
        name = name_of(table, asking.owed_by)
        if name in asking.label:
            return span(f"{asking.label}:", style)
        return text.line(span(name, style), span(f" · {asking.label}:", BOLD))

    def place_question(self) -> None:
        """Fits the question, the answer, its meaning and the keys into the last line."""
        width = self.app.size.width - 2
        lead_width = min(self.lead().cell_length + 1, width - SHORTEST_INPUT // 2)
        self.lead_words.styles.width = lead_width
        room = width - lead_width - span(self.input.value).cell_length - 1
        asking = self.form.question()
        meaning = gloss(asking.field) if asking and not asking.dice else text.BLANK
        hints = [text.key_hint(*hint) for hint in self.hints_for(ON_THE_LAST_LINE)]
        while hints and text.join(hints).cell_length + meaning.cell_length + 2 > room:
            del hints[0]
        self.input.gloss(text.spread(meaning, text.join(hints), room))

    def footer_word(self, binding: Binding) -> str:
        if binding.id == "battle.switch":
            other_way = self.form.other_way() or ""
            return other_way if self.has_class("-narrow") else f"type {other_way}"
        if binding.id == "form.up":
            return "answers"
        if binding.id == "form.enter":
            return self.form.next_step()
        return binding.description

    def hints_for(self, ids: list[str]) -> list[Hint]:
        active = self.bindings_by_id()
        return [(self.key_for(key), self.footer_word(active[key])) for key in ids if key in active]


def reckon(task: OddsTask) -> Prospects:
    """It runs in a worker, where a fault would end the app."""
    try:
        return task.run()
    except Exception as problem:
        return Prospects(notes=[explain(problem)])
