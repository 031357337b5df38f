"""Fleets of regulars and of buccaneers, and the ships that they take as prizes."""

from collections import Counter
from typing import Annotated, Any

from tracker.games.conquistador import common
from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.common import By
from tracker.games.conquistador.expeditions import units
from tracker.games.conquistador.expeditions.ships import BUCCANEER_SHIPS, SHIPS, of_kinds
from tracker.rules.battles.losses import in_order
from tracker.rules.fields import Force, Units, YesNo
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

REGULARS = ("caravel", "carrack", "soldier")


def ships_field(label: str, **settings: Any) -> Units:
    kinds = ("carrack", "caravel", "buccaneer-carrack", "buccaneer-caravel")
    letters = (*areas.SHIP_LETTERS, *areas.BUCCANEER_SHIP_LETTERS)
    return Units(label, kinds, letters=letters, **settings)


def ships_in(force: Force) -> Force:
    return of_kinds(force, SHIPS)


def has_regulars(force: Force) -> bool:
    return any(force.get(kind) for kind in REGULARS)


def has_buccaneers(force: Force) -> bool:
    return any(force.get(kind) for kind in ("buccaneer", *BUCCANEER_SHIPS))


def is_all_buccaneers(force: Force) -> bool:
    return has_buccaneers(force) and not has_regulars(force)


def is_led(table: Table, leader: bool, force: Force) -> bool:
    """Check that a Buccaneer Leader has buccaneers to lead (16.6.4), if the force is given."""
    if leader and force and not has_buccaneers(force):
        table.warn("A Buccaneer Leader counts only when he leads buccaneers.")
        return False
    return leader


def with_prefix(ships: Force, prefix: str) -> Force:
    """Rename ships as another kind: "buccaneer-", "seas-", or "" for regular ships."""
    kinds = Counter[str]()
    for kind, count in ships.items():
        kinds[prefix + kind.removeprefix("buccaneer-")] += count
    return dict(kinds)


def take(table: Table, nation: str, ships: Force) -> None:
    if any(ships.values()):
        units.gain(table, nation, ships)
        table.say(f"{table.name(nation)} captures {units.in_words(ships)}")


def offer(table: Table, nation: str, ships: Force, why: str, **inputs: str) -> None:
    if ships:
        key = common.new_owed_key(table, f"prizes-{nation}-")
        text = f"{table.name(nation)} may take {units.in_words(ships)} {why}"
        inputs |= {"by": nation, "ships": areas.write_units(ships)}
        table.follow_up(key, text, "prizes", "turn", **inputs)


def offer_to_victor(
    table: Table, nation: str, force: Force, sunk: Force, has_asterisk: bool, in_seas: bool
) -> None:
    """Offer enemy ships that were sunk as prizes, to a side that lost none (SPI 8.32)."""
    sunk = ships_in(with_prefix(sunk, ""))
    by_buccaneers = is_all_buccaneers(force)
    takes_all = force.get("privateer") or (by_buccaneers and force.get("leader"))  # 16.6.10
    if not takes_all:
        sunk = in_order(sunk, ("carrack", "caravel"), 1 if has_asterisk else 0)
    if in_seas:  # 28.5
        offer(table, nation, sunk, "from the battle", seas="yes")
    else:
        ships = with_prefix(sunk, "buccaneer-") if by_buccaneers else sunk  # 26.3
        offer(table, nation, ships, "from the battle")


class Prizes(Inputs):
    by: By
    ships: Annotated[Force, ships_field("Prizes", stop=True, help="0 for none")]
    seas: Annotated[bool, YesNo("In the Seas box", asked=True)] = False


# 16.6.10, 26.3, 26.4, 27.11.2 and SPI 8.32
@procedure("Take prizes")
def prizes(table: Table, given: Prizes) -> None:
    """Captured ships join the nation's own. Those taken by buccaneers alone may be buccaneers'."""
    if not any(given.ships.values()):
        table.say(f"{table.name(given.by)} takes no prizes")
    take(table, given.by, with_prefix(given.ships, "seas-") if given.seas else given.ships)
