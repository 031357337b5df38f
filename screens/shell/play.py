"""An open campaign, with what its screens share and the commands that wait to be saved."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from screens.text.notices import Notices
from tracker import words
from tracker.campaigns.campaign import Campaign, Entry
from tracker.errors import PROBLEMS, Busy, Refusal, Requested
from tracker.rules.procedure import Procedure
from tracker.state.table import Table
from tracker.views import log, requests, summary
from tracker.views.recap import recap

if TYPE_CHECKING:
    from screens.shell.hosting import Hosting
    from tracker.campaigns.earlier import EarlierCampaign
    from tracker.forms.cell_grid import CellGrid
    from tracker.forms.procedure_form import ProcedureForm
    from tracker.forms.shared_battle import SharedBattle

MOST_TOLD = 3  # things to do, in the message after a correction is saved
PATIENCE = 0.3  # seconds that a key waits for another terminal's save, before it is queued


class Change(NamedTuple):
    save: Callable[[], Entry]
    then: Callable[[Entry], object]
    if_requested: Callable[[], object] = lambda: None  # in place of `then`, as there is no entry


class Draft(NamedTuple):
    """A form that was left with Escape, and where play stood."""

    position: object
    form: "ProcedureForm"


class Play:
    def __init__(self, campaign: Campaign, notices: Notices, owed_key: str) -> None:
        self.campaign = campaign
        self.game = campaign.setup.game  # that the open forms were made for
        self.notices = notices
        self.recap = recap(campaign, owed_key)  # until the first key
        self.commands: list[str] = []  # typed on the command line
        self.drafts: dict[str, Draft] = {}
        self.waiting: deque[Change] = deque()  # while another tracker holds the lock
        self.grid: CellGrid | None = None  # the printed table that was last typed in
        self.earlier: EarlierCampaign | None = None  # while a forgotten entry is being put in
        self.changes_made = 0  # at this terminal, whether saved or waiting
        self.was_over = False
        self.battle: SharedBattle | None = None  # the one under way, even if it is not on screen
        self.secrets_on_show: list[str] = []  # on the shared screen, by the board of that battle
        self.hosting: Hosting | None = None  # once the page for joining has been opened
        self._told_up_to = campaign.length  # the last entry that was looked at for undos
        self._shortcuts: tuple[Table | None, dict[str, Procedure]] = None, {}
        self._outcomes_told: list[str] = []  # of this seat's requests, and of those put to it
        self.answered_in_name: list[str] = []  # until a key on a screen that shows them
        campaign.wait_at_most(PATIENCE)
        self._tell_of_outcomes()

    @property
    def table(self) -> Table:
        """The table that the screens show and play on."""
        return (self.earlier or self.campaign).view

    @property
    def can_host(self) -> bool:
        return self.campaign.viewer.is_host and not self.campaign.is_throwaway

    def guests_warning(self) -> str:
        """Return a sentence to put before a question that ends the hosting, if anyone is here."""
        guests = self.hosting.guests if self.hosting else []
        return f"{words.series(guests)} will be cut off. " if guests else ""

    def shortcuts(self) -> dict[str, Procedure]:
        """Return the procedures on offer that have a key of their own, by that key."""
        table = self.table
        if self._shortcuts[0] is not table:
            self._shortcuts = table, summary.by_shortcut(table)
        return self._shortcuts[1]

    def pick_up(self) -> bool:
        """Take in other terminals' entries. Return True if this seat's player should be alerted."""
        step_before = self.campaign.own_step()
        answers_before = self.campaign.own_answers()
        requests_before = {each.number for each in requests.to_answer(self.campaign)}
        length_before = self.campaign.length
        self.campaign.refresh()
        if notice := self.campaign.take_notice():
            self.notices.warn(notice)
        self.recap = []
        is_asked = bool(self.campaign.own_answers() - answers_before)
        has_step = self.campaign.own_step() not in (None, step_before)
        has_lost_entry = self._tell_of_undos()
        numbers = {each.number for each in requests.to_answer(self.campaign)}
        has_request = bool(numbers - requests_before)
        has_outcome = self._tell_of_outcomes()
        self.tell_what_to_do(requests.to_do_since(self.campaign, length_before))
        has_notice = bool(notice and self.campaign.viewer.seat)  # as when the host restores
        return any((is_asked, has_step, has_lost_entry, has_request, has_outcome, has_notice))

    def take_up_game(self) -> bool:
        """Drop the forms that were made before an update. Return True if there has been one."""
        is_updated = self.game != self.campaign.setup.game
        self.game = self.campaign.setup.game
        if is_updated:
            self.drafts = {}
            self.battle = self.grid = self.earlier = None
        return is_updated

    def tell_what_to_do(self, to_do: list[str]) -> None:
        if len(to_do) > MOST_TOLD:
            to_do = [*to_do[: MOST_TOLD - 1], f"{len(to_do) - MOST_TOLD + 1} more in the log"]
        if to_do:
            self.notices.tell(f"At the table: {'; '.join(to_do)}")

    def _tell_of_outcomes(self) -> bool:
        """Say what has become of requests by or to this seat. Return True if there is news."""
        in_name = requests.answered_in_name(self.campaign)
        outcomes = requests.outcomes(self.campaign) + in_name
        news = [each for each in outcomes if each not in self._outcomes_told]
        self._outcomes_told = outcomes
        for said in news:
            if said in in_name:
                self.answered_in_name.append(said)
            else:
                self.notices.warn(said)
        return bool(news)

    def _tell_of_undos(self) -> bool:
        """Warn of this seat's entries that others have undone. Return True if there are any."""
        undone = log.undone_by_others(self.campaign, self._told_up_to)
        self._told_up_to = self.campaign.length
        for said in undone:
            self.notices.warn(said)
        return bool(undone)

    def make(self, change: Change) -> None:
        """Save a change now, or queue it if another tracker holds the lock."""
        if self.waiting or not self._try(change):
            self.waiting.append(change)
        self.changes_made += 1

    def require_all_saved(self) -> None:
        """Refuse while a change waits for the lock, which might then be lost or made twice."""
        if self.waiting:
            raise Refusal("Not done yet: an earlier change is still waiting to be saved.")

    def retry(self) -> None:
        """Save the queued changes in order, for as long as the lock is free."""
        with self.without_waiting():
            while self.waiting:
                change = self.waiting.popleft()
                if not self._try(change):
                    self.waiting.appendleft(change)
                    return

    @contextmanager
    def without_waiting(self) -> Iterator[None]:
        """Make a held lock raise `Busy` at once, within the block."""
        self.campaign.wait_at_most(0)
        try:
            yield
        finally:
            self.campaign.wait_at_most(PATIENCE)

    @property
    def shows_battle(self) -> bool:
        """Whether to show the shared battle.

        Until it has an answer, only the seat asked sees it.
        """
        battle = self.campaign.battle
        if battle is None:
            return False
        return any(battle.texts.values()) or battle.owed_by in self.campaign.own_answers()

    @property
    def battle_of_others(self) -> str:
        """Who is fighting, if another terminal has answered in the battle or is asked to."""
        battle = self.campaign.battle
        if battle is None:
            return ""
        is_own_alone = battle.seats == [self.campaign.viewer.seat or ""]  # "" is the shared screen
        needs_nobody = battle.owed_by in (None, *self.campaign.own)
        return "" if is_own_alone and needs_nobody else battle.title

    def log_look(self, text: str) -> None:
        self.make(Change(partial(self.campaign.log_look, text), lambda entry: None))

    def log_unsaved_battle(self, still_showing: Sequence[str] = ()) -> None:
        """Log the secrets that a battle's board has shown, and that no entry is going to tell."""
        gone = [each for each in self.secrets_on_show if each not in still_showing]
        self.secrets_on_show = list(still_showing)
        if gone:
            shown = f"the {self.campaign.rules.secrets_name} of {words.series(gone)}"
            self.log_look(f"A battle that was not saved showed {shown}")

    @property
    def has_battle_to_show(self) -> bool:
        return self.battle is not None and self.battle.needs_showing and self.shows_battle

    def close(self) -> None:
        if self.hosting:
            self.hosting.stop()
        if self.grid and (cells := self.grid.entry()):
            with suppress(*PROBLEMS):
                self.campaign.do(cells)
        if (
            self.battle
            and self.battle.has_unshared_answers
            and not self.battle.is_blank
            and not self.waiting
        ):
            with suppress(*PROBLEMS):
                self.battle.share()
        with suppress(*PROBLEMS):
            self.log_unsaved_battle()
        self.campaign.close()

    def _try(self, change: Change) -> bool:
        try:
            entry = change.save()
        except Busy:
            return False
        except Requested as request:
            change.if_requested()
            self._outcomes_told += requests.outcomes(self.campaign)
            if not requests.own(self.campaign):  # or its standing notice says as much
                self.notices.tell(str(request))
            return True
        self.notices.unsaved = ""
        change.then(entry)
        for warning in (*log.typist_warnings(self.campaign, entry), self.campaign.take_notice()):
            if warning:
                self.notices.warn(warning)
        self._tell_of_undos()  # saving picks up other terminals' entries too
        return True
