"""The base of every procedure's form: drafts, follow-ups, printed cells and saving."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.binding import Binding
from textual.content import Content

from screens.shell import saving
from screens.shell.base import key_in_prose
from screens.shell.forms import launch
from screens.shell.forms.base import FormScreen
from screens.shell.keys import GRID_KEY
from screens.shell.play import Change, Draft
from screens.shell.prompts import Ask
from screens.shell.standing_notices import battle_notice, waiting_notice
from screens.shell.title_bar import correction_bar, title_bar
from screens.text import styled
from screens.text.notices import Notice
from screens.widgets.binding import READ_ALL, bind
from tracker.campaigns.campaign import Campaign, Entry
from tracker.forms.procedure_form import FollowUp, ProcedureForm
from tracker.rules import printed_tables
from tracker.rules.game import rules_of
from tracker.rules.procedure import Procedure
from tracker.state import paths
from tracker.state.narration import Place
from tracker.state.table import Table

if TYPE_CHECKING:
    from tracker.forms.procedure_form import Source

USUAL = ("undo", "owed")  # the ids of the letters that are most often pressed after an entry
GRID = bind(GRID_KEY, "grid", "Copy in the whole chart", "whole chart", id="form.grid")


class AskCell(Ask):
    """Asks for a printed cell, and offers its whole table."""

    BINDINGS = [GRID]
    FOOTER = ["prompt.done", "form.grid", "back"]
    open_grid: Callable[[], object] | None = None
    chart = ""

    def __init__(self) -> None:
        super().__init__()
        self.input.passes = "#"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "grid" or self.open_grid is not None

    def footer_word(self, binding: Binding) -> str:
        word = super().footer_word(binding)
        return f"{word}: {self.chart}" if binding.id == GRID.id else word

    def action_grid(self) -> None:
        self.tracker.back()
        if self.open_grid:
            self.open_grid()


def coming_notice(lead: FollowUp) -> Notice:
    more = f" ({len(lead.waiting)} more after it)" if lead.waiting else ""
    return Notice(f"→ Next: {lead.reason}{more}", styled.BOLD)


class ProcedureScreen(FormScreen[ProcedureForm]):
    """Starts, leaves and applies a procedure's form. Its subclasses give the layout."""

    BINDINGS = [
        bind("escape", "back", "Back, keeping what is typed", "back", id="back"),
        bind("pagedown", "read", "Read the whole result and odds", id=READ_ALL, priority=True),
    ]
    FORM: ClassVar[type[ProcedureForm]] = ProcedureForm

    def __init__(self) -> None:
        super().__init__()
        self._resumed: dict[str, str] | None = None  # a draft, as it was taken up
        self._is_unasked = False  # it opened by itself, and has had no key yet
        self._saved: Entry | None = None  # what applying the form made

    def start(
        self, procedure: Procedure, source: "Source", texts: dict[str, str] | None = None
    ) -> None:
        self.set_form(self.new_form(procedure, source, texts))

    def new_form(
        self, procedure: Procedure, source: "Source", texts: dict[str, str] | None
    ) -> ProcedureForm:
        return self.FORM(procedure, source, texts)

    def resume(self, form: ProcedureForm) -> None:
        form.lead = None
        form.alarm = ""
        self.set_form(form)
        self._resumed = dict(form.texts)
        escape = key_in_prose("back", "Escape")
        self.tracker.notices.warn(f"This is what you had typed. {escape} now clears it.")

    def make_follow_up(self, lead: FollowUp) -> None:
        """Mark the form as opened by an earlier entry."""
        self.form.lead = lead
        self.mark_as_to_do()
        self.mark_unasked()

    def mark_as_to_do(self) -> None:
        self.form.is_for_to_do = True
        self.form.go_to_first()
        self.load_field()

    def mark_unasked(self) -> None:
        """Note that the form opened by itself, so its first key may be for the screen under it."""
        self._is_unasked = True

    def before_key(self, event: events.Key) -> None:
        """Close a form that opened by itself if its first key is for the screen underneath."""
        if event.key == "space":
            return  # it may be meant for the form, and at home it would end a step
        was_unasked = self._is_unasked
        self._is_unasked = False
        if was_unasked and self._is_for_screen_under(event):
            self.pass_key_down(event)

    def _is_for_screen_under(self, event: events.Key) -> bool:
        character = event.character or ""
        theirs = self.tracker.open_screens[-2].active_bindings.get(event.key)
        if theirs is None or not event.is_printable or event.key in self.active_bindings:
            return False
        return not self._could_be_answer(character, is_usual=theirs.binding.id in USUAL)

    def _could_be_answer(self, character: str, is_usual: bool) -> bool:
        """Whether a key could begin an answer. In a field of options, most letters count."""
        current = self.form.current
        if character.isalpha() and current and current.options and not is_usual:
            return True
        return self.form.could_begin_with(character)

    def takes_enter_after_saving(self) -> bool:
        return not self.form.might_roll()

    def heading(self, width: int) -> Content:
        form = self.form
        if isinstance(form.source, Table):
            game = styled.span(f" {form.source.setup.game.name}", styled.BOLD)
            return styled.spread(game, styled.span("nothing is saved ", styled.DIM), width)
        play = self.tracker.require_play()
        if form.correction:
            return correction_bar(play, form.correction, form.view, width)
        return title_bar(play, width)

    def is_outdated(self) -> bool:
        return self.form.is_outdated()

    def messages(self) -> list[Notice]:
        play = self.tracker.play
        waiting = waiting_notice(play) if play else []
        if play and play.campaign.own_answers() and play.battle is not self.form:
            waiting += battle_notice(play)
        return list(dict.fromkeys([*waiting, *self.lead_notices(), *super().messages()]))

    def lead_notices(self) -> list[Notice]:
        """Return the result that led to this follow-up. A low window drops it at the first key."""
        lead = self.form.lead
        if lead is None or (self.has_class("-low") and not self._is_unasked):
            return []
        return [Notice(f"✓ {lead.result}", styled.GOOD), coming_notice(lead)]

    def footer_word(self, binding: Binding) -> str:
        if binding.id == "back" and self.form.lead:
            return "do it later"
        return super().footer_word(binding)

    def set_form(self, form: ProcedureForm) -> None:
        self._resumed = None
        self._saved = None
        self._is_unasked = False
        super().set_form(form)

    def action_back(self) -> None:
        """Close the form, keeping it as a draft. In a draft that was just reopened, clear it."""
        form = self.form
        if form.correction:
            self.tracker.back()
            return
        is_typed_in = isinstance(form.source, Campaign) and form.is_typed_in
        if is_typed_in and form.texts == self._resumed:
            self.start(form.procedure, form.source, form.given)
            return
        if is_typed_in and not form.procedure.hides_typing:  # the next player may be another
            draft = Draft(paths.position(form.view.state), form)
            self.tracker.require_play().drafts[form.procedure.id] = draft
        self.tracker.back()

    def bookmark(self) -> Callable[[], object]:
        form = self.form
        resumed = self._resumed

        def put_back() -> None:
            if self.form is not form:
                self.set_form(form)
            self._resumed = resumed
            if self.tracker.play:
                self.tracker.play.drafts.pop(form.procedure.id, None)

        return put_back

    def in_full(self, width: int) -> list[Content]:
        """Draw all that the form has to say. A layout adds whatever it may show of the result."""
        return styled.wrap(self.form.about, width)

    def action_read(self) -> None:
        self.tracker.open_page("text", self.form.title, self.in_full)

    def action_enter(self) -> None:
        self._resumed = None
        was_unsealed = self.form.unsealed
        super().action_enter()
        if self.form.unsealed and not was_unsealed and self.app.screen is self:
            self.log_secrets_shown()
        self.ask_for_cell()

    def log_secrets_shown(self) -> None:
        """Log whose secrets the form has begun to show, since it may be left unsaved."""
        play = self.tracker.require_play()
        owners = dict.fromkeys(self.form.preview().narration.reveals)
        if hidden := [each for each in owners if each not in play.campaign.visible]:
            play.log_look(f"The shared screen shows a secret of {play.table.names(hidden)}")

    def ask_for_missing_cell(self) -> None:
        self.form.want_cell()
        if self.form.wanted is None and self.form.offers_a_row():
            self.form.go_on_from_cell()
            self.load_field()
            self.redraw()
        self.ask_for_cell()

    def ask_for_cell(self) -> None:
        """Ask for the unknown cell of a printed table that the form needs, if any."""
        form = self.form
        place = form.wanted
        form.wanted = None
        if place is None:
            return
        guide = rules_of(form.view).copy_guide
        is_needed = form.preview().stop is not None
        if guide and guide.question_for(form.view, place) and (self.has_grid or not is_needed):
            self.choose_cell(place)
            return

        def given(typed: str) -> None:
            form.give_cell(place, typed)
            self.load_field()  # the cursor may now be on that value's own row
            if typed.strip():
                self.ask_for_missing_cell()

        prompt = self.tracker.kept(AskCell)
        prompt.chart = form.view.printed(place[0]).name
        prompt.open_grid = partial(self.open_grid, place) if self.has_grid else None
        prompt.start(printed_tables.question_with_advice(form.view, place), given, does="go on")
        self.tracker.open(prompt)

    def choose_cell(self, place: Place) -> None:
        """Open the lists for a cell that is chosen and not typed. Leaving them declines it."""
        self.form.give_cell(place, "")
        if self.has_grid:
            self.tracker.open_page(
                "grid", place[0], place, then=partial(self.back_from_lists, place[0])
            )

    def back_from_lists(self, chart: str) -> None:
        """Decline what the player has left uncopied there, and go on with the form."""
        wanted = self.form.preview().narration.wanted
        if wanted and wanted[0] == chart:
            self.form.give_cell(wanted, "")
        if self.app.screen is self:
            self.load_field()

    @property
    def has_grid(self) -> bool:
        """Whether a printed table's grid can open, which needs a campaign to save its cells in."""
        return isinstance(self.form.source, Campaign) and not self.form.source.viewer.watch

    def open_grid(self, place: Place) -> None:
        self.tracker.open_page("grid", place[0], place, then=self.back_from_grid)

    def back_from_grid(self) -> None:
        """Take in the cells typed in the grid, and ask for any that the form still lacks."""
        if self.app.screen is self:
            self.form.drop_known_cells()
            self.ask_for_missing_cell()
            self.load_field()

    def apply(self) -> None:
        form = self.form
        if isinstance(form.source, Table):
            self.tracker.notices.tell("That is the result. Change any answer, or go back.")
            return
        play = self.tracker.require_play()
        play.require_all_saved()

        def applied(entry: Entry) -> None:
            play.drafts.pop(form.procedure.id, None)
            if self.form is form and self.app.screen is self:
                self._saved = entry
                self.applied()

        def correct() -> None:
            if form.correction:
                correction = replace(form.correction, command=str(form.call()))
                saving.correct(self.tracker, correction, self.corrected)

        def cells_saved(entry: Entry) -> None:
            form.forget_cells()
            correct()  # only now, since it is worked out with those cells

        if cells := form.cell_entry():
            play.make(Change(partial(play.campaign.do, cells), cells_saved))
        else:
            correct()
        if not form.correction:
            self.save(applied)

    def corrected(self, entry: Entry) -> None:
        """Leave the form, for the follow-up of an entry that was inserted."""
        if self.tracker.front is self:
            self.tracker.back()
            if entry.kind == "insert":
                launch.open_follow_up(self.tracker, entry, self.form.lead)

    def save(self, then: Callable[[Entry], object]) -> None:
        saving.perform(self.tracker, self.form.call(), then)

    def applied(self) -> None:
        """Leave the form, for its follow-up if it has one."""
        self.tracker.back()
        if self._saved:
            launch.open_follow_up(self.tracker, self._saved, self.form.lead)
