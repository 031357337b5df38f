"""What the app does as time passes: it redraws, rings for a countdown, and asks about a gap."""

from screens.shell import saving
from screens.shell.protocol import Shell
from tracker.campaigns.campaign import Campaign
from tracker.commands.language import Timing
from tracker.errors import Refusal
from tracker.ledger import wall
from tracker.views import clock

GAP_ANSWERS = {"break": "Yes", "play": "No, count it"}


class Ticker:
    def __init__(self) -> None:
        self._drawn: object = None  # what the clock showed, when the screen was last drawn
        self._counting: int | None = None  # the countdown that was under way at the last look
        self._open_since = wall.now()
        self._asked_about: int | None = None  # the entry that ended that gap

    def drawn(self, campaign: Campaign) -> None:
        self._drawn = face(campaign)

    def tick(self, app: Shell, campaign: Campaign) -> None:
        countdown = clock.countdown(campaign)
        # It rings just once, and only for a countdown that this terminal saw running.
        has_run_out = countdown and countdown.left <= 0 and countdown.number == self._counting
        self._counting = countdown.number if countdown and countdown.left > 0 else None
        if has_run_out:
            app.front.app.bell()
        has_asked = self.ask_about_gap(app, campaign)
        if has_run_out or has_asked or face(campaign) != self._drawn:
            app.redraw()

    def ask_about_gap(self, app: Shell, campaign: Campaign) -> bool:
        """Ask once whether a long gap was a break, but never over a form. True if it asks."""
        gap = clock.gap_to_ask_about(campaign, self._open_since)
        if gap is None or gap.number == self._asked_about or app.front.holds_typing:
            return False
        self._asked_about = gap.number

        def answer(choice: str) -> None:
            if clock.gap_to_ask_about(campaign, self._open_since) != gap:
                raise Refusal("Another terminal has answered that, or there is a later gap.")
            saving.perform(app, Timing("gap", was_play=choice == "play"))

        question = f"Nothing was entered for {clock.duration(gap.seconds)}. Was that a break?"
        app.front.pick(question, GAP_ANSWERS, answer)
        return True


def face(campaign: Campaign) -> object:
    """Sum up what the screens show of the clock. It changes when they need drawing again."""
    return clock.moment(campaign), clock.minutes_left(campaign), clock.countdown(campaign) is None
