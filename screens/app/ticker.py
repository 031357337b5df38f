"""What an idle app does as time passes: a redraw once a minute, and the countdown's bell."""

from tracker.campaigns.campaign import Campaign
from tracker.views import clock


class Ticker:
    def __init__(self) -> None:
        self._drawn_at: float | None = None  # the clock's moment, when the screen was last drawn
        self._counting: int | None = None  # the countdown that was under way at the last look

    def drawn(self, campaign: Campaign) -> None:
        self._drawn_at = clock.moment(campaign)

    def is_due(self, campaign: Campaign) -> bool:
        return clock.moment(campaign) != self._drawn_at

    def has_run_out(self, campaign: Campaign) -> bool:
        """Return True just once, when a countdown that this terminal saw running reaches zero."""
        countdown = clock.countdown(campaign)
        was_counting = self._counting
        self._counting = countdown.number if countdown and countdown.left > 0 else None
        return countdown is not None and countdown.left <= 0 and countdown.number == was_counting
