"""The Portuguese uprising in Brazil (27.9)."""

from typing import Annotated

from tracker.games.conquistador import common
from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.areas.areas import has
from tracker.games.conquistador.common import ODDS, Die, roll
from tracker.games.conquistador.expeditions import units
from tracker.games.conquistador.natives.uprisings import owe_losses
from tracker.rules.fields import Number
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

BRAZIL_RISES_FROM = 1  # on the modified die, 27.9.1
BRAZIL_ALWAYS_RISES_ON = 6  # on the natural die


def troops_in_brazil(table: Table, nation: str) -> int:
    return has(table, nation, "troops", "brazil")


def in_brazil(table: Table) -> list[str]:
    return [nation for nation in table.order if "brazil" in areas.occupied(table, nation)]


class Brazil(Inputs):
    by: Annotated[str, common.next_nation_field("brazil", in_brazil)]
    soldiers: Annotated[
        int,
        Number("Soldiers there", high=99, stop=True, fill=common.from_campaign(troops_in_brazil)),
    ] = 0
    die: Die = None


# 27.9.1
@procedure("Portuguese uprising", odds=ODDS)
def brazil(table: Table, given: Brazil) -> Outcome:
    """From turn 10, Brazil rises on 1 or more, less 1 a soldier. A natural 6 always does."""
    common.do_once(table, "brazil", f"{table.name(given.by)}'s roll in Brazil", given.by)
    total = roll(table, given.die, given.by, (-given.soldiers, "soldiers"))
    natural = total + given.soldiers
    rises = total >= BRAZIL_RISES_FROM or natural == BRAZIL_ALWAYS_RISES_ON
    if rises:
        owe_losses(table, given.by, "brazil", given.soldiers)
    verb = "rises against" if rises else "submits to"
    table.say(f"Brazil {verb} {table.name(given.by)}")
    return {"result": "uprising" if rises else "peace"}


def has_troops_off_the_sheet(table: Table, nation: str) -> bool:
    return any(units.in_no_area(table, nation, kind) for kind in units.TROOPS)


def clear_brazil(table: Table) -> None:
    """Remove the colonists in Brazil of each nation that has no soldiers there (27.9.3)."""
    for nation in table.factions:
        colonists = has(table, nation, "colonists", "brazil")
        if not colonists or troops_in_brazil(table, nation):
            continue
        if has_troops_off_the_sheet(table, nation):  # some of them may be in Brazil
            table.warn(f"With no soldiers in Brazil, {table.name(nation)} loses all there.")
        else:
            units.lose(table, nation, {"colonist": colonists}, "brazil")
            table.say(f"{table.name(nation)} has no soldiers in Brazil, and loses its colonists")
