"""Taking units off the board: after an uprising, an event or attrition, or for any other cause."""

from dataclasses import replace
from typing import Annotated

from tracker.errors import Question, Refusal
from tracker.games.conquistador import common
from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.common import By
from tracker.games.conquistador.expeditions import guides, units
from tracker.rules import printed_tables
from tracker.rules.battles.losses import in_order
from tracker.rules.battles.pools import TYPE_THEM
from tracker.rules.fields import Choice, Dice, Force, Given, Number, answer_is
from tracker.rules.procedure import EveryRoll, InputsWithCells, Outcome, procedure
from tracker.state.table import UNKNOWN, Table

UPRISING = "uprising"
EARLIER = "earlier"  # a loss that named no area: it is off the nation's count, but still on a sheet
OTHER = "other"
FIRST_TO_FALL = ("colonist", "soldier", "buccaneer", "slave", "trading-post")  # SPI 17.35, and 24.8

is_uprising = answer_is("cause", UPRISING)
must_name_units = answer_is("cause", OTHER)


def owe(table: Table, key: str, text: str, nation: str, area: str | None, usual: Force) -> None:
    """Add a to-do for losses, with the usual ones filled in. With no area, the owner picks."""
    inputs = {"by": nation, "loses": areas.write_units(usual)}
    if area:
        inputs["area"] = area
    table.follow_up(f"losses-{table.turn}-{nation}-{key}", text, "losses", "never", **inputs)


def still_on_sheets(table: Table, nation: str) -> Force:
    """Return the units that were lost with no area named, and so are still on the sheets."""
    return units.present(
        {kind: units.lost_somewhere(table, nation, kind) for kind in units.COLUMN_OF}
    )


def places(table: Table, given: Given) -> dict[str, str]:
    """List the areas. An earlier loss is from one that has such units, or from the ships."""
    if given.get("cause") != EARLIER:
        return areas.names(table, given)
    found = {}
    for kind in still_on_sheets(table, given["by"]) if "by" in given else ():
        for area in units.by_area(table, given["by"], kind):
            found[area] = areas.name(table, area)
    return found | {units.SHIPS: "Ships or Europe"}


def likely_place(table: Table, given: Given) -> str | None:
    if given.get("cause") == EARLIER:
        return next(iter(places(table, given)))
    occupied = areas.occupied(table, given["by"]) if "by" in given else []
    return occupied[0] if len(occupied) == 1 else None


class Losses(InputsWithCells):
    cause: Annotated[
        str,
        Choice("Cause", (UPRISING, EARLIER, OTHER), help="Earlier places a loss that had no area"),
    ]
    by: By
    area: Annotated[str | None, Choice("Area", places, "area", stop=True, fill=likely_place)] = None
    soldiers: Annotated[
        int, Number("Soldiers", high=99, when=is_uprising, fill=areas.from_sheet("troops"))
    ] = 0
    die: Annotated[list[int] | None, Dice("Die", stop=True, when=is_uprising, help=TYPE_THEM)] = (
        None
    )
    loses: Annotated[Force, replace(areas.losses_field("Loses"), stop_if=must_name_units)] = {}


def usual_to_uprising(there: Force, soldiers: int, result: str) -> Force:
    """Suggest the losses: colonists first, then troops, slaves and last a post."""
    if result == "All":
        return there
    count = int(result.rstrip("*"))
    if not there:
        return {"colonist": count}
    if "soldier" not in there and "buccaneer" not in there:
        there = there | {"soldier": soldiers}
    return in_order(there, FIRST_TO_FALL, count)


def leaves_no_choice(there: Force, lost: Force) -> bool:
    """Check whether all the units are lost, or all are of one kind."""
    kinds = [kind for kind, count in there.items() if count]
    return len(kinds) == 1 or all(lost.get(kind) == there[kind] for kind in kinds)


