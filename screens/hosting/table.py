"""The hosted table, which both doors share: who is let in, and who is here."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic

from screens.hosting.guest import USUAL_TERM, Guest, Size, environment
from screens.hosting.network import is_private, peer_key
from tracker.campaigns.seat_codes import Seat, SeatCodes
from tracker.errors import PROBLEMS, Refusal

__all__ = ["HostedTable", "Seat", "WrongCode", "is_private"]

MOST_GUESTS = 24  # but there is always room in an empty seat
MOST_IN_A_SEAT = 12
DELAYS = (1.0, 1.0, 2.0, 4.0)  # seconds after a peer's first wrong codes; the last one repeats
FORGET_AFTER = 600  # seconds without a try
MOST_TRIES_AT_ONCE = 16  # from one peer
NEW_CODE = "The host has given this seat a new code. Ask for it, and join again."
SEAT_GONE = "The campaign no longer has this seat."
ENDED = "The host has closed the table. What you entered is saved."


class WrongCode(Refusal):
    """Trying the same code again cannot help."""


@dataclass
class Tries:
    """One peer's tries at a code. They take turns, so more connections give no more of them."""

    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    waiting: int = 0
    wrong: int = 0
    next_at: float = 0.0

    async def wait(self) -> None:
        await asyncio.sleep(self.next_at - monotonic())

    def note_wrong(self) -> None:
        self.next_at = monotonic() + DELAYS[min(self.wrong, len(DELAYS) - 1)]
        self.wrong += 1

    @property
    def is_stale(self) -> bool:
        return not self.waiting and monotonic() > self.next_at + FORGET_AFTER


class HostedTable:
    def __init__(self, codes: SeatCodes, address: str, public: bool = False) -> None:
        self.codes = codes
        self.address = address  # the one to give to friends
        self.public = public
        self.on_change: Callable[[], None] = lambda: None  # in the seats, or in who is here
        self.seats = codes.seats()
        self.guests: dict[Guest, Seat] = {}
        self.away: list[Guest] = []  # their browsers have dropped; the longest away is first
        self._campaign_id = codes.campaign.lasting_id()
        self._tries: dict[str, Tries] = {}
        self._running: set[asyncio.Task[None]] = set()
        self._is_closed = False

    def refresh(self) -> None:
        """Look the seats up afresh, and end the guests whose seat or code has gone."""
        try:
            seats = self.codes.seats()
        except PROBLEMS:  # the campaign is damaged, which each app reports for itself
            return
        if seats != self.seats:
            self.seats = seats
            for guest, seat in self.guests.items():
                if cause := self._why_void(seat):
                    guest.close(cause)
            self.on_change()

    def _why_void(self, seat: Seat) -> str:
        """Say why an admission to this seat no longer holds, or return "" if it does."""
        if self._is_closed:
            return ENDED
        now = next((each for each in self.seats if each.id == seat.id), None)
        if now is None:
            return SEAT_GONE
        return "" if now.code == seat.code else NEW_CODE

    def new_code(self, seat_id: str) -> None:
        self.codes.renew(seat_id)
        self.refresh()

    def here(self, seat_id: str) -> int:
        present = [seat for guest, seat in self.guests.items() if guest not in self.away]
        return sum(1 for seat in present if seat.id == seat_id)

    def set_away(self, guest: Guest, is_away: bool) -> None:
        """A guest who is away keeps the app, but is not here and counts against no limit."""
        self.away = [each for each in self.away if each is not guest]
        if is_away:
            self.away.append(guest)
        self.on_change()

    def takes(self, peer: str) -> bool:
        """Whether this address may connect by SSH."""
        return self.public or is_private(peer)

    async def admit(self, peer: str, user: str | None, code: str) -> Seat:
        """Return the seat that the code opens, or refuse. A browser gives no user."""
        if not (is_private(peer) if user is None else self.takes(peer)):
            raise Refusal("This table takes only guests on the host's own network.")
        self._tries = {key: each for key, each in self._tries.items() if not each.is_stale}
        tries = self._tries.setdefault(peer_key(peer), Tries())
        if tries.waiting >= MOST_TRIES_AT_ONCE:
            raise Refusal("Too many codes are being tried from your address. Wait a minute.")
        tries.waiting += 1
        try:
            async with tries.turn:
                await tries.wait()  # even if the last to try hung up without its answer
                self.refresh()
                if seat := self.codes.opened_by(user, code):
                    return seat
                tries.note_wrong()
                await tries.wait()
        finally:
            tries.waiting -= 1
        raise WrongCode("That is not this seat's code. The host's screen shows it.")

    async def join(self, seat: Seat, size: Size, term: str = USUAL_TERM) -> Guest:
        """Start the app for a seat that `admit` gave, or refuse. The caller closes the guest."""
        if cause := self._why_void(seat):
            raise WrongCode(cause)
        if self.here(seat.id) >= MOST_IN_A_SEAT:
            raise Refusal(f"This seat has its limit of {MOST_IN_A_SEAT} screens. Close one first.")
        if self.here(seat.id) and len(self.guests) - len(self.away) >= MOST_GUESTS:
            raise Refusal(f"The table has its limit of {MOST_GUESTS} screens. Close one first.")
        guest = Guest()
        self.guests[guest] = seat
        task = asyncio.create_task(self._run(guest, seat, size, term))
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        await asyncio.sleep(0)  # lets the task open the guest's terminal
        return guest

    async def _run(self, guest: Guest, seat: Seat, size: Size, term: str) -> None:
        role = "--watch" if seat.is_watch else f"--seat={seat.id}"
        arguments = ["open", role, "--", self.codes.campaign.name]
        self.on_change()
        self.codes.campaign.announce_arrival("A watcher" if seat.is_watch else seat.name)
        try:
            await guest.run(arguments, environment(self._campaign_id, term), size)
        finally:
            del self.guests[guest]
            self.set_away(guest, False)

    async def close(self) -> None:
        """End every guest's app, and wait until they have gone."""
        self._is_closed = True
        for guest in self.guests:
            guest.close(ENDED)
        await asyncio.gather(*self._running)
