"""Working a correction out. A long one goes to a worker, and can be called off."""

from functools import partial

from textual.worker import Worker, WorkerCancelled

from screens.shell.base import TrackerScreen
from tracker.campaigns.campaign import Campaign
from tracker.commands.language import Correction
from tracker.consent import corrections
from tracker.corrections.engine import Plan
from tracker.loaded import LoadedCampaign
from tracker.views import correction

SHORT = 100  # entries: so few are played again at once, before the next key
PROGRESS_STEPS = 50


class Planner:
    """Works out one command on the campaign as it stands, and ends with a plan or a problem."""

    def __init__(self, screen: TrackerScreen, campaign: Campaign, command: Correction) -> None:
        self.screen = screen
        self.command = command
        self.edition = correction.edition(campaign)
        self.plan: Plan | None = None
        self.problem: Exception | None = None
        self.done = 0
        self.total = 0
        self._worker: Worker[None] | None = None
        self._campaign = campaign

    @property
    def is_working(self) -> bool:
        return self.plan is None and self.problem is None

    def start(self) -> None:
        self.total = correction.span_of(self._campaign, self.command)
        work = partial(self._work, self._campaign.snapshot())
        if self.total <= SHORT:
            work()
        else:
            self._worker = self.screen.app.run_worker(work, thread=True)

    @property
    def is_called_off(self) -> bool:
        return self._worker is not None and self._worker.is_cancelled

    def call_off(self) -> None:
        if self._worker and self.is_working:
            self._worker.cancel()

    def _work(self, loaded: LoadedCampaign) -> None:
        try:
            self.plan = corrections.weigh(loaded, self.command, self._advance)
        except WorkerCancelled:
            return
        except Exception as problem:
            self.problem = problem

    def _advance(self, done: int, total: int) -> None:
        if self.is_called_off:
            raise WorkerCancelled
        self.done = done
        self.total = total
        if self._worker and done % (total // PROGRESS_STEPS + 1) == 0:
            self.screen.call_later(self.screen.redraw)
