"""Capturing a Spanish or Portuguese town, saying what holds it, and giving it up."""

from dataclasses import replace
from typing import Annotated

from tracker.errors import Refusal
from tracker.forces.writing import write_force
from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.common import NOBODY, nations_or_nobody
from tracker.games.conquistador.expeditions import units
from tracker.games.conquistador.spain import gazetteer, holding, war
from tracker.games.conquistador.spain.assaults import drop_attack, victors
from tracker.games.conquistador.spain.gazetteer import name
from tracker.games.conquistador.state import ASSAULT, LOOTED_BY, TOWN, CapturedTown
from tracker.rules import printed_tables
from tracker.rules.fields import Choice, Faction, Force, Given
from tracker.rules.procedure import InputsWithCells, procedure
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


def changes_hands(table: Table, given: Given) -> bool:
    return given.get("by") != NOBODY


def towns_to_choose(table: Table, given: Given) -> dict[str, str]:
    """List every town for a capture. Otherwise, list those that can return to Spain (27.6)."""
    if changes_hands(table, given):
        return gazetteer.names(table, given)
    return {town: name(table, town) for town in TOWN.all(table) if town != "jamaica"}


def first_weakly_held(table: Table, given: Given) -> str | None:
    return None if changes_hands(table, given) else next(iter(holding.weakly_held(table)), None)


def is_given_up(table: Table, given: Given) -> bool:
    return not changes_hands(table, given) and "town" in given and "holds" not in given


def own_area(table: Table, given: Given) -> str | None:
    return TOWN.all(table)[given["town"]].frees or gazetteer.area_of(table, given["town"])


class Capture(InputsWithCells):
    by: Annotated[
        str, Faction("Captured by", nations_or_nobody, help="None if it does not change hands")
    ]
    town: Annotated[str, Choice("Town", towns_to_choose, "town", stop=True, fill=first_weakly_held)]
    holds: Annotated[
        Force, war.stack_field("Left to hold it", victors, "0 gives it up, but it can be looted")
    ] = {}
    frees: Annotated[
        str | None,
        Choice(
            "Last free town of",
            spanish_areas,
            "Spanish area",
            when=changes_hands,
            stop_if=may_free_an_area,
            fill=area_freed,
            help="The area, if none is left there. It then yields resources",
        ),
    ] = None
    area: Annotated[
        str | None,
        Choice(
            "It is in",
            spanish_areas,
            "Spanish area",
            when=is_given_up,
            stop_if=lambda table, given: own_area(table, given) is None,
            fill=own_area,
            help="That area then yields no resources",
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


def change_hands(table: Table, nation: str, given: Capture) -> None:
    """Give a town to the nation that has captured it (27.3.5)."""
    title = name(table, given.town)
    needs = gazetteer.size(table, given.town) + 1
    table.show(f"Holding {title} takes a strength of {needs}.")
    printed_tables.wish(table, *gazetteer.area_cell(given.town))
    frees = given.frees or area_freed(table, given.as_dict())
    holding.release(table, given.town)
    if before := TOWN.get(table, given.town):
        town = CapturedTown(nation, table.turn, before.holder, frees or before.frees)
    else:
        town = CapturedTown(nation, table.turn, taken_from=None, frees=frees)
    TOWN.set(table, given.town, to=town)
    table.say(f"{table.name(nation)} captures {title}")
    drop_attack(table, nation)

    if given.holds:
        come_ashore(table, nation, given.town, given.holds)
        holding.station(table, given.town, given.holds)
        follow_with_move(table, nation, given.town, given.holds)
    elif gazetteer.has_mine(table, given.town):
        table.warn("Its mine is counted once you say that a colonist holds the town.")
    if town.taken_from is None and not LOOTED_BY.get(table, given.town):  # 27.10.4, 27.10.6
        follow_with_loot(table, nation, given.town)
    else:
        table.settle(f"loot-{given.town}")
    if given.town == "jamaica":  # 27.6
        table.show("Its Spanish units are removed, and it leaves the empire for good.")


def change_force(table: Table, given: Capture) -> None:
    """Set the units in a captured town. With none, it is given up (27.3.8)."""
    title = name(table, given.town)
    town = TOWN.all(table)[given.town]
    if given.area and gazetteer.area_of(table, given.town) is None:
        printed_tables.learn(table, *gazetteer.area_cell(given.town), given.area)
    if not given.holds:
        holding.give_up(table, given.town, given.area)
        return
    TOWN.set(table, given.town, to=replace(town, abandoned=False, area=""))
    table.say(f"{table.name(town.holder)} has {units.in_words(given.holds)} in {title}")
    holding.station(table, given.town, given.holds)


# 27.3.5, 27.3.8
@procedure(
    "Capture or hold a town",
    synonyms=("hold", "abandon"),
    implies={"hold": {"by": NOBODY}, "abandon": {"by": NOBODY}},
    titles={"hold": "Hold or give up a town", "abandon": "Give up a town"},
)
def capture(table: Table, given: Capture) -> None:
    """A town is held while the strength in it exceeds its size: 4 a soldier, and 1 a colonist.
    With less, it is Spanish again as the turn ends."""
    town = TOWN.get(table, given.town)
    is_own = town is not None and town.holder == given.by and not town.abandoned
    if given.by == NOBODY or (is_own and given.holds):
        change_force(table, given)
    elif is_own:
        already = f"{table.name(given.by)} holds {name(table, given.town)} already."
        raise Refusal(f"{already} Say which units are in it now.", "holds")
    else:
        change_hands(table, given.by, given)
