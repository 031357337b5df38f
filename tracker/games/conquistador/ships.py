"""The kinds of ship, and how many units they carry."""

from tracker import words
from tracker.rules.fields import Force
from tracker.state.table import Table

CARAVELS = ("caravel", "buccaneer-caravel")
CARRACKS = ("carrack", "buccaneer-carrack")
SHIPS = (*CARAVELS, *CARRACKS)  # the usual order of loss
BUCCANEER_SHIPS = ("buccaneer-caravel", "buccaneer-carrack")
PASSENGERS = ("colonist", "soldier", "slave")  # of regular ships, 26.10
CARRACK_ROOM = 2  # and a caravel's is 1. SPI 7.11, 7.12


def fleet(table: Table, nation: str) -> Force:
    """All its ships that can fight, outside the Command of the Seas."""
    counts = {kind: table.count(nation, kind) for kind in SHIPS}
    return {kind: count for kind, count in counts.items() if count}


def room(ships: Force, for_buccaneers: bool = False) -> int:
    """Buccaneers sail only in their own ships, and nobody else does (26.10)."""
    prefix = "buccaneer-" if for_buccaneers else ""
    return ships.get(f"{prefix}caravel", 0) + CARRACK_ROOM * ships.get(f"{prefix}carrack", 0)


def check_room(table: Table, nation: str, force: Force) -> None:
    """Warns if all its ships together could not carry these."""
    if table.standalone:
        return
    ships = fleet(table, nation)
    who = table.name(nation)
    passengers = sum(force.get(kind, 0) for kind in PASSENGERS)
    if passengers > room(ships):
        table.warn(f"{who}'s ships carry {words.count(room(ships), 'unit')}, not {passengers}.")
    buccaneers = force.get("buccaneer", 0)
    berths = room(ships, for_buccaneers=True)
    if buccaneers > berths:
        table.warn(f"{who}'s buccaneer ships carry {berths}, not {buccaneers}.")
