"""This turn's expeditions, once they have sailed: what each has, and what follows from that."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from math import inf
from typing import Any

from tracker import words
from tracker.games.conquistador.expeditions import units
from tracker.games.conquistador.expeditions.units import EUROPE
from tracker.games.conquistador.state import EXPEDITIONS, Expedition
from tracker.rules.fields import Force
from tracker.rules.game import Listing, Panel
from tracker.state.table import Table

# The ducats that a ship carries to Europe (SPI 7.11 to 7.13). Buccaneer ships carry none there.
GOLD_ROOM = {"caravel": 5, "carrack": 25, "galleon": inf}
NAVAL_PHASES = ("naval.", "final.")


def of(table: Table, nation: str) -> dict[int, Expedition]:
    """Return a nation's expeditions by number, from 1."""
    return dict(enumerate(EXPEDITIONS.get(table, nation) or (), 1))


def update(table: Table, nation: str, number: int, **changes: Any) -> None:
    rows = of(table, nation)
    rows[number] = replace(rows[number], **changes)
    EXPEDITIONS.set(table, nation, to=tuple(rows.values()))


def is_final_phase(table: Table) -> bool:
    return table.step.id.startswith(("final.", "maintenance"))


def needs(rows: Iterable[Expedition]) -> Counter[str]:
    """Add up the ships and bounds of some expeditions, and the cargo that they have not landed."""
    total = Counter[str]()
    for one in rows:
        total.update({**one.ships, "bound": one.bounds})
        total.update(Counter(one.cargo) - Counter(one.ashore))
    return total


def afloat(table: Table, nation: str, one: Expedition) -> Force:
    """Return an expedition's ships, less any that the nation no longer has."""
    return units.present({kind: min(n, table.count(nation, kind)) for kind, n in one.ships.items()})


def aboard(table: Table, nation: str, one: Expedition) -> Force:
    """Return the units that an expedition still carries."""
    cargo = Counter(one.cargo) - Counter(one.ashore)
    at_sea = units.at(table, nation, units.SHIPS)
    return dict(cargo & Counter(at_sea))


def bounds_left(one: Expedition) -> int:
    return one.bounds - (one.sailed_out or 0) - (one.sailed_home or 0)


def returns_to_europe(one: Expedition) -> bool:
    """Check whether it has sailed home, or else still has bounds on which to do so."""
    if one.to == EUROPE:
        return True
    return bounds_left(one) > 0 if one.sailed_home is None else one.sailed_home > 0


def gold_room(ships: Force) -> float:
    return sum(GOLD_ROOM.get(kind, 0) * count for kind, count in ships.items() if count)


def gold_aboard(table: Table, nation: str) -> dict[int, int]:
    """Guess each homeward expedition's load: all the gold that it has room for (SPI 13.43)."""
    ashore = table.count(nation, "gold")
    loads = {}
    for number, one in of(table, nation).items():
        if returns_to_europe(one) and not one.has_banked:
            loads[number] = int(min(ashore, gold_room(afloat(table, nation, one))))
            ashore -= loads[number]
    return loads


def describe(table: Table, one: Expedition) -> str:
    """Write a row as in "2 carracks, 3 colonists, 8 bounds to Maritime, under Hudson"."""
    force = units.in_words({**one.ships, **one.cargo, "bound": one.bounds})
    start = "" if one.start == EUROPE else f" from {units.place_name(table, one.start)}"
    return ", ".join([f"{force}{start} to {units.place_name(table, one.to)}", *escort(table, one)])


def escort(table: Table, one: Expedition) -> list[str]:
    """Name an expedition's leader and charters."""
    parts = [f"under {table.cell('leaders', one.leader, 'Name')}"] if one.leader else []
    return [*parts, words.count(one.charters, "charter")] if one.charters else parts


def progress(table: Table, nation: str, number: int, one: Expedition) -> str:
    """Write a row as it stands now, with the most needed facts first."""
    left = bounds_left(one)
    place = units.place_name(table, one.to)
    if one.sailed_home is not None:
        parts = [f"{place}: {'has sailed home' if one.sailed_home else 'stays in port'}"]
    elif left < 0:
        parts = [f"{place}: beyond its bounds"]
    else:
        parts = [f"{place}: {words.count(left, 'bound')} left"]
    if is_final_phase(table) and (gold := gold_aboard(table, nation).get(number)):
        parts.append(f"up to {gold} gold")
    parts.append(units.in_words(afloat(table, nation, one) | aboard(table, nation, one)))
    return ", ".join([*parts, *escort(table, one)])


def listing(table: Table) -> Listing:
    lines = [
        (table.name(nation), progress(table, nation, number, one))
        for nation in table.order
        for number, one in of(table, nation).items()
    ]
    return Listing("Expeditions", lines)


def panel(table: Table) -> Panel:
    """Make the panel of expeditions, which even a small screen shows in the naval phases."""
    return Panel(listing, step=table.step.id if table.step.id.startswith(NAVAL_PHASES) else "")
