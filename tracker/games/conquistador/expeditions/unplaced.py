"""To-dos at maintenance for colonists who never landed, and for losses that named no area."""

from typing import Annotated

from tracker.errors import Refusal
from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.common import FRANCE, By, from_campaign, waiting
from tracker.games.conquistador.economy import books
from tracker.games.conquistador.expeditions import moving, units
from tracker.games.conquistador.expeditions.losses import still_on_sheets
from tracker.rules.fields import Choice, Force, Given, Lookup, Number, Units
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

MUST_LAND = ("colonist", "slave")  # lost if not in an area as the turn ends. SPI 6.82, and 29.4
LOST = "lost"


def unlanded(table: Table, nation: str) -> Force:
    """Return the colonists and slaves that are in no area, unless nobody keeps sheets."""
    if not any(units.keeps_sheets(table, each) for each in table.factions):
        return {}
    counts = {
        kind: table.count(nation, kind) - units.placed(table, nation, kind) for kind in MUST_LAND
    }
    return {kind: count for kind, count in counts.items() if count > 0}


def add_to_dos(table: Table) -> None:
    """Add a to-do wherever a nation's count and its sheets disagree. No unit is removed."""
    for nation in table.order:
        who = table.name(nation)
        for kind in MUST_LAND:  # a loss with no area may have been one of those not landed
            units.account_for_losses(table, nation, kind, units.in_no_area(table, nation, kind))
        if force := unlanded(table, nation):
            text = f"{who} has {units.in_words(force)} in no area: landed, or lost?"
            named = areas.write_units(force)
            table.owe(f"unlanded-{nation}", text, "unlanded", by=nation, units=named)
        if force := still_on_sheets(table, nation):
            text = f"In which area did {who} lose {units.in_words(force)}?"
            table.owe_later(f"fallen-{nation}", text, "fallen", by=nation)
    if units.lost_somewhere(table, FRANCE, "missionary"):  # SPI 15.63
        text = "A lost missionary goes back to the pool"
        table.owe_later("lost-missionary", text, "missionary", fate="lost")


def drop_answered_to_dos(table: Table) -> None:
    """Drop each of these to-dos that a move or a change to a sheet has since answered."""
    if not table.owes_anything():
        return
    for nation in table.factions:
        if table.is_owed(f"unlanded-{nation}") and not unlanded(table, nation):
            table.settle(f"unlanded-{nation}")
        if table.is_owed(f"fallen-{nation}") and not still_on_sheets(table, nation):
            table.settle(f"fallen-{nation}")
    if table.is_owed("lost-missionary") and not units.lost_somewhere(table, FRANCE, "missionary"):
        table.settle("lost-missionary")


def anyone_unlanded(table: Table) -> bool:
    return any(unlanded(table, nation) for nation in table.factions)


def from_to_do(key: str) -> Lookup[object]:
    """Make a field's default from the nation's to-do, if that has such an input."""

    def fill(table: Table, given: Given) -> str | None:
        item = table.owed().get(f"unlanded-{given.get('by')}")
        return item.inputs.get(key) if item else None

    return fill


def lost_or_areas(table: Table, given: Given) -> dict[str, str]:
    return {LOST: "Lost", **areas.names(table, given)}


class Unlanded(Inputs):
    by: By
    units: Annotated[Force, Units("Units", MUST_LAND, most=999, fill=from_campaign(unlanded))]
    to: Annotated[
        str, Choice("They are", lost_or_areas, "area", stop=True, help="Lost, or in which area")
    ] = LOST
    refund: Annotated[
        int, Number("Upkeep paid for each", high=99, asked=True, fill=from_to_do("refund"))
    ] = 0
    turn: Annotated[int | None, Number("In turn", 1, 21, asked=True, fill=from_to_do("turn"))] = (
        None
    )


# SPI 6.82, 15.1
@procedure("Colonists who never landed", id="unlanded", offered=anyone_unlanded)
def settle_unlanded(table: Table, given: Unlanded) -> None:
    """Colonists who have not landed by the end of the turn are lost, and cost no upkeep."""
    at_sea = unlanded(table, given.by)
    force = {
        kind: min(count, at_sea[kind]) for kind, count in given.units.items() if kind in at_sea
    }
    who = table.name(given.by)
    if not any(force.values()):
        raise Refusal(f"{who} has none of those in no area.", "units")
    what = units.in_words(force)
    if given.to == LOST:
        units.lose(table, given.by, force, units.SHIPS)
        # A stored to-do may say what upkeep was paid for them, which then comes back.
        is_unpaid = given.turn == table.turn and given.by in waiting(table, "upkeep")
        ducats = 0 if is_unpaid else given.refund * sum(force.values())
        books.book(table, given.by, "upkeep", ducats, turn=given.turn)
        back = f", and takes back {ducats} of upkeep" if ducats else ""
        table.say(f"{who} loses {what} who never landed{back}")
    else:
        moving.land(table, given.by, force, given.to)
    table.settle(f"unlanded-{given.by}")
