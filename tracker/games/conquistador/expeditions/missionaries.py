"""France's pool of missionaries (16.4)."""

from collections import Counter
from typing import Annotated

from tracker.errors import Refusal
from tracker.games.conquistador import common
from tracker.games.conquistador.common import FRANCE
from tracker.games.conquistador.expeditions import guides, units
from tracker.games.conquistador.state import MISSIONARIES
from tracker.rules import once
from tracker.rules.fields import Choice, Number
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

MISSIONARY_POOL = Counter({3: 2, 2: 2, 1: 3, 0: 2, -1: 3, -2: 2, -3: 2})  # by rating, 16.4.8
SENT = "missionary-sent"  # the key of the turn's latest one who was sent without being bought


class Missionary(Inputs):
    rating: Annotated[int, Number("Rating", -3, 3)]
    fate: Annotated[str, Choice("He is", ("sent", "lost"), stop=True)] = "sent"


def draw_missionary(table: Table, pool: Counter[int], rating: int) -> None:
    """Refuse a rating that the pool lacks. An empty pool gives one new 0 a turn (16.4.8)."""
    if pool[rating]:
        return
    if pool or rating != 0:
        ratings = " ".join(f"{each:+}" for each in pool.elements()) or "only a new 0"
        raise Refusal(f"The pool has none rated {rating:+}. It has {ratings}.", "rating")
    if FRANCE not in common.waiting(table, "new-missionary"):
        table.warn("Only one new missionary may be made in a turn.")
    common.mark_done(table, "new-missionary", FRANCE)


def send(table: Table, rating: int) -> None:
    """Put a missionary on the map. He is added to France's count unless `buy` has added him."""
    on_map = MISSIONARIES.get(table) or ()
    draw_missionary(table, MISSIONARY_POOL - Counter(on_map), rating)
    if not units.in_no_area(table, FRANCE, "missionary"):
        units.gain(table, FRANCE, {"missionary": 1})
        once.record(table, SENT, "A missionary", table.turn, already=False)
    MISSIONARIES.set(table, to=tuple(sorted((*on_map, rating))))


def refuse_if_sent(table: Table, field: str) -> None:
    """Refuse to buy a missionary after one was sent this turn, which would count him twice."""
    if entry := once.entry_of(table, SENT, table.turn):
        on_record = f"France's new missionary is already on record, in entry {entry}."
        raise Refusal(f"{on_record} To send another, use: missionary", field)


def lose(table: Table, rating: int) -> None:
    """Return a missionary to the pool. A loss that named no rating has lowered the count."""
    if rating not in (MISSIONARIES.get(table) or ()):
        entry = once.entry_of(table, f"missionary-lost/{rating}", table.turn)
        pointer = f" Entry {entry} returned one to the pool." if entry else ""
        raise Refusal(f"No missionary rated {rating:+} is on the board.{pointer}", "rating")
    if units.lost_somewhere(table, FRANCE, "missionary"):
        units.account_for_losses(table, FRANCE, "missionary", 1)
    else:
        table.drop(FRANCE, "missionary", 1)
    guides.return_to_pool(table, rating)


# 16.4.8, SPI 15.63
@procedure("Send or lose a missionary")
def missionary(table: Table, given: Missionary) -> None:
    """Sends one from France's pool, or returns one to it. With all out, a new 0 may be made."""
    if given.fate == "lost":
        lose(table, given.rating)
        table.say(f"France loses a missionary rated {given.rating:+}")
    else:
        send(table, given.rating)
        table.say(f"France sends a missionary rated {given.rating:+}")
