"""Raising buccaneers, and outlawing them (26)."""

from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.conquistador import common
from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.common import By
from tracker.games.conquistador.economy import upkeep
from tracker.games.conquistador.expeditions import units
from tracker.games.conquistador.state import OUTLAWED
from tracker.rules.fields import Choice, Faction, Given, Number
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

FIRST_BUCCANEERS = 8  # the turn, 26.7


def check_buccaneering(table: Table, nation: str) -> None:
    if table.turn < FIRST_BUCCANEERS or OUTLAWED.get(table, nation):
        table.warn(f"Buccaneering is allowed from turn {FIRST_BUCCANEERS} until it is outlawed.")


def only_island(table: Table, given: Given) -> str | None:
    settled = units.by_area(table, given["by"], "colonist") if "by" in given else {}
    islands = [area for area in settled if area in areas.CARIBBEAN]
    return islands[0] if len(islands) == 1 else None


Island = Annotated[
    str | None,
    Choice("Island", areas.CARIBBEAN, "island", stop=True, fill=only_island, help="Optional"),
]


class Buccaneers(Inputs):
    by: By
    count: Annotated[int, Number("Colonists who turn", 1, 99)]
    area: Island = None


# 26.1
@procedure("Raise buccaneers")
def buccaneers(table: Table, given: Buccaneers) -> None:
    """From turn 8, Caribbean colonists become buccaneer soldiers. Their ships are bought."""
    check_buccaneering(table, given.by)
    units.lose_or_warn(table, given.by, {"colonist": given.count}, given.area)
    units.gain(table, given.by, {"buccaneer": given.count}, given.area or units.EUROPE)
    where = f" in {areas.name(table, given.area)}" if given.area else ""
    table.say(f"{table.name(given.by)} raises {words.count(given.count, 'buccaneer')}{where}")
    table.show(f"Replace {words.count(given.count, 'colonist')} on the board with buccaneers.")


def outside_caribbean(table: Table, nation: str) -> int:
    """Count the nation's buccaneers that its sheets have outside the Caribbean."""
    placed = areas.sheet_of(table, nation, "buccaneers")
    outside = sum(count for area, count in placed.items() if area not in areas.CARIBBEAN)
    return min(outside, table.count(nation, "buccaneer"))


def ban(table: Table, nation: str, outside: int) -> None:
    """Outlaw a nation's buccaneers. The `outside` who are not in the Caribbean are lost (26.7)."""
    total = table.count(nation, "buccaneer")
    if outside > total:
        raise Refusal(f"{table.name(nation)} has only {total} buccaneers.", "outside")
    settlers = total - outside
    OUTLAWED.set(table, nation, to=True)
    table.set(nation, "buccaneer", 0)
    table.add(nation, "colonist", settlers)
    unplaced = settlers
    for area, count in areas.sheet_of(table, nation, "buccaneers").items():
        table.set(nation, f"area-buccaneers:{area}", 0)
        if area in areas.CARIBBEAN:
            settling = min(count, unplaced)
            table.add(nation, f"area-colonists:{area}", settling)
            unplaced -= settling
    for kind in ("caravel", "carrack"):
        table.add(nation, kind, table.count(nation, f"buccaneer-{kind}"))
        table.set(nation, f"buccaneer-{kind}", 0)
    table.say(f"{table.name(nation)} outlaws buccaneering, and {settlers} settle as colonists")


def ban_everywhere(table: Table) -> None:
    """Outlaw buccaneering for every nation that still has any, as the last turn does (26.7)."""
    for nation in table.order:
        if any(kind.startswith("buccaneer") for kind in upkeep.units_to_maintain(table, nation)):
            ban(table, nation, outside_caribbean(table, nation))
            table.warn(f"Remove any of {table.name(nation)}'s buccaneers outside the Caribbean.")


def yet_to_outlaw(table: Table, given: Given) -> list[str]:
    return [nation for nation in table.order if not OUTLAWED.get(table, nation)]


class Outlaw(Inputs):
    by: Annotated[str, Faction("Nation", yet_to_outlaw)]
    outside: Annotated[
        int,
        Number(
            "Outside the Caribbean",
            high=99,
            stop=True,
            fill=common.from_campaign(outside_caribbean),
            help="They are lost",
        ),
    ] = 0


# 26.7
@procedure("Outlaw buccaneering")
def outlaw(table: Table, given: Outlaw) -> None:
    """Buccaneer Leaders leave. Their ships become regular, and men in the Caribbean settle."""
    ban(table, given.by, given.outside)
