"""The shared screen's hold on the server, which it can stop and start again."""

from screens.hosting.link import HostLink, HostOptions, HostState
from tracker.campaigns.campaign import Campaign
from tracker.errors import PROBLEMS


class Hosting:
    def __init__(self, campaign: Campaign, options: HostOptions) -> None:
        self.campaign = campaign
        self.options = options
        self.is_on = False  # it is serving, or is about to
        self.failure = ""  # why it is off, unless it was asked to be
        self._link: HostLink | None = None
        self._is_due = False  # a server is to be started, once the last has let go of its ports

    @property
    def state(self) -> HostState | None:
        return self._link.state if self._link else None

    @property
    def guests(self) -> list[str]:
        """Name the seats that have a screen open."""
        return [seat.name for seat in self.state.seats if seat.here] if self.state else []

    def start(self) -> None:
        self.stop()
        self.is_on = True
        self._is_due = True
        self.poll()

    def stop(self, failure: str = "") -> None:
        self.is_on = False
        self._is_due = False
        self.failure = failure
        if self._link:
            self._link.stop()

    def poll(self) -> bool:
        """Hear from the server. Return whether there is anything new to show."""
        link = self._link
        has_ended = link is None or link.process.poll() is not None
        if self._is_due and has_ended:
            self._is_due = False
            try:
                self._link = HostLink(self.campaign, self.options)
            except (*PROBLEMS, OSError) as problem:
                self.stop(str(problem))
            return True
        if link is None or not link.poll():
            return False
        if link.failure:
            self.stop(link.failure)
        return True

    def new_code(self, seat_id: str) -> None:
        if self._link:
            self._link.new_code(seat_id)

    def set_web(self, is_open: bool) -> None:
        if self._link:
            self._link.set_web(is_open)
