"""The kinds of ship, their strength, and how many units they carry."""

from collections.abc import Collection

from tracker import words
from tracker.games.conquistador.expeditions.units import TROOP_STRENGTH, TROOPS, count_of, present
from tracker.rules.fields import Force
from tracker.state.table import Table

CARAVELS = ("caravel", "buccaneer-caravel")
CARRACKS = ("carrack", "buccaneer-carrack")
SHIPS = (*CARAVELS, *CARRACKS)  # the usual order of loss
BUCCANEER_SHIPS = ("buccaneer-caravel", "buccaneer-carrack")
PASSENGERS = ("colonist", "soldier", "slave")  # what regular ships carry, 26.10
CARRACK_ROOM = 2  # units; a caravel carries 1. SPI 7.11, 7.12

# Combat strengths
CARAVEL_ATTACK = 2  # SPI 7.11
CARAVEL_DEFENCE = 4
CARRACK_STRENGTH = 8  # SPI 7.12
GALLEON_DEFENCE = 50  # 7.1.3


def attack_strength(force: Force) -> int:
    """Add up the attack strength of the ships and the troops aboard (SPI 8.25)."""
    return CARAVEL_ATTACK * count_of(force, *CARAVELS) + carrack_and_troop_strength(force)


def defence_strength(force: Force) -> int:
    caravels = CARAVEL_DEFENCE * count_of(force, *CARAVELS)
    galleons = GALLEON_DEFENCE * count_of(force, "galleon")
    return caravels + galleons + carrack_and_troop_strength(force)


def carrack_and_troop_strength(force: Force) -> int:
    """Add up the carracks and troops, which are as strong in attack as in defence."""
    carracks = CARRACK_STRENGTH * count_of(force, *CARRACKS)
    return carracks + TROOP_STRENGTH * count_of(force, *TROOPS)


def in_seas(table: Table, nation: str) -> Force:
    """Return the nation's ships in the Command of the Seas, which are counted apart (28.2)."""
    return {kind: table.count(nation, f"seas-{kind}") for kind in ("carrack", "caravel")}


def of_kinds(force: Force, kinds: Collection[str]) -> Force:
    return {kind: count for kind, count in force.items() if kind in kinds and count}


def fleet(table: Table, nation: str) -> Force:
    """Return the nation's caravels and carracks outside the Command of the Seas."""
    return present({kind: table.count(nation, kind) for kind in SHIPS})


def room(ships: Force, for_buccaneers: bool = False) -> int:
    """Count the units that ships can carry. Buccaneer ships carry only buccaneers (26.10)."""
    prefix = "buccaneer-" if for_buccaneers else ""
    return ships.get(f"{prefix}caravel", 0) + CARRACK_ROOM * ships.get(f"{prefix}carrack", 0)


def check_room(table: Table, nation: str, force: Force, ships: Force | None = None) -> None:
    """Warn if these ships, or else all the nation's, could not carry the force."""
    if table.standalone:
        return
    ships = ships or fleet(table, nation)
    who = table.name(nation)
    passengers = count_of(force, *PASSENGERS)
    if passengers > room(ships):
        table.warn(f"{who}'s ships carry {words.count(room(ships), 'unit')}, not {passengers}.")
    buccaneers = force.get("buccaneer", 0)
    berths = room(ships, for_buccaneers=True)
    if buccaneers > berths:
        table.warn(f"{who}'s buccaneer ships carry {berths}, not {buccaneers}.")
