"""A procedure's form, which tries the rule on a scratch table as each key is typed."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from typing import TYPE_CHECKING

from tracker import words
from tracker.campaigns.campaign import Campaign
from tracker.catalog import standalone
from tracker.commands.language import Act, Call, Correction
from tracker.errors import Question, Refusal, Sealed, Unrolled
from tracker.forms.form import Form
from tracker.loaded import play
from tracker.rules import printed_tables
from tracker.rules.fields import OPEN_ROUND, Field, Rounds, Text
from tracker.rules.procedure import WIDEST_LABEL, FormField, Procedure
from tracker.state import paths
from tracker.state.narration import Narration, Place
from tracker.state.table import UNKNOWN, Table
from tracker.views import log

if TYPE_CHECKING:
    from tracker.campaigns.earlier import EarlierCampaign

    Source = Campaign | EarlierCampaign | Table  # a bare table has no campaign to save in

CELL_KEY = "cell:"  # begins the key of a held cell's field


@dataclass
class Preview:
    table: Table
    changes: list[log.Change]
    stop: Refusal | None  # why the rule did not reach its end

    @property
    def narration(self) -> Narration:
        return self.table.narration


@dataclass
class FollowUp:
    """How a form came to be opened as a follow-up."""

    result: str  # of the entry before
    reason: str  # what is owed
    waiting: list[str]  # the keys of the follow-ups that come after this one


class ProcedureForm(Form):
    def __init__(
        self, procedure: Procedure, source: "Source", texts: dict[str, str] | None = None
    ) -> None:
        self.procedure = procedure
        self.source = source
        # The correction that applying it makes, with no command yet. None makes a new entry.
        self.correction: Correction | None = getattr(source, "insertion", None)
        self.title = procedure.name
        self.about = procedure.help
        self.given = dict(texts or {})  # the inputs that it was opened with
        self.lead: FollowUp | None = None
        self.is_for_to_do = False  # then Enter passes over the inputs that came with it
        self.cells: dict[Place, str] = {}  # printed cells, held until the form is applied
        self._cell_fields: dict[Place, FormField] = {}  # where each can be typed again
        self._with_cells: tuple[Table, Table] | None = None  # the campaign's view, and the form's
        self.offered: dict[str, tuple[str, str]] = {}  # offers that the cursor has stopped at
        self.roll_limit: float = 0  # how many of the app's dice the player has asked to see
        self.rounds: list[dict[str, str]] = []  # what was typed in rounds that are over
        self.wanted: Place | None = None  # a printed cell that the screen should ask for
        self._declined: set[Place] = set()
        self._preview: tuple[object, Preview] | None = None
        self._read: tuple[Table, dict[str, str], list[FormField]] | None = None
        self.unsealed = False  # the shared screen has been told to use the secrets it needs
        self._is_unsealed_for_saving = False  # and for nothing that is typed afterwards
        super().__init__(texts)

    @property
    def view(self) -> Table:
        if isinstance(self.source, Table):
            return self.source
        view = self.source.view
        if self._with_cells is None or self._with_cells[0] is not view:
            self._with_cells = view, self._knowing_cells(view)
        return self._with_cells[1]

    @property
    def is_typed_in(self) -> bool:
        changed = (text != self.given.get(key, "") for key, text in self.texts.items())
        return any(changed) or bool(self.cells or self.rounds)

    def has_no_result(self) -> bool:
        """Whether the rule has not begun, and has no refusal to add to the one already shown."""
        preview = self.preview()
        if preview.stop is None or preview.narration.procedure is not None:
            return False
        return isinstance(preview.stop, Question) or str(preview.stop) == self.alarm

    def is_outdated(self) -> bool:
        """Whether the form is a follow-up that is no longer owed."""
        if self.lead is None:
            return False
        return all(item.procedure not in self.procedure.ids for item in self.view.owed().values())

    @property
    def owner(self) -> str | None:
        """The faction whose secrets the form takes, once that is known."""
        return next((field.value for field in self.read() if field.key == "by"), None)

    def is_hidden(self, field: FormField) -> bool:
        """Whether what is typed in a field must not be shown, since others can see the screen."""
        if isinstance(self.source, Table) or not field.field.hidden_as_typed:
            return False
        if self.owner is None:
            return not self.source.visible
        return self.source.viewer.is_host and self.owner not in self.source.visible

    @property
    def hides_result(self) -> bool:
        """Whether the result would tell of hidden answers. Only saving then tries the rule."""
        hidden = [field for field in self.read() if self.is_hidden(field)]
        return any(field.text or field.row for field in hidden)

    def could_begin_with(self, character: str) -> bool:
        """Whether an answer to the current field could begin with a character."""
        field = self.current
        if field is None:
            return False
        if character.isdigit() or words.matches(character, field.options):
            return True
        fields = self.procedure.read(self.view, self.texts | {field.key: character})[0]
        return not any(each.problem for each in fields if each.key == field.key)

    def read(self) -> list[FormField]:
        """Return the fields.

        Screens ask often, so they are kept until the table or a text changes.
        """
        view = self.view
        if self._read is None or self._read[:2] != (view, self.texts):
            self._read = view, dict(self.texts), self.procedure.read(view, self.texts)[0]
        return self._read[2]

    def fields_in_view(self) -> list[FormField]:
        return [*super().fields_in_view(), *self._cell_fields.values()]

    def write(self, text: str) -> None:
        for place, field in self._cell_fields.items():
            if field is self.current:
                self._retype_cell(place, text)
                return
        if self._is_unsealed_for_saving:
            self.unsealed = self._is_unsealed_for_saving = False
        super().write(text)

    def is_suggested(self, field: FormField) -> bool:
        is_offered = field.key in self.offered and self.offered[field.key][1] == field.text
        return is_offered or self._came_with_to_do(field)

    def _came_with_to_do(self, field: FormField) -> bool:
        if not self.is_for_to_do or (field.required and field.value is None):
            return False
        return field.text == self.given.get(field.key)

    def wants_answer(self, field: FormField) -> bool:
        """Whether Enter stops at a field. It skips those that a to-do or the name has filled in."""
        if field.text and field.text == self.procedure.implied_inputs.get(field.key):
            return field.field.stop
        return super().wants_answer(field) and not self._came_with_to_do(field)

    def call(self) -> Call:
        """Return the command for what is typed in the fields that apply."""
        return self._call(self.read())

    def _call(self, fields: list[FormField]) -> Call:
        texts = {field.key: field.text for field in fields if field.text}
        for key, field in self._by_round().items():
            parts = [each.get(key, "").strip() for each in (*self.rounds, texts)]
            if field.stop or any(parts):
                texts[key] = "/".join(part or OPEN_ROUND for part in parts)
        return Call(self.procedure, texts)

    def _by_round(self) -> dict[str, Field]:
        """Return the fields that are answered again in each round."""
        fields = self.procedure.keys(self.view)
        return {key: field for key, field in fields.items() if isinstance(field, Rounds)}

    def _start_round(self, texts: dict[str, str]) -> None:
        keys = list(self._by_round())
        over = {*keys, *self.offered}
        self.texts = {key: text for key, text in self.texts.items() if key not in over} | texts
        self._put_round_in_title()
        self.key = keys[0]
        self.offered = {}
        self.asked = set()

    def _put_round_in_title(self) -> None:
        self.title = self.procedure.name
        if self.rounds:
            self.title += f" · round {len(self.rounds) + 1}"

    def step_back(self) -> bool:
        if not self.rounds or any(self.texts.get(key) for key in self._by_round()):
            return False
        self._start_round(self.rounds.pop())
        return True

    def in_place_of_fields(self) -> str:
        if self.preview().narration.wanted:
            return "This needs a chart value, which is asked for once."
        return super().in_place_of_fields()

    def last_step(self) -> str:
        preview = self.preview()
        if isinstance(preview.stop, Unrolled):
            return "roll"
        if isinstance(preview.stop, Sealed):
            return "show it" if preview.stop.paths else "save"
        narration = preview.narration
        wants_cell = narration.wanted is not None and narration.wanted not in self._declined
        if preview.stop or wants_cell or narration.goes_on or self._new_offer(narration):
            return "go on"
        return "finish" if isinstance(self.source, Table) else "save"

    def might_roll(self) -> bool:
        """Whether Enter would roll the app's dice, or run a rule that cannot be previewed."""
        return not self.next_stop() and isinstance(self.preview().stop, Unrolled | Sealed)

    def preview(self) -> Preview:
        if self.hides_result:
            return Preview(self.view.scratch(), [], Sealed())
        key = self.view, self.call().texts, self.roll_limit, self.unsealed
        if self._preview is None or self._preview[0] != key:
            self._preview = key, self._unanswered() or self.attempt(self.call())
        return self._preview[1]

    def _unanswered(self) -> Preview | None:
        """Stop at an empty field that only a command may leave out, if there is one."""
        for each in self.read():
            if each.field.needed and each.value is None and not each.problem:
                question = Question(f"This needs an answer: {each.field.label}.", each.key)
                return Preview(self.working_table(), [], question)
        return None

    def working_table(self) -> Table:
        """Return a scratch table, with the secrets if the shared screen may use them."""
        if self.unsealed and not isinstance(self.source, Table):
            return self._knowing_cells(self.source.whole_table())
        return self.view.scratch()

    def attempt(self, call: Call) -> Preview:
        table = self.working_table()
        table.roll_limit = self.roll_limit
        try:
            play(table, call)
        except Refusal as refusal:
            return Preview(table, [], refusal)
        public = [effect for effect in table.values.effects() if not paths.audience(effect[0])]
        changes = [] if table.standalone else log.changes(table, public)
        return Preview(table, log.without_forecasts(changes), None)

    def odds_question(self) -> Call:
        """Return the command to find odds for, without any optional field that is half typed."""
        return self._call([each for each in self.read() if each.required or not each.problem])

    def move(self, by: int) -> None:
        super().move(by)
        if by < 0:
            self.unsealed = False

    def enter(self) -> bool:
        field = self.current
        stop = self.preview().stop if field and not field.problem else None
        if stop and stop.field == self.key and not isinstance(stop, Question):
            self.refuse(stop)
            return False
        if isinstance(stop, Sealed) and self._needs_secrets_now(stop):
            self._unseal(stop)
            self._is_unsealed_for_saving = not stop.paths
            if self.unsealed and stop.paths and not self.next_stop():
                return False  # the players see what was revealed before they decide
        return super().enter()

    def _needs_secrets_now(self, sealed: Sealed) -> bool:
        """Whether this Enter may use secrets. Those that stay hidden wait for the last Enter."""
        return bool(sealed.paths) or not (self.hides_result or self.next_stop())

    def _unseal(self, sealed: Sealed) -> None:
        """Let the shared screen use the secrets that the rule needs. A seat may not."""
        if not isinstance(self.source, Table) and self.source.viewer.is_host:
            self.unsealed = True

    def finish(self) -> bool:
        just_rolled = isinstance(self.preview().stop, Unrolled)
        if just_rolled:
            self._roll()
        preview = self.preview()
        stop = preview.stop
        if self.want_cell():
            return False
        if isinstance(stop, Question) and stop.field and stop.field != self.key:
            is_suggested = stop.field == self._new_offer(preview.narration)
            (self._go_to_offer if is_suggested else self.go_to)(stop.field)
        elif stop and not isinstance(stop, Sealed):
            self.refuse(stop)
        elif key := self._new_offer(preview.narration):
            self._go_to_offer(key)
        elif preview.narration.goes_on and not just_rolled:
            self.rounds.append({key: self.texts.get(key, "") for key in self._by_round()})
            self._start_round({})
        else:
            return not just_rolled
        return False

    def _go_to_offer(self, key: str) -> None:
        offer = self.preview().narration.offers[key]
        if key in self.offered and self.texts.get(key) == self.offered[key][1]:
            self.texts[key] = ""  # the old suggestion gives way to the new
        self.offered[key] = offer
        self.texts[key] = self.texts.get(key) or self.offered[key][1]
        self.go_to(key)

    def offers_a_row(self) -> bool:
        """Whether the rule asks for a row that the form would otherwise leave out."""
        offers = self.preview().narration.offers
        return any(each.row and each.field.asked and each.key in offers for each in self.read())

    def go_on_from_cell(self) -> None:
        """Go to the first choice that the known cells have raised, if nothing comes before it."""
        preview = self.preview()
        key = self._new_offer(preview.narration)
        if key and preview.stop is None:
            self._go_to_offer(key)

    def _roll(self) -> None:
        """Roll the app's dice. In a campaign they go on record before they are shown."""
        if not isinstance(self.source, Table):
            self.source.show_dice(self._rolled)
        self.roll_limit = len(self._rolled().drawn)

    def _rolled(self) -> Table:
        table = self.working_table()
        table.roll_limit = inf
        with suppress(Refusal):
            play(table, self.call())
        return table.roller

    def want_cell(self) -> bool:
        """Set `wanted` to the unknown cell that the rule needs. Return True if there is one."""
        preview = self.preview()
        wanted = preview.narration.wanted
        stop = preview.stop
        needed = isinstance(stop, Question) and stop.field == "cell"
        self.wanted = wanted if needed or wanted not in self._declined else None
        return self.wanted is not None

    def give_cell(self, place: Place, text: str) -> None:
        """Take a printed cell's value. In a campaign it is held until `cell_entry` saves it."""
        if not text.strip():
            self._declined.add(place)
        elif not isinstance(self.source, Table):
            fill_cells(self.view.scratch(), {place: text})  # refuses what cannot be that cell
            self.cells[place] = text
            self._cell_fields[place] = self.cell_field(place, text)
            self._with_cells = None
        else:
            fill_cells(self.source, {place: text})
            standalone.remember(self.source)
            self._read = None
            self._preview = None

    def cell_field(self, place: Place, text: str) -> FormField:
        table_key, row, column = place
        advice = self.view.printed(table_key).advice(column)
        about = f"{advice} The tracker remembers it.".strip()
        label = printed_tables.describe(self.view, place)
        if len(label) > WIDEST_LABEL and self.view.setup.game.own:
            about = f"{label}. {about}"
            label = f"{column}, {printed_tables.row_name(self.view, table_key, row)}"
        spec = Text(label, help=about)
        return FormField(f"{CELL_KEY}{place}", spec, text, "", None, False, {}, None)

    def _retype_cell(self, place: Place, text: str) -> None:
        """Change a held cell. While its text is empty or wrong, the cell counts as unknown."""
        self.alarm = ""
        self.cells.pop(place, None)
        self._with_cells = None
        field = replace(self._cell_fields[place], text=text, problem=None)
        self._cell_fields[place] = field
        try:
            self.give_cell(place, text)
        except Refusal as refusal:
            field.problem = refusal

    def forget_cells(self) -> None:
        """Drop the held cells, as when they have been saved."""
        self.cells.clear()
        self._cell_fields.clear()

    def drop_known_cells(self) -> None:
        """Drop the held cells that the campaign now knows."""
        if not isinstance(self.source, Table):
            for place in list(self._cell_fields):
                if self.source.view.cell(*place) != UNKNOWN:
                    self.cells.pop(place, None)
                    del self._cell_fields[place]
            self._with_cells = None

    def cell_entry(self) -> Act | None:
        """Return a command that saves the held cells.

        It is separate, so undoing a roll keeps them.
        """
        if not self.cells:
            return None
        return Act(partial(fill_cells, cells=dict(self.cells)))

    def _knowing_cells(self, table: Table) -> Table:
        if not self.cells:
            return table
        filled = table.scratch()
        fill_cells(filled, self.cells)
        return filled.scratch()

    def _new_offer(self, narration: Narration) -> str | None:
        keys = (field.key for field in self.read() if field.key in narration.offers)
        return next((key for key in keys if self.offered.get(key) != narration.offers[key]), None)


def fill_cells(table: Table, cells: Mapping[Place, str]) -> None:
    for place, text in cells.items():
        value = printed_tables.store(table, place, text, "cell")
        table.say(f"{printed_tables.describe(table, place)}: {value}")
