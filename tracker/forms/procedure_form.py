"""A procedure's form, which tries the rule on a scratch table as each key is typed."""

from dataclasses import dataclass
from math import inf

from tracker.campaigns.campaign import Campaign
from tracker.campaigns.sitting import play
from tracker.catalog import standalone
from tracker.commands.language import Act, Call
from tracker.errors import Question, Refusal, Sealed, Unrolled
from tracker.forms.form import Form
from tracker.rules import printed_tables
from tracker.rules.fields import OPEN_ROUND, Field, Rounds
from tracker.rules.procedure import FormField, Procedure
from tracker.state import paths
from tracker.state.common import DICE
from tracker.state.narration import Narration, Place
from tracker.state.table import Table
from tracker.views import log


@dataclass
class Preview:
    table: Table
    changes: list[log.Change]
    stop: Refusal | None  # why the rule did not reach its end

    @property
    def narration(self) -> Narration:
        return self.table.narration


class ProcedureForm(Form):
    mends = 0  # the number of an old entry, if the form is for mending that

    def __init__(
        self, procedure: Procedure, source: Campaign | Table, texts: dict[str, str] | None = None
    ) -> None:
        self.procedure = procedure
        self.source = source
        self.title = procedure.name
        self.about = procedure.help
        self.offered: dict[str, tuple[str, str]] = {}  # offers that the cursor has stopped at
        self.roll_limit: float = 0  # how many of the app's dice the player has asked to see
        self.rounds: list[dict[str, str]] = []  # what was typed in rounds that are over
        self.wanted: Place | None = None  # a printed cell that the page should ask for
        self._declined: set[Place] = set()
        self._preview: tuple[object, Preview] | None = None
        self._read: tuple[Table, dict[str, str], list[FormField]] | None = None
        self.unsealed = False  # the shared screen has been told to use the secrets it needs
        super().__init__(texts)

    @property
    def view(self) -> Table:
        return self.source if isinstance(self.source, Table) else self.source.view

    def read(self) -> list[FormField]:
        """Screens ask often, so the answer is kept until the table or a text changes."""
        view = self.view
        if self._read is None or self._read[:2] != (view, self.texts):
            self._read = view, dict(self.texts), self.procedure.read(view, self.texts)[0]
        return self._read[2]

    def is_suggested(self, blank: FormField) -> bool:
        return blank.key in self.offered and self.offered[blank.key][1] == blank.text

    def call(self) -> Call:
        """What is typed in the fields that apply."""
        return self._call(self.read())

    def _call(self, blanks: list[FormField]) -> Call:
        texts = {blank.key: blank.text for blank in blanks if blank.text}
        for key, field in self._by_round().items():
            parts = [each.get(key, "").strip() for each in (*self.rounds, texts)]
            if field.stop or any(parts):
                texts[key] = "/".join(part or OPEN_ROUND for part in parts)
        return Call(self.procedure, texts)

    def _by_round(self) -> dict[str, Field]:
        return {k: x for k, x in self.procedure.keys(self.view).items() if isinstance(x, Rounds)}

    def _start_round(self, texts: dict[str, str]) -> None:
        keys = list(self._by_round())
        over = {*keys, *self.offered}
        self.texts = {key: text for key, text in self.texts.items() if key not in over} | texts
        self.title = self.procedure.name
        if self.rounds:
            self.title += f" · round {len(self.rounds) + 1}"
        self.key = keys[0]
        self.offered = {}
        self.asked = set()

    def step_back(self) -> bool:
        if not self.rounds or any(self.texts.get(key) for key in self._by_round()):
            return False
        self._start_round(self.rounds.pop())
        return True

    def last_step(self) -> str:
        preview = self.preview()
        if isinstance(preview.stop, Unrolled):
            return "roll"
        return (
            "go on" if preview.narration.goes_on or self._new_offer(preview.narration) else "apply"
        )

    def preview(self) -> Preview:
        key = self.view, self.call().texts, self.roll_limit, self.unsealed
        if self._preview is None or self._preview[0] != key:
            self._preview = key, self.attempt(self.call())
        return self._preview[1]

    def working_table(self) -> Table:
        """A copy of the state, with the secrets if the shared screen has been told to use them."""
        if self.unsealed and isinstance(self.source, Campaign):
            return self.source.whole_table()
        return self.view.scratch()

    def attempt(self, call: Call) -> Preview:
        table = self.working_table()
        table.roll_limit = self.roll_limit
        try:
            play(table, call)
        except Refusal as refusal:
            return Preview(table, [], refusal)
        public = [effect for effect in table.values.effects() if not paths.audience(effect[0])]
        return Preview(table, [] if table.standalone else log.changes(table, public), None)

    def odds_question(self) -> Call:
        """The form, less any optional field that is only half typed."""
        return self._call([b for b in self.read() if b.required or not b.problem])

    def move(self, by: int) -> None:
        super().move(by)
        if by < 0:
            self.unsealed = False

    def enter(self) -> bool:
        blank = self.current
        stop = self.preview().stop if blank and not blank.problem else None
        if stop and stop.field == self.key and not isinstance(stop, Question):
            self.refuse(stop)
            return False
        if isinstance(stop, Sealed):
            self._unseal(stop)
            if stop.paths and not self.next_stop():
                return False  # the players see what was revealed before they decide
        return super().enter()

    def _unseal(self, sealed: Sealed) -> None:
        """The shared screen just looks. A seat may see another's secret only by a logged reveal."""
        if not isinstance(self.source, Campaign):
            return
        if self.source.viewer.is_host:
            self.unsealed = True
        elif sealed.paths:
            self.source.do(Act(lambda table: reveal(table, sealed.paths)))

    def finish(self) -> bool:
        preview = self.preview()
        just_rolled = isinstance(preview.stop, Unrolled)
        if just_rolled:
            self.roll_limit = inf
            preview = self.preview()
            self.roll_limit = DICE.get(preview.table)
        stop = preview.stop
        if self.want_cell():
            return False
        if isinstance(stop, Question) and stop.field and stop.field != self.key:
            self.go_to(stop.field)
        elif stop and not isinstance(stop, Sealed):
            self.refuse(stop)
        elif key := self._new_offer(preview.narration):
            self.offered[key] = preview.narration.offers[key]
            self.texts[key] = self.texts.get(key) or self.offered[key][1]
            self.go_to(key)
        elif preview.narration.goes_on and not just_rolled:
            self.rounds.append({key: self.texts.get(key, "") for key in self._by_round()})
            self._start_round({})
        else:
            return not just_rolled
        return False

    def want_cell(self) -> bool:
        preview = self.preview()
        wanted, stop = preview.narration.wanted, preview.stop
        needed = isinstance(stop, Question) and stop.field == "cell"
        self.wanted = wanted if needed or wanted not in self._declined else None
        return self.wanted is not None

    def give_cell(self, place: Place, text: str) -> None:
        """It is an entry of its own, so it is kept whatever becomes of the form."""

        def fill(table: Table) -> None:
            value = printed_tables.store(table, place, text, "cell")
            table.say(f"{printed_tables.describe(table, place)}: {value}")

        if not text.strip():
            self._declined.add(place)
        elif isinstance(self.source, Campaign):
            self.source.do(Act(fill))
        else:
            fill(self.source)
            standalone.remember(self.source)
            self._read = None
            self._preview = None

    def _new_offer(self, narration: Narration) -> str | None:
        keys = (blank.key for blank in self.read() if blank.key in narration.offers)
        return next((key for key in keys if self.offered.get(key) != narration.offers[key]), None)


def reveal(table: Table, secrets: tuple[str, ...]) -> None:
    told = []
    for path in secrets:
        if where := paths.track_at(path):
            table.reveal(*where)
            told.append(f"{table.label(*where)} {table.value(*where)}")
    table.say(f"Revealed: {', '.join(told)}")
