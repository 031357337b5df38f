"""France's pool of missionaries (16.4)."""

from collections import Counter
from typing import Annotated

from tracker.errors import Refusal
from tracker.games.conquistador import common
from tracker.games.conquistador.common import FRANCE
from tracker.games.conquistador.expeditions import units
from tracker.games.conquistador.state import MISSIONARIES, RETURNED, SENT_UNBOUGHT
from tracker.rules.fields import Choice, Number
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

MISSIONARY_POOL = Counter({3: 2, 2: 2, 1: 3, 0: 2, -1: 3, -2: 2, -3: 2})  # by rating, 16.4.8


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


# 16.4.8, SPI 15.63
@procedure("A missionary")
def missionary(table: Table, given: Missionary) -> None:
    """Sends one from France's pool, or returns one to it. With all out, a new 0 may be made."""
    on_map = list(MISSIONARIES.get(table) or ())
    if given.fate == "lost" and RETURNED.get(table, given.rating):
        RETURNED.set(table, given.rating, to=False)
        table.warn("A result has returned him to the pool already. Enter it again for another.")
    elif given.fate == "lost":
        if given.rating not in on_map:
            raise Refusal(f"No missionary rated {given.rating:+} is out.", "rating")
        on_map.remove(given.rating)
        if units.lost_somewhere(table, FRANCE, "missionary"):  # his death is counted already
            units.account_for_losses(table, FRANCE, "missionary", 1)
        else:
            table.drop(FRANCE, "missionary", 1)
    else:
        draw_missionary(table, MISSIONARY_POOL - Counter(on_map), given.rating)
        on_map.append(given.rating)
        if not units.in_no_area(table, FRANCE, "missionary"):  # else he is one that was bought
            units.gain(table, FRANCE, {"missionary": 1})
            SENT_UNBOUGHT.add(table, FRANCE, amount=1)
    MISSIONARIES.set(table, to=tuple(sorted(on_map)) or None)
    table.say(f"A missionary rated {given.rating:+} is {given.fate}")
