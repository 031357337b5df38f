"""The seats of a hosted campaign, and the code that opens each."""

import re
import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field

from saves.hosting import HostingFiles
from tracker import words
from tracker.campaigns.campaign import Campaign
from tracker.errors import Busy, Refusal
from tracker.rules.general import find_seat

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's: 5 bits each, and no look-alikes
LOOK_ALIKES = str.maketrans("OIL", "011")
GROUPS = (4, 4, 2)  # 50 bits
LONGEST_TYPED = 100
WATCHERS = "(watch)"  # in place of a seat's id, which cannot have brackets


@dataclass(frozen=True)
class Seat:
    """A way into the campaign: a player's seat, or the watchers'."""

    id: str
    name: str
    user: str  # what goes before the @ in an SSH command
    factions: tuple[str, ...]
    code: str = field(repr=False)

    @property
    def is_watch(self) -> bool:
        return self.id == WATCHERS


def make_code() -> str:
    groups = ("".join(secrets.choice(ALPHABET) for _ in range(length)) for length in GROUPS)
    return "-".join(groups)


def bare(code: str) -> str:
    """Reduce a code to its letters and digits, however a person typed it."""
    plain = unicodedata.normalize("NFKC", code[:LONGEST_TYPED]).upper()
    return re.sub(r"[\W_]", "", plain).translate(LOOK_ALIKES)


def is_code(typed: str, code: str) -> bool:
    """Compare in constant time."""
    return bool(bare(code)) and secrets.compare_digest(bare(typed).encode(), bare(code).encode())


class SeatCodes:
    def __init__(self, campaign: Campaign, files: HostingFiles) -> None:
        self.campaign = campaign
        self.files = files
        self._codes = files.read_codes()

    def seats(self) -> list[Seat]:
        """List the seats as the campaign has them now, and last the watchers'."""
        self.campaign.refresh()
        table = self.campaign.view
        ids = [*(seat.id for seat in table.setup.seats), WATCHERS]
        if lacking := [each for each in ids if each not in self._codes]:
            self.renew(*lacking)
        found = []
        for seat in table.setup.seats:
            factions = tuple(each for each in table.factions if table.seat(each) == seat.id)
            users = (each for each in seat.factions if self._seat_of(each) == seat.id)
            user = next(users, seat.id)
            found.append(Seat(seat.id, seat.name, user, factions, self._codes[seat.id]))
        return [*found, Seat(WATCHERS, "Watchers", self._watch_user, (), self._codes[WATCHERS])]

    def renew(self, *seat_ids: str) -> None:
        codes = self._codes | {each: make_code() for each in seat_ids}
        self.files.write_codes(codes)
        self._codes = codes

    @property
    def _watch_user(self) -> str:
        setup = self.campaign.setup
        is_taken = "watch" in (*setup.factions, *(seat.id for seat in setup.seats))
        return "watch-only" if is_taken else "watch"

    def _seat_of(self, user: str) -> str | None:
        if words.fold(user) == self._watch_user:
            return WATCHERS
        with suppress(Refusal):
            return find_seat(self.campaign.view, user[:LONGEST_TYPED])
        return None

    def named(self, user: str) -> Seat | None:
        """Find the seat that an SSH user means: its own name, or one of its factions."""
        seats = self.seats()
        wanted = self._seat_of(user)
        return next((seat for seat in seats if seat.id == wanted), None)

    def opened_by(self, user: str | None, code: str) -> Seat | None:
        """Find the seat that has this code. If a user is given, it must be that user's."""
        seats = self.seats() if user is None else [self.named(user)]
        matching = [seat for seat in seats if seat and is_code(code, seat.code)]
        return matching[0] if matching else None


@contextmanager
def hosting(campaign: Campaign) -> Iterator[SeatCodes]:
    """Give the campaign's codes to this process alone, or refuse if another has them."""
    files = HostingFiles(campaign.file.store, campaign.lasting_id())
    with ExitStack() as held:
        try:
            held.enter_context(files.claim())
        except Busy:
            raise Refusal(
                f'"{campaign.name}" is already hosted by another tracker on this machine. '
                "Use that one's codes, or quit it first."
            ) from None
        yield SeatCodes(campaign, files)
