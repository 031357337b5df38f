"""An old entry's own form, filled in, which tries the rule on the table as it stood then."""

import re
from contextlib import suppress

from tracker.campaigns.campaign import Campaign
from tracker.commands.language import Correction
from tracker.corrections.editing import OpenedEntry
from tracker.corrections.recorded import CELL_ANSWERS
from tracker.errors import Refusal, Sealed
from tracker.forms.battle_form import DICE_KEYS, HITS_KEYS, BattleForm
from tracker.forms.procedure_form import ProcedureForm
from tracker.forms.roster_form import RosterForm
from tracker.rules import printed_tables
from tracker.rules.fields import OPEN_ROUND, Choice, Dice, Rounds, Text, Units
from tracker.rules.procedure import FormField
from tracker.state.narration import Narration, Place
from tracker.state.table import UNKNOWN, Table

ONE_OF_A_LIST = re.compile(r"[^\s,/]+")
NUMBER = re.compile(r"\d+")


def takes_forces(field: FormField) -> bool:
    spec = field.field
    return isinstance(spec.each if isinstance(spec, Rounds) else spec, Units)


class CorrectionForm(ProcedureForm):
    """Enter steps through what was typed. Once that is changed, Enter opens the preview."""

    def __init__(self, campaign: Campaign, opened: OpenedEntry) -> None:
        assert opened.procedure is not None
        self._campaign = campaign
        self.opened = opened
        super().__init__(opened.procedure, campaign, opened.typed)
        self.correction = Correction(opened.number)
        self._take_up_entry()
        self.offered = dict(self.preview().narration.offers)
        if done_without := self.preview().narration.wanted:
            self._declined.add(done_without)
        self._leave_suggestions_out()
        self._put_forces_in_words()
        self._opened_with = self.call().texts
        self._first_fields = {field.key for field in self.read()}
        self.key = self._first_figure() or self.key

    def _take_up_entry(self) -> None:
        """Let a subclass adjust the entry's texts, once the form has them."""

    def _leave_suggestions_out(self) -> None:
        """Empty the answers that only took a suggestion, so that they are worked out anew."""
        for key, (_, suggestion) in self.offered.items():
            if suggestion and self.texts.get(key) == suggestion:
                others = {each: text for each, text in self.texts.items() if each != key}
                if self._comes_to_the_same(others):
                    self.texts = others

    def _put_forces_in_words(self) -> None:
        """Reword each force as a player would type it, if that reads back the same."""
        fields, given = self.procedure.read(self.view, self.texts)
        for field in fields:
            if not (field.text and field.reading and takes_forces(field)):
                continue
            spec = field.field
            text = field.reading
            if isinstance(spec, Rounds):
                rounds = (spec.each.in_words(each or {}, self.view, given) for each in field.value)
                text = "/".join(each or OPEN_ROUND for each in rounds)
            with suppress(Refusal):
                if spec.write(spec.parse(text, self.view, given)) == spec.write(field.value):
                    self.texts[field.key] = text

    def _comes_to_the_same(self, texts: dict[str, str]) -> bool:
        before = self.preview()
        trial = self.attempt(self._call(self.procedure.read(self.view, texts)[0]))
        return trial.stop is None and trial.table.state == before.table.state

    def _first_figure(self) -> str | None:
        typed = [field for field in self.fields_in_view() if field.text]
        figures = [field for field in typed if not isinstance(field.field, Choice)]
        return next((field.key for field in figures or typed), None)

    def figures(self, field: FormField) -> list[tuple[int, int]]:
        spec = field.field
        is_prose = isinstance(spec, Text) and any(map(str.isalpha, field.text))
        is_as_opened = field.text == self.opened.typed.get(field.key)
        if takes_forces(field) and not field.problem:  # its numbers are seldom at its end
            return [found.span() for found in NUMBER.finditer(field.text)]
        if is_prose or not is_as_opened or (isinstance(spec, Choice) and not spec.many):
            return []
        pattern = ONE_OF_A_LIST if isinstance(spec, Dice | Rounds | Choice) else NUMBER
        return [found.span() for found in pattern.finditer(field.text)]

    @property
    def view(self) -> Table:
        return self.opened.view

    @property
    def is_changed(self) -> bool:
        return self.call().texts != self._opened_with

    def is_outdated(self) -> bool:
        return not self.opened.is_in(self._campaign)

    def working_table(self) -> Table:
        return self.opened.table_for(self.call(), self.unsealed)

    def _unseal(self, sealed: Sealed) -> None:
        """Use the secrets on the shared screen. A seat goes on without, to make a request."""
        self.unsealed = self._campaign.viewer.is_host

    # Enter

    def next_stop(self) -> str | None:
        if self.rounds:
            return super().next_stop()
        fields = self.fields_in_view()
        keys = [field.key for field in fields]
        later = fields[keys.index(self.key) + 1 :] if self.key in keys else []
        if not self.is_changed:
            return next((field.key for field in later if field.text), None)
        return next((field.key for field in later if self._is_newly_asked(field)), None)

    def _is_newly_asked(self, field: FormField) -> bool:
        return self.wants_answer(field) and field.key not in self._first_fields

    def _new_offer(self, narration: Narration) -> str | None:
        """Stop at an offer only between rounds, since the preview shows the tracker's choice."""
        return super()._new_offer(narration) if narration.goes_on else None

    def last_step(self) -> str:
        step = super().last_step()
        return "preview" if step == "save" else step

    # Printed cells

    def want_cell(self) -> bool:
        """Ask for a missing cell, unless the campaign has learnt it since."""
        while super().want_cell() and self.wanted:
            cell = self._campaign.view.cell(*self.wanted)
            if cell == UNKNOWN or not self._add_cell(self.wanted, str(cell)):
                return True
        return False

    def give_cell(self, place: Place, text: str) -> None:
        if not text.strip():
            super().give_cell(place, text)
            return
        printed_tables.store(self.view.scratch(), place, text, CELL_ANSWERS)  # or refuses it
        if not self._add_cell(place, text):
            raise Refusal("This chart value cannot be given here. Type it first, with: cells")

    def _add_cell(self, place: Place, text: str) -> bool:
        """Add a cell to those that the command gives. False means the rule does not read it."""
        before = dict(self.texts)
        self.texts[CELL_ANSWERS] = ";".join([*map(str, self._cells_brought().values()), text])
        if "/".join(place) in self._cells_brought():
            return True
        self.texts = before
        return False

    def _cells_brought(self) -> dict[str, int | str | None]:
        return printed_tables.changed(self.preview().table.values.effects())


class BattleCorrectionForm(CorrectionForm, BattleForm):
    def _take_up_entry(self) -> None:
        """All its rounds stay in one field, so that correcting an early one keeps the rest."""
        self.texts = self.opened.typed
        self.asked = set(self.texts)
        self.rounds = []
        self.title = self.procedure.name
        self.by_hits = {side for key, side in HITS_KEYS.items() if self._gives(key)}
        self.by_hits -= {side for key, side in DICE_KEYS.items() if self._gives(key)}
        self.unsealed = bool(self.opened.entry.reveals)  # its strengths are in the log

    def _gives(self, key: str) -> bool:
        return bool(self.texts.get(key, "").strip(f"{OPEN_ROUND}/ "))

    def _start_round(self, texts: dict[str, str]) -> None:
        super()._start_round(texts)
        self.title = f"{self.procedure.name} · a further round"


class RosterCorrectionForm(CorrectionForm, RosterForm):
    pass


CORRECTION_FORMS: dict[type[ProcedureForm], type[CorrectionForm]] = {
    ProcedureForm: CorrectionForm,
    BattleForm: BattleCorrectionForm,
    RosterForm: RosterCorrectionForm,
}
"""For each kind of form, the one that corrects its entries."""
