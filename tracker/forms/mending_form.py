"""An old entry's own form, filled in, which tries the rule on the table as it stood then."""

import re

from tracker.campaigns.campaign import Campaign
from tracker.corrections.editing import Mending
from tracker.corrections.recorded import CELL_ANSWERS
from tracker.errors import Refusal, Sealed
from tracker.forms.battle_form import DICE_KEYS, HITS_KEYS, BattleForm
from tracker.forms.procedure_form import ProcedureForm
from tracker.forms.roster_form import RosterForm
from tracker.rules import printed_tables
from tracker.rules.fields import OPEN_ROUND, Choice, Dice, Rounds, Text
from tracker.rules.procedure import FormField
from tracker.state.narration import Narration, Place
from tracker.state.table import UNKNOWN, Table

ONE_OF_A_LIST = re.compile(r"[^\s,/]+")
NUMBER = re.compile(r"\d+")


class MendingForm(ProcedureForm):
    """Enter goes through what was typed. Once that is changed, Enter is done with the form."""

    def __init__(self, campaign: Campaign, mending: Mending) -> None:
        assert mending.procedure is not None
        self._campaign = campaign
        self.mending = mending
        self.mends = mending.number
        super().__init__(mending.procedure, campaign, mending.typed)
        self._take_up_entry()
        self.offered = dict(self.preview().narration.offers)
        if done_without := self.preview().narration.wanted:
            self._declined.add(done_without)
        self._leave_suggestions_out()
        self._opened_with = self.call().texts
        self._first_fields = {field.key for field in self.read()}
        self.key = self._first_figure() or self.key

    def _take_up_entry(self) -> None:
        """Runs once the form has the entry's texts, for a subclass to adjust them."""

    def _leave_suggestions_out(self) -> None:
        """An answer that only took the tracker's suggestion is worked out again."""
        for key, (_, suggestion) in self.offered.items():
            if suggestion and self.texts.get(key) == suggestion:
                others = {each: text for each, text in self.texts.items() if each != key}
                if self._comes_to_the_same(others):
                    self.texts = others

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
        is_as_opened = field.text == self.mending.typed.get(field.key)
        if is_prose or not is_as_opened or (isinstance(spec, Choice) and not spec.many):
            return []
        pattern = ONE_OF_A_LIST if isinstance(spec, Dice | Rounds | Choice) else NUMBER
        return [found.span() for found in pattern.finditer(field.text)]

    @property
    def view(self) -> Table:
        return self.mending.view

    @property
    def is_changed(self) -> bool:
        return self.call().texts != self._opened_with

    def is_outdated(self) -> bool:
        return not self.mending.is_in(self._campaign)

    def working_table(self) -> Table:
        return self.mending.table_for(self.call(), self.unsealed)

    def _unseal(self, sealed: Sealed) -> None:
        """A seat reveals nothing from here."""
        if not self._campaign.viewer.is_host:
            raise Refusal("That needs another seat's secret, so mend it on the shared screen.")
        self.unsealed = True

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
        """The preview shows what the tracker would choose, and Escape leads back to change it."""
        return super()._new_offer(narration) if narration.goes_on else None

    def last_step(self) -> str:
        step = super().last_step()
        return "preview" if step == "apply" else step

    # Printed cells

    def want_cell(self) -> bool:
        """One that the campaign has learnt since is not asked for again."""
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
            raise Refusal("This cell cannot be given here. Type it first, with: cells")

    def _add_cell(self, place: Place, text: str) -> bool:
        """To the command, after the other cells that it brings. False if it is not read there."""
        before = dict(self.texts)
        self.texts[CELL_ANSWERS] = ";".join([*map(str, self._cells_brought().values()), text])
        if "/".join(place) in self._cells_brought():
            return True
        self.texts = before
        return False

    def _cells_brought(self) -> dict[str, int | str | None]:
        return printed_tables.changed(self.preview().table.values.effects())


class BattleMendingForm(MendingForm, BattleForm):
    def _take_up_entry(self) -> None:
        """All its rounds stay in one field, so that mending an early one keeps the rest."""
        self.texts = self.mending.typed
        self.asked = set(self.texts)
        self.rounds = []
        self.title = self.procedure.name
        self.by_hits = {side for key, side in HITS_KEYS.items() if self._gives(key)}
        self.by_hits -= {side for key, side in DICE_KEYS.items() if self._gives(key)}
        self.unsealed = bool(self.mending.entry.reveals)  # its strengths are in the log

    def _gives(self, key: str) -> bool:
        return bool(self.texts.get(key, "").strip(f"{OPEN_ROUND}/ "))

    def _start_round(self, texts: dict[str, str]) -> None:
        super()._start_round(texts)
        self.title = f"{self.procedure.name} · a further round"


class RosterMendingForm(MendingForm, RosterForm):
    pass


MENDING_FORMS: dict[type[ProcedureForm], type[MendingForm]] = {
    ProcedureForm: MendingForm,
    BattleForm: BattleMendingForm,
    RosterForm: RosterMendingForm,
}
"""For each kind of form, the one that mends its entries."""
