"""A campaign as it stood at an earlier point, for the screens that put an entry in there."""

from collections.abc import Callable
from contextlib import suppress

from tracker.campaigns.campaign import Campaign
from tracker.commands.language import Correction
from tracker.corrections.gap import Gap
from tracker.corrections.recorded import known_cells
from tracker.errors import Refusal
from tracker.state.paths import State
from tracker.state.table import Table
from tracker.state.viewer import Viewer


class EarlierCampaign:
    """Offers what a form needs of a campaign. It follows the campaign as that gains entries."""

    def __init__(self, campaign: Campaign, insertion: Correction) -> None:
        """`insertion` says where the entry goes, and has no command yet."""
        self.campaign = campaign
        self.insertion = insertion
        self._as_of = campaign.view
        self._state = self._work_out()
        self._view: Table | None = None

    def _work_out(self) -> State:
        gap = Gap(self.campaign, self.insertion)
        return gap.reached(gap.state)

    def _follow(self) -> None:
        if self._as_of is not self.campaign.view:
            self._as_of = self.campaign.view
            self._view = None
            with suppress(Refusal):  # the entry is gone, which the preview will say
                self._state = self._work_out()

    def whole_table(self) -> Table:
        """Make the table as it stood, which knows today's printed cells and rolls today's dice."""
        self._follow()
        table = self.campaign.whole_table(self._state)
        table.remembered = {**table.remembered, **known_cells(self.campaign.ledger.state)}
        return table

    @property
    def view(self) -> Table:
        self._follow()
        if self._view is None:
            self._view = self.whole_table()
            self._view.values.mask(self.campaign.visible)
        return self._view

    @property
    def viewer(self) -> Viewer:
        return self.campaign.viewer

    @property
    def visible(self) -> frozenset[str]:
        return self.campaign.visible

    def show_dice(self, rolled: Callable[[], Table]) -> None:
        self.campaign.show_dice(rolled)
