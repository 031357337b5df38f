"""Army sheets: the secret troops of each general (RB 4, 6)."""

from typing import Annotated

from tracker.errors import Refusal
from tracker.games.maria.powers import generals, generals_of, is_removed, own_generals
from tracker.games.maria.state import AWAY
from tracker.rules.fields import UNCOUNTED, Faction, Force, Units
from tracker.rules.general import own_faction
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

MOST_TROOPS = 8  # of one general


def sheet_total(table: Table, power: str) -> int | None:
    """The troops on a power's sheet, if all its generals in play are on it."""
    present = [each for each in generals_of(table, power) if not is_removed(table, each.id)]
    if not all(table.keeps(power, each.id) for each in present):
        return None
    return sum(table.count(power, each.id) for each in present)


def return_if_manned(table: Table, general_id: str, troops: int) -> None:
    """A removed general who is given troops is back in play."""
    if troops and is_removed(table, general_id):
        AWAY.set(table, general_id, to=None)


def set_general(table: Table, power: str, general_id: str, troops: int) -> None:
    """The public total follows a change by hand only if it agreed with the sheet before."""
    agreed = sheet_total(table, power) == table.count(power, "troops")
    gain = troops - table.count(power, general_id)
    table.set(power, general_id, troops)
    if agreed:
        table.nudge(power, "troops", gain)
    return_if_manned(table, general_id, troops)


def require_numbers(force: Force, key: str) -> None:
    for general_id, troops in force.items():
        if troops == UNCOUNTED:
            raise Refusal(f"Give each general a number, as in {general_id}:4.", key)


def is_set_up(table: Table) -> bool:
    first_step = next(iter(table.setup.steps.values()))
    return table.turn == 1 and table.step == first_step


def secret_troops(label: str, text: str) -> Units:
    return Units(label, own_generals, "general", MOST_TROOPS, UNCOUNTED, secret=True, help=text)


class Sheet(Inputs):
    by: Annotated[str, Faction("Power", fill=own_faction, stop=True)]
    troops: Annotated[
        Force, secret_troops("Troops", "The start of each general's name, then his troops")
    ]


@procedure("Army sheet")
def army(table: Table, given: Sheet) -> None:
    """Writes generals' secret troops, at set-up or when a stack shares them out anew. Optional."""
    require_numbers(given.troops, "troops")
    known = generals(table)
    for key, troops in given.troops.items():
        if not troops and not AWAY.get(table, key):
            raise Refusal(f"{known[key].name} needs at least 1 troop.", "troops")
        table.set(given.by, key, troops)
        return_if_manned(table, key, troops)
        if is_set_up(table) and 0 < troops < known[key].minimum:
            table.warn("A general is below his set-up minimum: see Generals in the reference.")
    table.say(f"{table.name(given.by)} writes its army sheet")
    lines = [f"{known[key].name} {troops}" for key, troops in given.troops.items()]
    table.whisper(given.by, ", ".join(lines))
    total = table.count(given.by, "troops")
    if sheet_total(table, given.by) not in (None, total):
        table.warn(f"The sheet does not add up to {table.name(given.by)}'s {total} troops.")
