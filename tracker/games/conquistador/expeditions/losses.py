"""Losses that only the board can settle, such as which settlements a plague strikes."""

from typing import Annotated

from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.common import By
from tracker.games.conquistador.expeditions import units
from tracker.rules.fields import Choice, Force, Given, Units
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table


def owe(table: Table, key: str, text: str, nation: str, area: str | None, usual: Force) -> None:
    """Add a to-do for losses, with the usual ones filled in. With no area, the owner picks."""
    inputs = {"by": nation, "loses": areas.write_units(usual)}
    if area:
        inputs["area"] = area
    table.follow_up(f"losses-{table.turn}-{nation}-{key}", text, "losses", "never", **inputs)


def only_area(table: Table, given: Given) -> str | None:
    occupied = areas.occupied(table, given["by"]) if "by" in given else []
    return occupied[0] if len(occupied) == 1 else None


class Losses(Inputs):
    by: By
    area: Annotated[str | None, Choice("Area", areas.names, "area", stop=True, fill=only_area)] = (
        None
    )
    loses: Annotated[
        Force,
        Units(
            "Loses",
            areas.unit_kinds,
            letters=areas.LETTERS,
            usual=areas.COLONISTS,
            help="0 for none",
        ),
    ]


@procedure("Take losses")
def losses(table: Table, given: Losses) -> None:
    """Takes units off an area's sheet and off the nation's count, once."""
    who = table.name(given.by)
    where = f" in {areas.name(table, given.area)}" if given.area else ""
    for kind, count in given.loses.items():
        if given.area and units.by_area(table, given.by, kind):
            there = units.count_at(table, given.by, kind, given.area)
            if count > there:
                had = units.in_words_or_no(there, kind)
                table.warn(f"By its sheet, {who} had {had}{where}.")
    units.lose_or_warn(table, given.by, given.loses, given.area)
    table.say(f"{who} loses {units.in_words(given.loses)}{where}")
