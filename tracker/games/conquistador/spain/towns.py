"""Capturing a Spanish or Portuguese town, saying what holds it, and giving it up."""

from dataclasses import replace
from typing import Annotated

from tracker.forces.writing import write_force
from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.expeditions import units
from tracker.games.conquistador.spain import gazetteer, holding, war
from tracker.games.conquistador.spain.assaults import AtTown, drop_attack, victors
from tracker.games.conquistador.spain.gazetteer import name
from tracker.games.conquistador.state import ASSAULT, LOOTED_BY, TOWN, CapturedTown
from tracker.rules import printed_tables
from tracker.rules.fields import Choice, Force, Given
from tracker.rules.procedure import Inputs, InputsWithCells, procedure
from tracker.state.table import Table


def spanish_areas(table: Table, given: Given) -> dict[str, str]:
    every = areas.names(table, {})
    return {area: title for area, title in every.items() if areas.is_spanish(table, area)}


def area_freed(table: Table, given: Given) -> str | None:
    if "town" in given and gazetteer.is_last(table, given["town"]):
        return gazetteer.area_of(table, given["town"])
    return None


def may_free_an_area(table: Table, given: Given) -> bool:
    town = given.get("town")
    if town is None:
        return False
    return gazetteer.may_be_last(table, town) and not gazetteer.is_last(table, town)


class Capture(InputsWithCells, AtTown):
    holds: Annotated[
        Force,
        war.stack_field(
            "Left to hold it", victors, "0 if all leave. It can be looted all the same"
        ),
    ] = {}
    frees: Annotated[
        str | None,
        Choice(
            "Last free town of",
            spanish_areas,
            "Spanish area",
            stop_if=may_free_an_area,
            fill=area_freed,
            help="The area, if none is left there. It then yields resources",
        ),
    ] = None


def come_ashore(table: Table, nation: str, town: str, force: Force) -> None:
    """Move the invaders who stay in a town from their ships to its area (SPI 8.57)."""
    assault = ASSAULT.get(table, nation, town)
    area = gazetteer.area_of(table, town)
    if assault and assault.by_sea and area and units.keeps_sheets(table, nation):
        aboard = {kind: min(force[kind], units.in_no_area(table, nation, kind)) for kind in force}
        units.move(table, nation, holding.land_units(aboard), units.SHIPS, area)
        ASSAULT.set(table, nation, town, to=replace(assault, by_sea=False))


def follow_with_move(table: Table, nation: str, town: str, force: Force) -> None:
    """Add a to-do to move a town's holders, if the sheets still have them in another area."""
    area = gazetteer.area_of(table, town)
    if area is None:
        return
    missing = holding.survivors(holding.land_units(force), units.at(table, nation, area))
    elsewhere = {
        kind: count
        for kind, count in missing.items()
        if units.placed(table, nation, kind) - units.count_at(table, nation, kind, area) >= count
    }
    if elsewhere:
        text = f"Where {table.name(nation)}'s units in {name(table, town)} came from"
        inputs = {"by": nation, "to": area, "units": write_force(elsewhere)}
        table.follow_up(f"holders-{town}", text, "move", "turn", **inputs)


def follow_with_loot(table: Table, nation: str, town: str) -> None:
    inputs = {"by": nation, "town": town}
    if gazetteer.has_mine(table, town):
        inputs["mine"] = "yes"
    text = f"{table.name(nation)} may loot {name(table, town)} this turn"
    table.follow_up(f"loot-{town}", text, "loot", "turn", **inputs)


# 27.3.5
@procedure("Capture a town")
def capture(table: Table, given: Capture) -> None:
    """It is held while the strength in it exceeds its size: 4 a detachment, and 1 a colonist."""
    title = name(table, given.town)
    needs = gazetteer.size(table, given.town) + 1
    table.show(f"Holding {title} takes a strength of {needs}.")
    printed_tables.wish(table, *gazetteer.area_cell(given.town))
    frees = given.frees or area_freed(table, given.as_dict())
    holding.release(table, given.town)
    if before := TOWN.get(table, given.town):
        town = CapturedTown(given.by, table.turn, before.holder, frees or before.frees)
    else:
        town = CapturedTown(given.by, table.turn, taken_from=None, frees=frees)
    TOWN.set(table, given.town, to=town)
    table.say(f"{table.name(given.by)} captures {title}")
    drop_attack(table, given.by)

    if given.holds:
        come_ashore(table, given.by, given.town, given.holds)
        holding.station(table, given.town, given.holds)
        follow_with_move(table, given.by, given.town, given.holds)
    elif gazetteer.has_mine(table, given.town):
        table.warn("Its mine is counted once you say that a colonist holds the town.")
    if town.taken_from is None and not LOOTED_BY.get(table, given.town):  # 27.10.4, 27.10.6
        follow_with_loot(table, given.by, given.town)
    else:
        table.settle(f"loot-{given.town}")
    if given.town == "jamaica":  # 27.6
        table.show("Its Spanish units are removed, and it leaves the empire for good.")


def captured(table: Table, given: Given) -> dict[str, str]:
    """Return the captured towns that can become Spanish again, so not Jamaica (27.6)."""
    return {town: name(table, town) for town in TOWN.all(table) if town != "jamaica"}


def any_captured(table: Table) -> bool:
    return bool(captured(table, {}))


def first_weakly_held(table: Table, given: Given) -> str | None:
    return next(iter(holding.weakly_held(table)), None)


def own_area(table: Table, given: Given) -> str | None:
    town = TOWN.get(table, given["town"]) if "town" in given else None
    if town is None:
        return None
    return town.frees or gazetteer.area_of(table, given["town"])


class Holders(Inputs):
    town: Annotated[
        str, Choice("Town", captured, "captured town", stop=True, fill=first_weakly_held)
    ]
    holds: Annotated[Force, war.stack_field("Held by", None, "Empty to give it up")] = {}
    area: Annotated[
        str | None,
        Choice(
            "It is in",
            spanish_areas,
            "Spanish area",
            when=lambda table, given: "holds" not in given,
            stop_if=lambda table, given: own_area(table, given) is None,
            fill=own_area,
            help="That area then yields no resources",
        ),
    ] = None


# 27.3.5, 27.3.8
@procedure("Hold or give up a town", offered=any_captured, synonyms=("abandon",))
def hold(table: Table, given: Holders) -> None:
    """The units now in a captured town. With none or too few, it is Spanish as the turn ends."""
    if given.area and gazetteer.area_of(table, given.town) is None:
        printed_tables.learn(table, *gazetteer.area_cell(given.town), given.area)
    if not given.holds:
        holding.give_up(table, given.town, given.area)
        return
    town = TOWN.all(table)[given.town]
    TOWN.set(table, given.town, to=replace(town, abandoned=False, area=""))
    force = units.in_words(given.holds)
    table.say(f"{table.name(town.holder)} has {force} in {name(table, given.town)}")
    holding.station(table, given.town, given.holds)