def kill_missionary(table: Table, nation: str, area: str) -> None:
    if there := guides.missionaries(table, nation, area):
        guides.lose_missionary(table, nation, area, there[0])
        table.say(f"{table.name(nation)}'s missionary rated {there[0]:+} dies")
    elif table.standalone or guides.unplaced_missionaries(table, nation):
        table.warn("If a missionary is there, he dies too. Take him off the board.")


def lose_to_uprising(table: Table, given: Losses, area: str) -> Outcome:
    """Roll on the Native Uprising Table, in the column of the soldiers there (SPI 17.35)."""
    total = common.roll(table, given.die, given.by)
    column = common.column_for(table, "uprising", given.soldiers)
    place = common.mark_cell(table, "uprising", total, column)
    is_read = not given.loses or table.cell(*place) != UNKNOWN
    result = printed_tables.wish(table, *place) if is_read else None
    there = units.at(table, given.by, area)
    usual = usual_to_uprising(there, given.soldiers, str(result)) if result is not None else {}
    is_forced = bool(usual) and any(there.values()) and leaves_no_choice(there, usual)
    ask = result != 0 and not is_forced
    lost = areas.apply_losses(table, given.by, area, usual, given.loses, ask)
    table.say(f"{table.name(given.by)} loses {lost} to the uprising in {areas.name(table, area)}")
    if (str(result).endswith("*") or result == "All") and not given.loses.get("missionary"):
        kill_missionary(table, given.by, area)
    if result == "All" and guides.count_pathfinders(table, given.by, area):
        guides.lose_pathfinder(table, given.by, area)
    key = f"uprising-{given.by}-{area}"
    if not table.settle(f"{key}-{table.turn}"):
        table.settle(key)
    return {"result": result}


def place_earlier_loss(table: Table, given: Losses, place: str) -> None:
    """Take off a sheet the units that are off the nation's count already."""
    found = {}
    for kind, count in still_on_sheets(table, given.by).items():
        if given.loses:
            count = min(count, given.loses.get(kind, 0))
        if place == units.SHIPS:
            found[kind] = min(count, units.in_no_area(table, given.by, kind))
            units.account_for_losses(table, given.by, kind, found[kind])
        else:
            there = units.count_at(table, given.by, kind, place)
            found[kind] = min(count, there)
            units.correct_sheet(table, given.by, kind, place, there - found[kind])
    who = table.name(given.by)
    if not any(found.values()):
        raise Refusal(f"{who} had none there that it could have lost.", "area")
    table.say(f"{who} takes its lost {units.in_words(found)} off {units.place_name(table, place)}")


def lose_named_units(table: Table, given: Losses) -> None:
    if not given.loses:
        raise Question("Say which units are lost, or 0 for none.", "loses")
    who = table.name(given.by)
    where = f" in {areas.name(table, given.area)}" if given.area else ""
    for kind, count in given.loses.items():
        if given.area and units.by_area(table, given.by, kind):
            there = units.count_at(table, given.by, kind, given.area)
            if count > there:
                table.warn(f"On record, {who} had {units.in_words_or_no(there, kind)}{where}.")
    units.lose_or_warn(table, given.by, given.loses, given.area)
    table.say(f"{who} loses {units.in_words(given.loses)}{where}")


@procedure(
    "Take losses",
    odds=EveryRoll(apart=True, ignore=("loses",), applies=lambda given: given.cause == UPRISING),
    synonyms=("uprising-losses", "fallen"),
    implies={
        "losses": {"cause": OTHER},
        "uprising-losses": {"cause": UPRISING},
        "fallen": {"cause": EARLIER},
    },
    titles={"uprising-losses": "Losses to an uprising", "fallen": "Place an earlier loss"},
)
def losses(table: Table, given: Losses) -> Outcome:
    """Takes units off the board. An uprising's die says how many, and the owner picks which."""
    if given.cause == OTHER:
        lose_named_units(table, given)
    elif given.area is None:
        raise Question("Say in which area they are lost.", "area")
    elif given.cause == EARLIER:
        place_earlier_loss(table, given, given.area)
    else:
        return lose_to_uprising(table, given, given.area)
    return None
