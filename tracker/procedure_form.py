"""A procedure's form, which tries the rule on a scratch table as each key is typed."""

from dataclasses import dataclass

from tracker import log, paths
from tracker.campaign import Campaign, play
from tracker.commands import Act, Call
from tracker.errors import Question, Refusal, Sealed, Unrolled
from tracker.form import Form
from tracker.procedure import Blank, Procedure
from tracker.table import Account, Table


@dataclass(frozen=True)
class Preview:
    table: Table
    changes: list[log.Change]
    stop: Refusal | None  # why the rule did not reach its end

    @property
    def account(self) -> Account:
        return self.table.account


class ProcedureForm(Form):
    def __init__(
        self, procedure: Procedure, source: Campaign | Table, texts: dict[str, str] | None = None
    ) -> None:
        self.procedure, self.source = procedure, source
        self.title, self.about = procedure.name, procedure.help
        self.offered: dict[str, tuple[str, str]] = {}  # offers that the cursor has stopped at
        self.rolled = False  # the player has asked for the app's dice
        self.unsealed = False  # the shared screen has been told to use the secrets it needs
        super().__init__(texts)

    @property
    def view(self) -> Table:
        return self.source if isinstance(self.source, Table) else self.source.view

    def read(self) -> list[Blank]:
        return self.procedure.read(self.view, self.texts)[0]

    def is_suggested(self, blank: Blank) -> bool:
        return blank.key in self.offered and self.offered[blank.key][1] == blank.text

    def call(self) -> Call:
        """What is typed in the fields that apply."""
        return Call(self.procedure, {blank.key: blank.text for blank in self.read() if blank.text})

    def preview(self) -> Preview:
        table = self.view.scratch()
        if self.unsealed and isinstance(self.source, Campaign):
            table = self.source.whole_table()
        table.may_roll = self.rolled
        try:
            play(table, self.call())
        except Refusal as refusal:
            return Preview(table, [], refusal)
        public = [effect for effect in table.effects() if not paths.audience(effect[0])]
        return Preview(table, [] if table.standalone else log.changes(table, public), None)

    def odds_question(self) -> Call:
        """The form, less any optional field that is only half typed."""
        blanks = [b for b in self.read() if b.text and not (b.problem and not b.required)]
        return Call(self.procedure, {blank.key: blank.text for blank in blanks})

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
            self.rolled = True
            preview = self.preview()
        stop = preview.stop
        if isinstance(stop, Question) and stop.field and stop.field != self.key:
            self.go_to(stop.field)
        elif stop and not isinstance(stop, Sealed):
            self.refuse(stop)
        elif not self._take_offer(preview.account):
            return not just_rolled
        return False

    def _take_offer(self, account: Account) -> bool:
        for key in (blank.key for blank in self.read() if blank.key in account.offers):
            if self.offered.get(key) != (offer := account.offers[key]):
                self.offered[key] = offer
                self.go_to(key)
                if not self.texts.get(key):
                    self.texts[key] = offer[1]
                return True
        return False


def reveal(table: Table, secrets: tuple[str, ...]) -> None:
    told = []
    for path in secrets:
        if where := paths.track_at(path):
            table.reveal(*where)
            told.append(f"{table.label(*where)} {table.value(*where)}")
    table.say(f"Revealed: {', '.join(told)}")
